//===- DivergentBarrier.cpp - cuda-divergent-barrier ----------------------===//
//
// Only some of a block's threads reach a barrier, or a lane calls a `_sync`
// function whose mask leaves it out.
//
//===----------------------------------------------------------------------===//

#include "checks/Threads.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::checks {

static void reportBarrier(Context &C, const Replay &Run,
                          const device::Divergence &Fault) {
  const std::string Who =
      Fault.IsByData
          ? "a thread's own data decides whether it reaches this barrier"
          : nameThread(Run, Fault.Waits) + " waits at this barrier, but " +
                nameThread(Run, Fault.Skips) + " skips it and goes on";
  Report R = C.report(
      C.M[Fault.Reached.At->Written].Where,
      Who + "; the block may hang, or use data that is not ready; let all "
            "threads reach the barrier, and guard only the work around it");
  if (Fault.Reached.Outermost != Fault.Reached.At &&
      Fault.Reached.Outermost->Written)
    R.note(C.M[Fault.Reached.Outermost->Written].Where,
           "the kernel reaches it through this call");
  if (Fault.Condition)
    R.note(C.M[Fault.Condition].Where,
           "the threads part at " + C.quoted(Fault.Condition));
  noteLaunch(R, C.M, Run,
             describeInputs(C.M, Run) +
                 llvm::formatv("a block of this launch has {0} threads",
                               device::volumeOf(Run.Launch.Block))
                     .str());
}

static void reportMask(Context &C, const Replay &Run,
                       const device::Misstep &Fault) {
  Report R = C.report(
      C.M[Fault.Written].Where,
      llvm::formatv(
          "lane {0} makes this call, but its mask {1:x} leaves that lane out; "
          "the result is undefined; name every lane that calls",
          Fault.By.rank(Run.Launch.Block) % device::WarpSize,
          uint32_t(Fault.Address.Number)));
  noteLaunch(R, C.M, Run,
             "that lane is " + nameThreadOfGrid(Run, Fault.By) +
                 " of this launch");
}

void checkDivergentBarrier(Context &C) {
  for (const Replay &Run : C.A.Witnessed.Replays) {
    for (const device::Divergence &Each : Run.Found.Divergences)
      reportBarrier(C, Run, Each);
    for (const device::Misstep &Each : Run.Found.Missteps)
      if (Each.Is == device::Misstep::Kind::OutsideMask)
        reportMask(C, Run, Each);
  }
}

} // namespace cudalint::checks
