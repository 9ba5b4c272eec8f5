//===- MismatchedFree.cpp - cuda-mismatched-free --------------------------===//
//
// Memory is given to the wrong deallocator, or by the wrong address.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "fixes/Deallocators.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using api::Family;
using api::Role;
using fixes::deallocatorOf;

namespace {
enum class Mismatch : uint8_t {
  None,
  AddressOfPointer,
  NotAllocated,
  WrongCall,
  InsideBuffer
};
} // namespace

/// Whether \p By cannot free memory of \p Of, and CUDA is one of the two.
static bool disagree(Family Of, Family By) {
  return Of != By && (isCuda(By) || isCuda(Of));
}

static Mismatch judgeFree(const Analysis &A, const Call &Event) {
  const Operand &Pointer = *Event.find(Role::Pointer);
  const Family By = Event.row().Of;
  if (!Pointer.isPointer() || !Pointer.Written || By == Family::None ||
      models::isInKernel(Event.Where))
    return Mismatch::None;
  const Family Of = A.placeOf(Pointer.Target).Of;
  const auto FreesItRightly = [&](const Call &Other) {
    return Other.row().Does == api::Effect::Free && Other.row().Of == Of &&
           Other.find(Role::Pointer)->Target == Pointer.Target;
  };
  if (disagree(Of, By) && (isQueried(A, Pointer.Target) ||
                           hasAlternative(A, Event.Where, FreesItRightly)))
    return Mismatch::None;

  const Object::Kind Is = A[Pointer.Target].Is;
  if (isCuda(By) &&
      A.M.withoutCasts(Pointer.Written).Is == ir::Syntax::Shape::AddressOf &&
      Pointer.slot() &&
      A.M.is(A.M[Pointer.slot()].OfType, ir::Type::Kind::Pointer) &&
      (Is == Object::Kind::Variable || A.isCudaMemory(Pointer.Held)))
    return Mismatch::AddressOfPointer;
  if (isCuda(By) && (Is == Object::Kind::Variable || Of == Family::Container))
    return Mismatch::NotAllocated;
  if (Of != Family::None && Of != Family::Container && disagree(Of, By))
    return Mismatch::WrongCall;
  const Polynomial &Offset = *Pointer.Number->Value;
  if (isCuda(Of) && Is == Object::Kind::Allocation && Offset.isPositive() &&
      Offset.constantPart() > 0)
    return Mismatch::InsideBuffer;
  return Mismatch::None;
}

static bool hasWrongDeleter(const Analysis &A, const Call &Event) {
  const Operand &Pointer = *Event.find(Role::Pointer);
  const Family Of =
      Pointer.isPointer() ? A.placeOf(Pointer.Target).Of : Family::None;
  return Of != Family::None && Of != Family::Container &&
         disagree(Of, Event.Deletes) &&
         llvm::none_of(A.Seen.Calls, [&](const Call &Other) {
           return Other.row().Does == api::Effect::Release &&
                  Other.Operands[0].Held.Target == Pointer.Target;
         });
}

static llvm::StringRef outcomeOf(Family By) {
  return isCuda(By) ? "the call fails with cudaErrorInvalidValue"
                    : "the program crashes";
}

static void reportFree(Context &C, const Call &Event, Mismatch Found) {
  const ir::Module &M = C.M;
  const Operand &Pointer = *Event.find(Role::Pointer);
  const Placement &Place = C.A.placeOf(Pointer.Target);
  const Family By = Event.row().Of;
  const auto Complain = [&](llvm::StringRef Verb, const llvm::Twine &What,
                            const llvm::Twine &Advice) {
    const llvm::StringRef Callee = Event.Api->Name.starts_with("operator")
                                       ? deallocatorOf(By)
                                       : Event.Api->Name;
    Report R = C.report(M[Pointer.Written].Where,
                        Callee + " " + Verb + " " + C.quoted(Pointer.Written) +
                            ", " + What + "; " + outcomeOf(By) + "; " + Advice);
    R.noteCalls(Event.Where)
        .noteOrigin(Pointer.Held.isPointer() ? Pointer.Held : Pointer,
                    Event.Where)
        .noteRoute(Event.Via);
    return R;
  };
  if (Found == Mismatch::AddressOfPointer) {
    const ir::Syntax &Inner = M[M.withoutCasts(Pointer.Written).Operands[0]];
    FixBuilder Edits(M);
    if (Inner.IsEditable && !Event.Via &&
        (!Pointer.Held.isPointer() ||
         llvm::is_contained({Family::None, By},
                            C.A.placeOf(Pointer.Held.Target).Of)))
      Edits.replace(M[Pointer.Written], Inner.Text);
    Complain("is given", "the address of the pointer",
             "pass " + quote(Inner.Text))
        .fix(Edits.take());
  } else if (Found == Mismatch::NotAllocated) {
    Complain("is given",
             Place.Of == Family::Container
                 ? "which a container owns"
                 : "which is a variable's own storage",
             "remove the call");
  } else if (Found == Mismatch::WrongCall) {
    const bool IsDriver =
        Place.Origin && Place.Origin->row().has(api::Trait::IntegerAddresses);
    Complain("cannot release", "which is " + describe(Place.In),
             "use " + deallocatorOf(Place.Of, IsDriver))
        .fix(IsDriver || Event.Via
                 ? Fix()
                 : fixes::useDeallocator(C.A, Event, Place.Of));
  } else {
    Complain("is given", "which points inside its buffer",
             "free the address that the allocation returned");
  }
}

static void reportDeleter(Context &C, const Call &Event) {
  const Operand &Pointer = *Event.find(Role::Pointer);
  C.report(C.M[Pointer.Written].Where,
           "the smart pointer will call " + deallocatorOf(Event.Deletes) +
               " on " + C.quoted(Pointer.Written) + ", which is " +
               describe(C.A.spaceOf(Pointer)) + "; " +
               outcomeOf(Event.Deletes) + "; give it a deleter that calls " +
               deallocatorOf(C.A.placeOf(Pointer.Target).Of))
      .noteCalls(Event.Where)
      .noteOrigin(Pointer, Event.Where);
}

void checkMismatchedFree(Context &C) {
  for (const Call &Event : C.callsOnAnyPath()) {
    if (Event.IsGuessed)
      continue;
    if (Event.row().Does == api::Effect::Free) {
      if (const Mismatch Found = judgeFree(C.A, Event); Found != Mismatch::None)
        reportFree(C, Event, Found);
    } else if (Event.Deletes != Family::None && hasWrongDeleter(C.A, Event)) {
      reportDeleter(C, Event);
    }
  }
}

} // namespace cudalint::checks
