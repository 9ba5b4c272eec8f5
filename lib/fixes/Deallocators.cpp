//===- Deallocators.cpp - Frees memory with the right call ----------------===//

#include "fixes/Deallocators.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::fixes {

using api::Family;
using api::Role;

llvm::StringRef deallocatorOf(Family Of, bool IsDriver) {
  switch (Of) {
  case Family::Cuda:
    return IsDriver ? "cuMemFree" : "cudaFree";
  case Family::CudaHost:
    return IsDriver ? "cuMemFreeHost" : "cudaFreeHost";
  case Family::Malloc:
    return "free";
  case Family::New:
    return "delete";
  case Family::NewArray:
    return "delete[]";
  case Family::Array:
    return IsDriver ? "cuArrayDestroy" : "cudaFreeArray";
  case Family::MipmappedArray:
    return IsDriver ? "cuMipmappedArrayDestroy" : "cudaFreeMipmappedArray";
  case Family::Texture:
    return IsDriver ? "cuTexObjectDestroy" : "cudaDestroyTextureObject";
  case Family::Surface:
    return IsDriver ? "cuSurfObjectDestroy" : "cudaDestroySurfaceObject";
  case Family::Stream:
    return IsDriver ? "cuStreamDestroy" : "cudaStreamDestroy";
  case Family::Event:
    return IsDriver ? "cuEventDestroy" : "cudaEventDestroy";
  case Family::Graph:
  case Family::Pool:
  case Family::Library:
  case Family::None:
  case Family::Container:
    break;
  }
  return "";
}

Fix useDeallocator(const Analysis &A, const Call &Event, Family Right) {
  const ir::Module &M = A.M;
  const ir::Instruction &I = *Event.Where.At;
  // Other callers of the same function may need the call as it is.
  const bool SuitsOthers = llvm::any_of(A.Seen.Calls, [&](const Call &Other) {
    const Operand *Pointer =
        Other.Where.At == &I ? Other.find(Role::Pointer) : nullptr;
    return Pointer && Pointer->isPointer() &&
           A.placeOf(Pointer->Target).Of != Family::None &&
           A.placeOf(Pointer->Target).Of != Right;
  });
  // Another call may free it already, or have to be undone first. Or it has a
  // second address, under which it lives on.
  const Id<Object> Target = Event.find(Role::Pointer)->Target;
  // A member that is read without a caller stands for whatever its writers
  // allocate.
  const Call *Origin = A[Target].Is == Object::Kind::Allocation
                           ? nullptr
                           : A.placeOf(Target).Origin;
  const auto IsSame = [&](const Value &Other) {
    const Call *Own =
        Other.isPointer() ? A.placeOf(Other.Target).Origin : nullptr;
    return Other.Target == Target ||
           (Origin && Own && Own->Where.At == Origin->Where.At);
  };
  const bool NeedsMore = llvm::any_of(A.Seen.Calls, [&](const Call &Other) {
    const api::Function &Row = Other.row();
    if (Row.Does == api::Effect::Identity && Other.find(Role::Out))
      return IsSame(Other.Operands.back()) &&
             Other.find(Role::Out)->slot() ==
                 M.withoutCasts(Event.find(Role::Pointer)->Written).Named;
    return (Row.Does == api::Effect::Register ||
            (Row.Does == api::Effect::Free && Row.Of == Right)) &&
           IsSame(Other.Operands.front());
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

} // namespace cudalint::fixes
