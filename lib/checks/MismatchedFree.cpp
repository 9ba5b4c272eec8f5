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

/// The block, or for a member or a global, one of those that it is given.
static Id<Object> blockOf(const Analysis &A, const Value &Pointer) {
  const Object &Target = A[Pointer.Target];
  const Id<Object> Like = Target.Is == Object::Kind::Opaque && Target.Name
                              ? A.hostBlockIn(Target.Name)
                              : Id<Object>();
  return Like ? Like : Pointer.Target;
}

/// Whether the function looks at the call's status, and also gives the same
/// variable to the right deallocator.
static bool hasFallback(const ir::Module &M, const Call &Event, Family Right) {
  const Id<ir::Variable> Pointer =
      M.withoutCasts(Event.Operands.front().Written).Named;
  const auto FreesIt = [&](const ir::Instruction &I) {
    const ir::CallSite *Other = I.Site ? &M[I.Site] : nullptr;
    return Other && Other->Callee &&
           M[Other->Callee].Name == deallocatorOf(Right) &&
           Other->Arguments.front().Written &&
           M.withoutCasts(Other->Arguments.front().Written).Named == Pointer &&
           I.Within && Event.Where.At->Within &&
           M[Event.Where.At->Within].Where.contains(M[I.Within].Where);
  };
  return Pointer && M[Event.Where.At->Site].IsResultUsed &&
         llvm::any_of(Event.Where.In->Function->Blocks,
                      [&](const ir::Block &B) {
                        return llvm::any_of(B.Instructions, FreesIt);
                      });
}

static Mismatch judgeFree(const Analysis &A, const Call &Event) {
  const Operand &Pointer = *Event.find(Role::Pointer);
  const Family By = Event.row().Of;
  if (!Pointer.isPointer() || !Pointer.Written || By == Family::None ||
      models::isInKernel(Event.Where))
    return Mismatch::None;
  const Family Of = A.placeOf(blockOf(A, Pointer)).Of;
  const auto FreesItRightly = [&](const Call &Other) {
    return Other.row().Does == api::Effect::Free && Other.row().Of == Of &&
           Other.find(Role::Pointer)->Target == Pointer.Target;
  };
  if (disagree(Of, By) && (isQueried(A, Pointer.Target) ||
                           hasAlternative(A, Event.Where, FreesItRightly) ||
                           hasFallback(A.M, Event, Of)))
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
  Operand Pointer = *Event.find(Role::Pointer);
  Pointer.Target = blockOf(C.A, Pointer);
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
                 : "which is a variable or an array, and was never allocated",
             "remove the call");
  } else if (Found == Mismatch::WrongCall && isHandle(Place.Of)) {
    FixBuilder Edits(M);
    const ir::Syntax &Bare = M.withoutCasts(Pointer.Written);
    if (By == Family::Cuda && Event.Operands.size() == 1 &&
        &Bare == &M[Pointer.Written] && !Bare.IsInTemplate && !Event.Via &&
        Event.Api->Name.starts_with("cuda") &&
        api::handleFamilyOf(M, Bare.OfType) == Place.Of && isArray(Place.Of))
      Edits.replace(M[Event.Where.At->Site].CalleeName,
                    deallocatorOf(Place.Of));
    const llvm::StringRef Right = deallocatorOf(Place.Of);
    Complain("cannot release",
             Place.Of == Family::Event
                 ? "which is an event"
                 : "which is a " + describe(Place.Of).str(),
             "use " + (Right.empty() ? "its own destroy function" : Right))
        .fix(Edits.take());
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

static void reportRegistered(Context &C,
                             const models::RegistrationMisuse &Event) {
  const Id<ir::Syntax> Written = Event.By->Operands.front().Written;
  const bool Registers = Event.By->row().Does == api::Effect::Register;
  if (!Written || !Event.Registered->Where.At->Written)
    return;
  C.report(C.M[Written].Where,
           C.quoted(Written) +
               (Registers ? " is registered a second time; the call fails with "
                            "cudaErrorHostMemoryAlreadyRegistered"
                          : " is freed while it is registered; its pages stay "
                            "pinned, and a later buffer at the same address "
                            "cannot be registered or is copied wrongly") +
               "; call cudaHostUnregister first")
      .noteCalls(Event.By->Where)
      .note(C.M[Event.Registered->Where.At->Written].Where,
            "it is registered here")
      .noteCalls(Event.Registered->Where, Event.By->Where);
}

static void reportPinned(Context &C, const Call &Event) {
  const Operand &Pointer = *Event.find(Role::Destination);
  C.report(C.M[Pointer.Written].Where,
           Event.Api->Name + " is given " + C.quoted(Pointer.Written) +
               ", which is " + describe(C.A.spaceOf(Pointer)) +
               " already; the call fails; register only pageable memory")
      .noteCalls(Event.Where)
      .noteOrigin(Pointer, Event.Where)
      .noteRoute(Event.Via);
}

/// Whether the function expects that a registration may be needless.
static bool toleratesPinned(const Analysis &A, const Call &Event) {
  return isQueried(A, Event.Operands.front().Target) ||
         llvm::any_of(Event.Where.In->Function->Blocks,
                      [&](const ir::Block &B) {
                        return llvm::any_of(
                            B.Instructions, [&](const ir::Instruction &I) {
                              const llvm::StringRef Name =
                                  I.Op == ir::Opcode::Name
                                      ? llvm::StringRef(A.M[I.Subject].Name)
                                      : "";
                              return Name.contains_insensitive("already") ||
                                     Name == "cudaErrorInvalidValue";
                            });
                      });
}

/// What `main` leaves registered ends with the process.
static bool isHarmless(const Analysis &A, const Call &Event) {
  if (Event.row().Does == api::Effect::Register)
    return toleratesPinned(A, Event);
  return Event.row().Does == api::Effect::Destroy &&
         Event.Where.In->Function->Name == "main";
}

void checkMismatchedFree(Context &C) {
  for (const models::RegistrationMisuse &Event : C.A.Seen.RegistrationMisuses)
    if (!isHarmless(C.A, *Event.By))
      reportRegistered(C, Event);
  for (const Call &Event : C.callsOnAnyPath()) {
    if (Event.IsGuessed)
      continue;
    if (Event.row().Does == api::Effect::Free) {
      if (const Mismatch Found = judgeFree(C.A, Event); Found != Mismatch::None)
        reportFree(C, Event, Found);
    } else if (Event.row().Does == api::Effect::Register) {
      if (const Operand &Pointer = Event.Operands.front();
          C.A.spaceOf(Pointer) == api::Space::Pinned && Pointer.Written &&
          !toleratesPinned(C.A, Event))
        reportPinned(C, Event);
    } else if (Event.Deletes != Family::None && hasWrongDeleter(C.A, Event)) {
      reportDeleter(C, Event);
    }
  }
}

} // namespace cudalint::checks
