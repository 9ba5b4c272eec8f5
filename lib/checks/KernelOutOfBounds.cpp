//===- KernelOutOfBounds.cpp - cuda-kernel-out-of-bounds ------------------===//
//
// A thread reads or writes outside a global, shared, constant or local array.
//
//===----------------------------------------------------------------------===//

#include "checks/Threads.h"
#include "fixes/KernelFixes.h"
#include "units/Sizeofs.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::checks {

using device::Misstep;
using device::Region;

/// Whether another check explains why the buffer is too small.
static bool hasWrongSize(const Context &C, const Replay &Run,
                         Id<Region> Target) {
  const Id<Object> Buffer = Run.Objects.lookup(Target);
  return Buffer && llvm::any_of(C.Sizes, [&](const SizeUse &Use) {
           const bool SizesIt =
               Use.By ? Use.By->Allocated == Buffer ||
                            llvm::is_contained(C.A[Buffer].Members,
                                               Use.By->Allocated)

                      : Use.Buffers.front().Pointer.Target == Buffer;
           return SizesIt && (Use.isWrong() || findWrongSizeof(C.A, Use));
         });
}

static std::string describe(const Context &C, const Replay &Run,
                            const Misstep &Fault) {
  const Region &Target = Run.Launch.Regions[Fault.Address.Target];
  std::string Name = nameRegion(C, Run, Fault.Address.Target);
  if (Name.empty())
    Name = Fault.Address.Target == Run.Launch.DynamicShared
               ? "the dynamic shared memory"
               : "its buffer";
  const int64_t Offset = Fault.Address.Number;
  const int64_t Excess =
      Offset < 0 ? -Offset
                 : Offset + int64_t(C.M.sizeOf(Fault.OfType)) - *Target.Extent;
  return llvm::formatv(
      "{0} {1} {2} byte{3} {4} of {5}", C.quoted(Fault.Written),
      Fault.Writes ? "writes" : "reads", Excess, Excess == 1 ? "" : "s",
      Offset < 0 ? "before the start" : "past the end", Name);
}

static void noteSize(Report &R, const Context &C, const Replay &Run,
                     const Misstep &Fault) {
  const Region &Target = Run.Launch.Regions[Fault.Address.Target];
  const auto Each = int64_t(C.M.sizeOf(Fault.OfType));
  const std::string Size =
      *Target.Extent % Each == 0 && *Target.Extent != 0
          ? llvm::formatv("{0} {1} elements", *Target.Extent / Each,
                          quote(C.M[Fault.OfType].Spelling))
                .str()
          : llvm::formatv("{0} bytes", *Target.Extent).str();
  const Site Started = Run.Shape->Of->Where;
  const Id<Object> Buffer = Run.Objects.lookup(Fault.Address.Target);
  if (Target.Name)
    R.note(C.M[Target.Name].Where,
           quote(C.M[Target.Name].Name) + " holds " + Size);
  else if (Fault.Address.Target == Run.Launch.DynamicShared)
    R.note(C.M[Started.At->Written].Where,
           "the launch gives each block " + Size + " of dynamic shared memory");
  else if (const Call *Origin = Buffer ? C.A.placeOf(Buffer).Origin : nullptr;
           Origin && Origin->Where.At->Written)
    R.note(C.M[Origin->Where.At->Written].Where, "the buffer holds " + Size)
        .noteCalls(Origin->Where, Started);
}

static void offerGuard(Report &R, const Context &C, const Replay &Run,
                       const ir::Instruction &Access, Id<ir::Syntax> Written,
                       int64_t Count) {
  if (Fix Guard = fixes::guardIndex(C.M, Run, Access, Written, Count);
      !Guard.empty())
    R.note(C.M[Access.Within].Where.start(),
           "the threads past the end can return here", std::move(Guard));
}

static void report(Context &C, const Replay &Run,
                   llvm::ArrayRef<const Misstep *> Faults) {
  constexpr size_t MaxOthers = 6;
  const Misstep &First = *Faults.front();
  Report R = C.report(
      C.M[First.Written].Where,
      describe(C, Run, First) +
          (First.Writes ? "; that corrupts other data, or fails the kernel"
                        : "; it gets other data, or fails the kernel") +
          "; guard the index, or enlarge the buffer");
  const auto Each = int64_t(C.M.sizeOf(First.OfType));
  noteLaunch(R, C.M, Run,
             describeInputs(C.M, Run) + nameThreadOfGrid(Run, First.By) +
                 " is at " +
                 (First.Address.Number % Each == 0
                      ? "element " + llvm::Twine(First.Address.Number / Each)
                      : "byte " + llvm::Twine(First.Address.Number)));
  noteSize(R, C, Run, First);
  for (const Misstep *Other : Faults.drop_front().take_front(MaxOthers))
    if (C.M[Other->Written].Where.Begin != C.M[First.Written].Where.Begin)
      R.note(C.M[Other->Written].Where,
             "likewise, " + describe(C, Run, *Other));
  if (First.Address.Number >= 0)
    offerGuard(R, C, Run, *First.At, First.Written,
               *Run.Launch.Regions[First.Address.Target].Extent / Each);
}

static void reportMissingGuard(Context &C, const Replay &Run,
                               const device::MissingGuard &Fault) {
  const device::Deed &Write = Fault.Write;
  Report R = C.report(
      C.M[Write.Written].Where,
      C.quoted(Write.Written) +
          " is written by every thread of a grid that is "
          "rounded up, and " +
          quote(C.M[Fault.Ignored].Name) +
          " is never tested; the last threads corrupt what follows the data; "
          "guard the index");
  noteLaunch(R, C.M, Run,
             describeInputs(C.M, Run) + nameThreadOfGrid(Run, Write.By) +
                 " has no element");
  offerGuard(R, C, Run, *Write.At, Write.Written, Fault.Count);
}

static void reportSurplus(Context &C, const Replay &Run, Id<ir::Syntax> Write) {
  Report R = C.report(C.M[Write].Where,
                      C.quoted(Write) +
                          " is written for one index more than the grid is "
                          "computed for; that is past the end of the data, and "
                          "corrupts what follows; tighten the guard by one");
  noteLaunch(
      R, C.M, Run,
      describeInputs(C.M, Run) +
          "the last thread of this grid has no element, but passes the guard");
}

void checkKernelOutOfBounds(Context &C) {
  for (const Replay &Run : C.A.Witnessed.Replays) {
    if (Run.Found.Surplus && Run.Found.Surplus->Written)
      reportSurplus(C, Run, Run.Found.Surplus->Written);
    if (Run.Found.Unguarded)
      reportMissingGuard(C, Run, *Run.Found.Unguarded);
    // One missing guard overruns all the buffers that it should protect.
    llvm::MapVector<Id<Region>, llvm::SmallVector<const Misstep *>> Groups;
    for (const Misstep &Each : Run.Found.Missteps)
      if (const Id<Region> Target = Each.Address.Target;
          Each.Is == Misstep::Kind::OutOfBounds &&
          !hasWrongSize(C, Run, Target))
        Groups[Run.Launch.Regions[Target].Is == Region::Kind::Global
                   ? Id<Region>()
                   : Target]
            .push_back(&Each);
    for (auto &Faults : llvm::make_second_range(Groups)) {
      llvm::stable_sort(Faults, [&](const Misstep *A, const Misstep *B) {
        return C.M[A->Written].Where.Begin < C.M[B->Written].Where.Begin;
      });
      report(C, Run, Faults);
    }
  }
}

} // namespace cudalint::checks
