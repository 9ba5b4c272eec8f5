//===- MisalignedAccess.cpp - cuda-misaligned-access ----------------------===//
//
// A kernel reads or writes through a pointer that is not aligned for its type.
//
//===----------------------------------------------------------------------===//

#include "checks/Threads.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::checks {

using device::Misstep;

static void report(Context &C, const Replay &Run, const Misstep &Fault) {
  const ir::Type &T = C.M[Fault.OfType];
  const std::string Name = nameRegion(C, Run, Fault.Address.Target);
  Report R = C.report(
      C.M[Fault.Written].Where,
      llvm::formatv("{0} {1} a {2} at an address that is not a multiple of "
                    "{3}; the kernel fails with cudaErrorMisalignedAddress; "
                    "pad the offset, or use smaller elements",
                    C.quoted(Fault.Written), Fault.Writes ? "writes" : "reads",
                    quote(T.Spelling), T.Alignment));
  noteLaunch(R, C.M, Run,
             describeInputs(C.M, Run) + nameThreadOfGrid(Run, Fault.By) +
                 " is at byte " + llvm::Twine(Fault.Address.Number) + " of " +
                 (Name.empty() ? "the buffer" : Name));
}

void checkMisalignedAccess(Context &C) {
  for (const Replay &Run : C.A.Witnessed.Replays) {
    // One wrong offset shifts all that follows it.
    const auto First =
        llvm::find_if(Run.Found.Missteps, [](const Misstep &Each) {
          return Each.Is == Misstep::Kind::Misaligned;
        });
    if (First != Run.Found.Missteps.end())
      report(C, Run, *First);
  }
}

} // namespace cudalint::checks
