//===- MissingSync.cpp - cuda-missing-sync --------------------------------===//
//
// The host touches memory while device work that uses it is in flight.
//
//===----------------------------------------------------------------------===//

#include "checks/ManagedMemoryFix.h"
#include "checks/Registry.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;

/// Whether the work certainly covers the byte at \p Offset. The host and the
/// device often share one buffer, each with a part of its own.
static bool covers(const Work::Use &Use, const Term &Offset, Terms &Make) {
  if (!Use.First)
    return false;
  const Polynomial *Ahead =
      Make.apply(ir::Operator::Subtract, Offset.Value, Use.First->Value);
  if (Ahead->asConstant() == 0)
    return true;
  const Polynomial *Left =
      Use.End ? Make.apply(ir::Operator::Subtract, Use.End->Value, Offset.Value)
              : nullptr;
  if (!Left || Offset.Varies)
    return false;
  if (Ahead->asConstant())
    return Ahead->constantPart() > 0 &&
           (Left->asConstant() > 0 ||
            (!Left->asConstant() && Left->withoutConstant().isPositive()));
  return Ahead->withoutConstant().isPositive() && Left->asConstant() > 0;
}

static const Work *conflictOf(const Analysis &A, const Access &Event) {
  // A volatile or atomic access is meant to meet the running kernel.
  const bool IsPlain = Event.Through || (!Event.Where.At->Site &&
                                         Event.Where.At->Immediate == 0);
  const api::Space In = A.spaceOf(Event.Pointer);
  if (!IsPlain || Event.IsOnDevice || Event.Pointer.Freed ||
      (In != api::Space::Managed && In != api::Space::Pinned &&
       !(In == api::Space::Pageable && Event.Pointer.IsRegistered)) ||
      A[Event.Pointer.Target].Is == Object::Kind::Summary)
    return nullptr;
  for (const PendingWork &Each : llvm::reverse(Event.Pending))
    if (Each.IsCertain &&
        llvm::any_of(Each.Enqueued->Uses, [&](const Work::Use &Use) {
          return Use.Target == Event.Pointer.Target &&
                 (Use.Writes || Event.Writes) &&
                 covers(Use, *Event.Pointer.Number, A.Make);
        }))
      return Each.Enqueued;
  return nullptr;
}

void checkMissingSync(Context &C) {
  const ir::Module &M = C.M;
  // One wait mends all the accesses that follow it.
  llvm::DenseSet<const ir::Instruction *> Reported;
  for (const Access &Event : C.A.Seen.Accesses) {
    const Work *Running = conflictOf(C.A, Event);
    if (!Running || isInBrokenCode(Event.Where) ||
        isInBrokenCode(Running->Where) ||
        !Reported.insert(Running->Where.At).second)
      continue;
    const bool IsKernel = Running->Where.At->Op == ir::Opcode::Launch;
    const std::string Name =
        IsKernel ? "a kernel" : M[M[Running->Where.At->Site].Callee].Name;
    const bool WorkWrites =
        llvm::any_of(Running->Uses, [&](const Work::Use &Use) {
          return Use.Target == Event.Pointer.Target && Use.Writes;
        });
    FixBuilder Edits(M);
    synchronizeAfter(C.A, *Running, Event, Edits);
    C.report(M[Event.Written].Where,
             "host code " + llvm::Twine(Event.Writes ? "writes " : "reads ") +
                 quote(M[Event.Written].Text) + " while " + Name +
                 " may still be " + (WorkWrites ? "writing" : "reading") +
                 " that memory; the result depends on timing; wait for the "
                 "device first")
        .fix(Edits.take())
        .noteCalls(Event.Where)
        .note(M[Running->Where.At->Written].Where,
              "the work starts here, and nothing waits for it")
        .noteCalls(Running->Where, Event.Where)
        .noteOrigin(Event.Pointer, Event.Where);
  }
}

} // namespace cudalint::checks
