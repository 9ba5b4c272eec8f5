//===- Checks.cpp - Runs the checks over a module -------------------------===//

#include "checks/Checks.h"
#include "checks/Context.h"
#include "checks/Registry.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint::checks {

using Fact = api::Wrappers::Fact;

namespace {
struct Check {
  CheckInfo Info;
  void (*Run)(Context &);
};
} // namespace

static ArrayRef<Check> registry() {
  static constexpr Check Table[] = {
      {{"cuda-buffer-overflow",
        "A copy or a memset runs past the end of a buffer"},
       checkBufferOverflow},
      {{"cuda-copy-direction", "A copy's direction contradicts its pointers"},
       checkCopyDirection},
      {{"cuda-host-deref", "Host code reads or writes device memory"},
       checkHostDeref},
      {{"cuda-host-pointer-on-device",
        "The device dereferences pageable host memory"},
       checkHostPointerOnDevice},
      {{"cuda-invalid-symbol",
        "A symbol function is given something that is not a device variable"},
       checkInvalidSymbol},
      {{"cuda-memset-value",
        "A memset is given a value that is meant for each element"},
       checkMemsetValue},
      {{"cuda-mismatched-free", "Memory is given to the wrong deallocator"},
       checkMismatchedFree},
      {{"cuda-missing-sizeof",
        "An element count is given where bytes are wanted"},
       checkMissingSizeof},
      {{"cuda-missing-sync",
        "The host touches memory that the device may still be using"},
       checkMissingSync},
      {{"cuda-pitch-misuse",
        "A pitch is wrong, or pitched memory is used without one"},
       checkPitchMisuse},
      {{"cuda-symbol-on-host",
        "Host code uses a device variable as if it were its own"},
       checkSymbolOnHost},
      {{"cuda-unallocated-pointer", "A pointer never receives its allocation"},
       checkUnallocatedPointer},
      {{"cuda-use-after-free",
        "CUDA memory is used or freed after it was freed"},
       checkUseAfterFree},
      {{"cuda-width-in-elements",
        "An element count is given as the byte width of a 2D or 3D region"},
       checkWidthInElements},
      {{"cuda-wrong-sizeof",
        "A size measures the wrong thing, or is scaled twice"},
       checkWrongSizeof},
  };
  return Table;
}

std::vector<CheckInfo> allChecks() {
  std::vector<CheckInfo> Result;
  for (const Check &Each : registry())
    Result.push_back(Each.Info);
  return Result;
}

ArrayRef<OptionInfo> allOptions() {
  // The first four are in the order of Fact.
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
  };
  return Table;
}

static Expected<api::Wrappers> readWrappers(const Options &Settings) {
  api::Wrappers Declared;
  for (const Fact What :
       {Fact::Allocates, Fact::Frees, Fact::DevicePointer, Fact::ByteCount}) {
    const StringRef Option = allOptions()[size_t(What)].Name;
    if (Error Failure = Declared.declare(What, Settings.lookup(Option)))
      return createStringError("option " + Option + ": " +
                               toString(std::move(Failure)));
  }
  return Declared;
}

Expected<Results> runChecks(const ir::Module &Module, const Options &Settings) {
  Expected<api::Wrappers> Declared = readWrappers(Settings);
  if (!Declared)
    return Declared.takeError();
  const std::string Pageable = Settings.lookup("PageableMemoryAccess");
  if (!is_contained({"", "true", "false", "1", "0"}, StringRef(Pageable)))
    return createStringError("option PageableMemoryAccess: '" + Pageable +
                             "' is neither 'true' nor 'false'");
  const analysis::Analysis Analysed(Module, *Declared);
  Results Found;
  if (!Analysed.Graph.anyReachesCuda())
    return Found;
  Context C(Analysed);
  C.AllowsPageableAccess = Pageable == "true" || Pageable == "1";
  for (const Check &Each : registry()) {
    Each.Run(C);
    append_range(Found.Findings, C.takeFindings(Each.Info.Name));
  }
  stable_sort(Found.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where.File, A.Where.Begin) <
           std::tie(B.Where.File, B.Where.Begin);
  });

  const auto AddGap = [&](const ir::Function &F, StringRef Why) {
    Found.Gaps.push_back(
        {fileRange(Module, F.Where), quote(F.Name) + Why.str(), {}});
  };
  for (const Id<ir::Function> Each : Module.Unlowered)
    AddGap(Module[Each], " has control flow that Clang cannot follow");
  for (const ir::Function *Each : Analysed.Abandoned)
    AddGap(*Each, " has loops that are nested too deeply; "
                  "move the inner ones into a function");
  return Found;
}

} // namespace cudalint::checks
