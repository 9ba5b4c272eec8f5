//===- MismatchedFree.cpp - cuda-mismatched-free --------------------------===//
//
// Memory is given to the wrong deallocator, or by the wrong address.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/Registry.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using api::Family;
using api::Role;
using Shape = ir::Syntax::Shape;

static bool isCuda(Family Of) {
  return Of == Family::Cuda || Of == Family::CudaHost;
}

static llvm::StringRef deallocatorOf(Family Of, bool IsDriver = false) {
  static constexpr std::array Names = {
      "", "cudaFree", "cudaFreeHost", "free", "delete", "delete[]", ""};
  if (IsDriver && isCuda(Of))
    return Of == Family::Cuda ? "cuMemFree" : "cuMemFreeHost";
  return Names[size_t(Of)];
}

static llvm::StringRef outcomeOf(Family By) {
  return isCuda(By) ? "the call fails with cudaErrorInvalidValue"
                    : "the program crashes";
}

static Fix useDeallocator(Context &C, const Call &Event, Family Right) {
  const ir::Module &M = C.M;
  const ir::Instruction &I = *Event.Where.At;
  // Other callers of the same function may need the call as it is.
  const bool SuitsOthers = llvm::any_of(C.A.Seen.Calls, [&](const Call &Other) {
    const Operand *Pointer =
        Other.Where.At == &I ? Other.find(Role::Pointer) : nullptr;
    return Pointer && Pointer->isPointer() &&
           C.A[Pointer->Target].Of != Family::None &&
           C.A[Pointer->Target].Of != Right;
  });
  // Another call may free it already, or have to be undone first.
  const Id<Object> Target = Event.find(Role::Pointer)->Target;
  const bool NeedsMore = llvm::any_of(C.A.Seen.Calls, [&](const Call &Other) {
    const api::Function &Row = Other.row();
    return (Row.Does == api::Effect::Register ||
            (Row.Does == api::Effect::Free && Row.Of == Right)) &&
           Other.Operands.front().Target == Target;
  });
  const ir::Syntax &Pointer = M[Event.find(Role::Pointer)->Written];
  const bool IsDriver = Event.row().has(api::Trait::IntegerAddresses);
  if (SuitsOthers || NeedsMore || !Pointer.IsEditable ||
      Event.row().has(api::Trait::Async) || (IsDriver && isCuda(Right)) ||
      (!M[I.Site].CalleeName &&
       M.is(M.pointee(Pointer.OfType), ir::Type::Kind::Record)))
    return {};
  FixBuilder Edits(M);
  if (isCuda(Right) && M[I.Site].CalleeName) {
    Edits.replace(M[I.Site].CalleeName, deallocatorOf(Right));
  } else if (isCuda(Right)) {
    Edits.replace(M[I.Written],
                  deallocatorOf(Right) +
                      (Pointer.PointsToConst ? "((void *)" : "(") +
                      textAt(Pointer, ir::Precedence::Prefix) + ")");
  } else if (I.Within) {
    // The host's deallocators return nothing, so a check around the call goes
    // too.
    const ir::Statement &Whole = M[I.Within];
    const ir::Range &Own = M[I.Written].Where;
    const bool IsAlone =
        Whole.Where.Begin == Own.Begin && Whole.Where.End == Own.End + 1;
    const bool IsInMacro = Whole.IsWrapper && Whole.Where.End == Own.End + 2;
    const ir::Syntax &Bare = M.withoutCasts(Event.find(Role::Pointer)->Written);
    if (Right != Family::Malloc && !M.pointee(Bare.OfType))
      return {};
    if (IsAlone || IsInMacro)
      Edits.replace(Whole.Where,
                    Right == Family::Malloc
                        ? "free(" + Pointer.Text + ");"
                        : (deallocatorOf(Right) + " " +
                           textAt(Bare, ir::Precedence::Prefix) + ";")
                              .str());
  }
  return Edits.take();
}

static void checkFree(Context &C, const Call &Event) {
  const ir::Module &M = C.M;
  const Operand &Pointer = *Event.find(Role::Pointer);
  const Family By = Event.row().Of;
  if (!Pointer.isPointer() || !Pointer.Written || By == Family::None ||
      Event.Where.In->IsOnDevice)
    return;
  const Object &Target = C.A[Pointer.Target];
  const auto FreesItRightly = [&](const Call &Other) {
    return Other.row().Does == api::Effect::Free &&
           Other.row().Of == Target.Of &&
           Other.find(Role::Pointer)->Target == Pointer.Target;
  };
  if (Target.Of != By && (isCuda(By) || isCuda(Target.Of)) &&
      (isQueried(C.A, Pointer.Target) ||
       hasAlternative(C.A, Event.Where, FreesItRightly)))
    return;
  const ir::Syntax &Written = M.withoutCasts(Pointer.Written);
  const std::string Text = quote(M[Pointer.Written].Text);
  const std::string Callee = Event.Api->Name.starts_with("operator")
                                 ? deallocatorOf(By).str()
                                 : Event.Api->Name.str();
  const auto Complain = [&](const llvm::Twine &Problem,
                            const llvm::Twine &Advice) {
    Report R = C.report(M[Pointer.Written].Where,
                        Problem + "; " + outcomeOf(By) + "; " + Advice);
    R.noteCalls(Event.Where)
        .noteOrigin(Pointer.Held.isPointer() ? Pointer.Held : Pointer,
                    Event.Where);
    return R;
  };

  const bool IsAddressOfPointer =
      Written.Is == Shape::AddressOf && Pointer.slot() &&
      M.is(M[Pointer.slot()].OfType, ir::Type::Kind::Pointer) &&
      (Target.Is == Object::Kind::Variable ||
       C.A.spaceOf(Pointer.Held) > api::Space::Pageable);
  if (isCuda(By) && IsAddressOfPointer) {
    const ir::Syntax &Inner = M[Written.Operands[0]];
    FixBuilder Edits(M);
    Edits.replace(M[Pointer.Written], Inner.Text);
    const bool IsRight =
        !Pointer.Held.isPointer() ||
        llvm::is_contained({Family::None, By}, C.A[Pointer.Held.Target].Of);
    Complain(Callee + " is given " + Text + ", the address of the pointer",
             "pass " + quote(Inner.Text))
        .fix(Inner.IsEditable && IsRight ? Edits.take() : Fix());
  } else if (isCuda(By) && (Target.Is == Object::Kind::Variable ||
                            Target.Of == Family::Container)) {
    Complain(Callee + " is given " + Text + ", which " +
                 (Target.Of == Family::Container
                      ? "a container owns"
                      : "is a variable's own storage"),
             "remove the call");
  } else if (Target.Of != Family::None && Target.Of != Family::Container &&
             Target.Of != By && (isCuda(By) || isCuda(Target.Of))) {
    const bool IsDriver =
        Target.Origin && Target.Origin->row().has(api::Trait::IntegerAddresses);
    Complain(Callee + " cannot release " + Text + ", which is " +
                 describe(Target.In),
             "use " + deallocatorOf(Target.Of, IsDriver))
        .fix(IsDriver ? Fix() : useDeallocator(C, Event, Target.Of));
  } else if (isCuda(Target.Of) && Target.Is == Object::Kind::Allocation &&
             Pointer.Number->Value->isPositive() &&
             Pointer.Number->Value->constantPart() > 0) {
    Complain(Callee + " is given " + Text + ", which points inside its buffer",
             "free the address that the allocation returned");
  }
}

static void checkOwner(Context &C, const Call &Event) {
  const Operand &Pointer = *Event.find(Role::Pointer);
  const Family Of = Pointer.isPointer() ? C.A[Pointer.Target].Of : Family::None;
  const bool IsReleased = llvm::any_of(C.A.Seen.Calls, [&](const Call &Other) {
    return Other.row().Does == api::Effect::Release &&
           Other.Operands[0].Held.Target == Pointer.Target;
  });
  if (Of == Family::None || Of == Family::Container || Of == Event.Deletes ||
      IsReleased || !(isCuda(Of) || isCuda(Event.Deletes)))
    return;
  C.report(C.M[Pointer.Written].Where,
           "the smart pointer will call " + deallocatorOf(Event.Deletes) +
               " on " + quote(C.M[Pointer.Written].Text) + ", which is " +
               describe(C.A.spaceOf(Pointer)) + "; " +
               outcomeOf(Event.Deletes) + "; give it a deleter that calls " +
               deallocatorOf(Of))
      .noteCalls(Event.Where)
      .noteOrigin(Pointer, Event.Where);
}

void checkMismatchedFree(Context &C) {
  for (const Call &Event : C.certainCalls()) {
    if (Event.row().Does == api::Effect::Free)
      checkFree(C, Event);
    else if (Event.Deletes != Family::None)
      checkOwner(C, Event);
  }
}

} // namespace cudalint::checks
