//===- UseAfterFree.cpp - cuda-use-after-free -----------------------------===//
//
// CUDA memory is used, or freed again, after it was freed.
//
//===----------------------------------------------------------------------===//

#include "checks/Registry.h"

namespace cudalint::checks {

using namespace analysis;
using api::Effect;

static bool isFreedCudaMemory(const Analysis &A, const Snapshot &Pointer) {
  return Pointer.Freed && (A.spaceOf(Pointer) > api::Space::Pageable ||
                           Pointer.Freed->row().has(api::Trait::Cuda));
}

static bool isInDestructor(Site Where) {
  for (; Where; Where = Where.In->Caller)
    if (llvm::StringRef(Where.In->Function->Name).ends_with("(destructor)"))
      return true;
  return false;
}

static void report(Context &C, Site Where, Id<ir::Syntax> Written,
                   const Snapshot &Pointer, const llvm::Twine &Problem,
                   const Access *Inner = nullptr) {
  const Call &Freed = *Pointer.Freed;
  const bool IsReset = Freed.row().Does == Effect::Reset;
  const bool ByOwner =
      isInDestructor(Freed.Where) || Freed.row().Does == Effect::Destroy;
  Report R = C.report(
      C.M[Written].Where,
      Problem + "; " +
          (IsReset ? "reset the device after the last use"
           : ByOwner
               ? "keep its owner alive, and do not copy an owner that frees"
               : "free it once, after the last use"));
  R.noteCalls(Where);
  if (Inner && Inner->Where.In->IsOnDevice)
    R.note(C.M[Inner->Written].Where, "the kernel uses it here");
  if (Freed.Where.At->Written)
    R.note(C.M[Freed.Where.At->Written].Where,
           IsReset ? Freed.Api->Name + " frees all the device's memory here"
           : Freed.row().Does == Effect::Destroy
               ? llvm::Twine("it is freed when this owner is destroyed")
           : Freed.Where.At == Where.At
               ? llvm::Twine("it was freed here before")
               : llvm::Twine("it is freed here"));
  R.noteCalls(Freed.Where, Where).noteOrigin(Pointer, Where);
}

void checkUseAfterFree(Context &C) {
  const ir::Module &M = C.M;
  for (const Access &Event : C.A.Seen.Accesses) {
    // The host cannot use device memory even while it is live.
    if (!isFreedCudaMemory(C.A, Event.Pointer) ||
        (!Event.IsOnDevice && C.A.spaceOf(Event.Pointer) == api::Space::Device))
      continue;
    const Handover Given = handoverOf(C.A, Event);
    report(C, Given.Where, Given.Written, Event.Pointer,
           (Given.IsDirect
                ? quote(M[Given.Written].Text) +
                      " is used after its memory was freed"
                : "the kernel's arguments lead to memory that was freed") +
               ", so it may crash or hold other data",
           &Event);
  }
  for (const Launch &Event : C.A.Seen.Launches)
    for (const auto &[Position, Pointer] : llvm::enumerate(Event.Arguments))
      if (const Id<ir::Syntax> Written =
              M[Event.Where.At->Site]
                  .Arguments[ir::FirstKernelArgument + Position]
                  .Written;
          !Event.IsComplete && !Event.IsGuessed && Written &&
          isFreedCudaMemory(C.A, Pointer))
        report(C, Event.Where, Written, Pointer,
               quote(M[Written].Text) + " is used after its memory was freed, "
                                        "so it may crash or hold other data");
  for (const Call &Event : C.certainCalls()) {
    const Effect Does = Event.row().Does;
    for (const Operand &Given : Event.Operands) {
      if (!Given.Written)
        continue;
      const std::string Text = quote(M[Given.Written].Text);
      if (Does == Effect::Destroy && isFreedCudaMemory(C.A, Given.Held) &&
          (!Event.row().has(api::Trait::Owns) ||
           C.A[Given.Held.Target].IsOwned))
        report(C, Event.Where, Given.Written, Given.Held,
               "the destructor of " + Text +
                   " frees memory that was already freed, which fails");
      else if (Event.row().has(api::Trait::OnHost) ||
               !isFreedCudaMemory(C.A, Given) ||
               Given.Bound->Is == api::Role::Out)
        continue;
      else if (Does == Effect::Free)
        report(C, Event.Where, Given.Written, Given,
               Text + " is freed a second time; the call fails, or frees a "
                      "newer buffer at the same address");
      else if (Does == Effect::Copy || Does == Effect::Set)
        report(C, Event.Where, Given.Written, Given,
               Text + " is used after its memory was freed; " +
                   Event.Api->Name + " fails, or hits a newer buffer");
    }
  }
}

} // namespace cudalint::checks
