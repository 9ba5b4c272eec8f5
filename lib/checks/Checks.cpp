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

/// A run of a few entry points lacks the evidence that the other checks weigh,
/// and they have judged those functions already.
static bool judgesKernels(const Check &Which) {
  return is_contained(
      {checkDataRace, checkDivergentBarrier, checkHostPointerOnDevice,
       checkInvalidLaunch, checkKernelOutOfBounds, checkMisalignedAccess,
       checkSizeOverflow, checkUninitializedRead, checkUseAfterFree},
      Which.Run);
}

namespace {

/// Gathers the results of the runs over one module.
class Runner {
public:
  Runner(const models::Subject &Of, bool AllowsPageableAccess, bool WantsEvents)
      : Of(Of), AllowsPageableAccess(AllowsPageableAccess),
        WantsEvents(WantsEvents) {}

  Results runAll() &&;

private:
  /// A wrapper may launch many kernels from one place.
  using LaunchKey = std::pair<Id<ir::CallSite>, const ir::Function *>;

  std::vector<models::Batch> run(const models::Batch *Only);
  void countFunctions(const engine::Coverage &Covered);
  void countLaunches(const Analysis &A);
  void addGap(const ir::Function &F, StringRef Why);

  const models::Subject &Of;
  const bool AllowsPageableAccess, WantsEvents;
  Results Found;
  DenseSet<LaunchKey> Met, Whole;
};

} // namespace

void Runner::addGap(const ir::Function &F, StringRef Why) {
  Found.Gaps.push_back(
      {fixes::fileRange(Of.M, F.Where), quote(F.Name) + Why.str(), {}});
}

void Runner::countFunctions(const engine::Coverage &Covered) {
  Found.Followed.Functions = Covered.Entries;
  Found.Followed.WholeFunctions =
      Covered.Entries -
      std::min<unsigned>(Covered.Entries, Covered.Abandoned.size());
  for (const Id<ir::Function> Each : Of.M.Unlowered)
    addGap(Of.M[Each], " has control flow that Clang cannot follow");
  for (const ir::Function *Each : Covered.Abandoned)
    addGap(*Each, " is too long for the depth of its loops; move the inner "
                  "ones into a function");
}

void Runner::countLaunches(const Analysis &A) {
  for (const Launch &Each : A.Seen.Launches) {
    Met.insert({Each.Where.At->Site, Each.Kernel});
    if (Each.IsComplete)
      Whole.insert({Each.Where.At->Site, Each.Kernel});
  }
}

/// Returns the kernels that it has put off.
std::vector<models::Batch> Runner::run(const models::Batch *Only) {
  const ir::SkimScope UnpackedCode;
  Analysis A(Of, Only);
  raw_string_ostream Events(Found.Events);
  std::optional<models::EventPrinter> Printer;
  if (WantsEvents)
    Printer.emplace(A, Events);
  A.run();
  Context C(A, AllowsPageableAccess);
  for (const Check &Each : Registry) {
    if (Only && !judgesKernels(Each))
      continue;
    const TimeTraceScope Trace("RunCheck", Each.Info.Name);
    Each.Run(C);
    append_range(Found.Findings, C.takeFindings(Each.Info.Name));
  }
  countLaunches(A);
  if (Only)
    return {};
  countFunctions(A.Covered);
  return batchesLeftBy(A.Seen, Of.Limits.SurplusInstantiations);
}

Results Runner::runAll() && {
  for (const models::Batch &Each : run(/*Only=*/nullptr))
    run(&Each);

  const auto KeyOf = [](const Finding &F) {
    return std::tie(F.Where.File, F.Where.Begin, F.Check);
  };
  stable_sort(Found.Findings, [&](const Finding &A, const Finding &B) {
    return KeyOf(A) < KeyOf(B);
  });
  Found.Findings.erase(unique(Found.Findings,
                              [&](const Finding &A, const Finding &B) {
                                return KeyOf(A) == KeyOf(B);
                              }),
                       Found.Findings.end());
  // Run without its callers, a wrapper has no kernel, which is no further
  // launch.
  for (const auto &[Place, Kernel] : to_vector(Met))
    if (Kernel)
      Met.erase({Place, nullptr});
  Found.Followed.Launches = Met.size();
  Found.Followed.WholeLaunches = Whole.size();
  return std::move(Found);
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

  const models::Subject Of(Module, *Declared, /*Limits=*/{},
                           AssumesLargeBuffers);
  // The editor and clang-tidy run the checks on every file of a project.
  if (!Of.usesCuda())
    return Results();
  return Runner(Of, AllowsPageableAccess, WantsEvents).runAll();
}

} // namespace cudalint::checks
