//===- Checks.cpp - Runs the checks over a module -------------------------===//

#include "checks/Checks.h"
#include "checks/Context.h"
#include "models/EventPrinter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace cudalint::checks {

using Fact = api::Wrappers::Fact;

namespace {
struct Check {
  CheckInfo Info;
  void (*Run)(Context &);
};
} // namespace

static constexpr Check Registry[] = {
#define CHECK(Id, Name, Summary) {{Name, Summary}, check##Id},
#include "checks/Checks.def"
};

std::vector<CheckInfo> allChecks() {
  std::vector<CheckInfo> Result;
  for (const Check &Each : Registry)
    Result.push_back(Each.Info);
  return Result;
}

ArrayRef<OptionInfo> allOptions() {
  static constexpr OptionInfo Table[] = {
      {"DeviceAllocators", "",
       "Functions that return device memory, or as NAME:PARAMETER, that store "
       "it through a parameter"},
      {"DeviceDeallocators", "",
       "Functions that free the device memory in their first pointer "
       "parameter, or in NAME:PARAMETER"},
      {"DevicePointerParameters", "",
       "Parameters, as NAME:PARAMETER, that point to device memory"},
      {"ByteCountParameters", "",
       "Parameters, as NAME:PARAMETER, that count bytes"},
      {"PageableMemoryAccess", "false",
       "Whether the target's GPUs can use pageable host memory, as with HMM or "
       "Grace"},
      {"LargeBuffers", "false",
       "Whether buffers may pass 2^31 elements, so that any 32-bit product of "
       "sizes may overflow"},
  };
  return Table;
}

static Expected<api::Wrappers> readWrappers(const Options &Settings) {
  api::Wrappers Declared;
  for (const auto &[Option, What] :
       {std::pair("DeviceAllocators", Fact::Allocates),
        std::pair("DeviceDeallocators", Fact::Frees),
        std::pair("DevicePointerParameters", Fact::DevicePointer),
        std::pair("ByteCountParameters", Fact::ByteCount)}) {
    if (Error Failure = Declared.declare(What, Settings.lookup(Option)))
      return createStringError(Twine("option ") + Option + ": " +
                               toString(std::move(Failure)));
  }
  return Declared;
}

static Expected<bool> readSwitch(const Options &Settings, StringRef Name) {
  const std::string Given = Settings.lookup(Name);
  if (!is_contained({"", "true", "false", "1", "0"}, StringRef(Given)))
    return createStringError("option " + Name + ": '" + Given +
                             "' is neither 'true' nor 'false'");
  return Given == "true" || Given == "1";
}

static Statistics countFollowed(const Analysis &A) {
  // A wrapper may launch many kernels from one place.
  DenseSet<std::pair<const ir::Instruction *, const ir::Function *>> Met, Whole;
  for (const Launch &Each : A.Seen.Launches) {
    Met.insert({Each.Where.At, Each.Kernel});
    if (Each.IsComplete)
      Whole.insert({Each.Where.At, Each.Kernel});
  }
  // Run without its callers, such a wrapper has no kernel, which is no further
  // launch.
  for (const Launch &Each : A.Seen.Launches)
    if (Each.Kernel)
      Met.erase({Each.Where.At, nullptr});
  const unsigned Entries = A.Covered.Entries;
  return {Entries,
          Entries - std::min<unsigned>(Entries, A.Covered.Abandoned.size()),
          Met.size(), Whole.size()};
}

Expected<Results> runChecks(const ir::Module &Module, const Options &Settings,
                            bool WantsEvents) {
  Expected<api::Wrappers> Declared = readWrappers(Settings);
  if (!Declared)
    return Declared.takeError();
  bool AllowsPageableAccess = false, AssumesLargeBuffers = false;
  if (Error Failure = joinErrors(
          readSwitch(Settings, "PageableMemoryAccess")
              .moveInto(AllowsPageableAccess),
          readSwitch(Settings, "LargeBuffers").moveInto(AssumesLargeBuffers)))
    return Failure;

  Analysis Analysed(Module, *Declared, /*Limits=*/{}, AssumesLargeBuffers);
  Results Found;
  // The editor and clang-tidy run the checks on every file of a project.
  if (!Analysed.usesCuda())
    return Found;
  raw_string_ostream Events(Found.Events);
  std::optional<models::EventPrinter> Printer;
  if (WantsEvents)
    Printer.emplace(Analysed, Events);
  Analysed.run();
  Context C(Analysed, AllowsPageableAccess);
  for (const Check &Each : Registry) {
    const TimeTraceScope Trace("RunCheck", Each.Info.Name);
    Each.Run(C);
    append_range(Found.Findings, C.takeFindings(Each.Info.Name));
  }
  stable_sort(Found.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where.File, A.Where.Begin) <
           std::tie(B.Where.File, B.Where.Begin);
  });

  Found.Followed = countFollowed(Analysed);
  const auto AddGap = [&](const ir::Function &F, StringRef Why) {
    Found.Gaps.push_back(
        {fixes::fileRange(Module, F.Where), quote(F.Name) + Why.str(), {}});
  };
  for (const Id<ir::Function> Each : Module.Unlowered)
    AddGap(Module[Each], " has control flow that Clang cannot follow");
  for (const ir::Function *Each : Analysed.Covered.Abandoned)
    AddGap(*Each, " is too long for the depth of its loops; move the inner "
                  "ones into a function");
  return Found;
}

} // namespace cudalint::checks
