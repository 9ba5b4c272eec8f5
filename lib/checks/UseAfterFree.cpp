//===- UseAfterFree.cpp - cuda-use-after-free -----------------------------===//
//
// CUDA memory is used, or freed again, after it was freed.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"

namespace cudalint::checks {

using api::Effect;

namespace {
struct StaleUse {
  enum class Kind : uint8_t {
    Dereference,
    InKernelArguments,
    Transfer,
    Free,
    Destructor
  };

  Kind Is;
  Site Where;
  Id<ir::Syntax> Written;
  const Snapshot *Pointer;
  /// The library call that it is given to, if any.
  const Call *By = nullptr;
  /// The expression in a kernel that uses it, if one was seen.
  Id<ir::Syntax> InKernel = {};
};
using Kind = StaleUse::Kind;
} // namespace

static bool isFreedCudaMemory(const Analysis &A, const Snapshot &Pointer) {
  return Pointer.Freed && (A.isCudaMemory(Pointer) ||
                           Pointer.Freed->row().has(api::Trait::Cuda));
}

static std::optional<StaleUse> judge(const Analysis &A, const Access &Event) {
  // The host cannot use device memory even while it is live.
  if (!isFreedCudaMemory(A, Event.Pointer) ||
      (!Event.IsOnDevice && A.spaceOf(Event.Pointer) == api::Space::Device))
    return std::nullopt;
  const Handover Given = handoverOf(A, Event);
  return StaleUse{Given.IsDirect ? Kind::Dereference : Kind::InKernelArguments,
                  Given.Where,
                  Given.Written,
                  &Event.Pointer,
                  /*By=*/nullptr,
                  Event.During ? Event.Written : Id<ir::Syntax>()};
}

/// A kernel that was not seen in full is taken to use its arguments.
static std::optional<StaleUse> judge(const Analysis &A, const Launch &Event,
                                     size_t Position) {
  const Id<ir::Syntax> Written = Event.written(A.M, Position);
  if (Event.IsComplete || Event.IsGuessed || !Written ||
      !isFreedCudaMemory(A, Event.Arguments[Position]))
    return std::nullopt;
  return StaleUse{Kind::Dereference, Event.Where, Written,
                  &Event.Arguments[Position]};
}

static std::optional<StaleUse> judge(const Analysis &A, const Call &Event,
                                     const Operand &Given) {
  const api::Function &Row = Event.row();
  if (!Given.Written || Event.IsGuessed)
    return std::nullopt;
  if (Row.Does == Effect::Destroy && isFreedCudaMemory(A, Given.Held) &&
      (!Row.has(api::Trait::Owns) || A.placeOf(Given.Held.Target).IsOwned))
    return StaleUse{Kind::Destructor, Event.Where, Given.Written, &Given.Held};
  if ((Row.Does != Effect::Free && !Row.isTransfer()) ||
      !isFreedCudaMemory(A, Given))
    return std::nullopt;
  return StaleUse{Row.Does == Effect::Free ? Kind::Free : Kind::Transfer,
                  Event.Where, Given.Written, &Given, &Event};
}

static std::string problemOf(const Context &C, const StaleUse &Use) {
  const std::string Text = C.quoted(Use.Written);
  switch (Use.Is) {
  case Kind::Dereference:
    return Text + " is used after its memory was freed, so it may crash or "
                  "hold other data";
  case Kind::InKernelArguments:
    return "the kernel's arguments lead to memory that was freed, so it may "
           "crash or hold other data";
  case Kind::Transfer:
    return Text + " is used after its memory was freed; " +
           Use.By->Api->Name.str() + " fails, or hits a newer buffer";
  case Kind::Free:
    return Text + " is freed a second time; the call fails, or frees a newer "
                  "buffer at the same address";
  case Kind::Destructor:
    return "the destructor of " + Text +
           " frees memory that was already freed, which fails";
  }
  llvm_unreachable("covered switch");
}

static bool isInDestructor(Site Where) {
  for (; Where; Where = Where.In->Caller)
    if (llvm::StringRef(Where.In->Function->Name).ends_with("(destructor)"))
      return true;
  return false;
}

static void report(Context &C, const StaleUse &Use,
                   const models::Route &Via = {}) {
  const Call &Freed = *Use.Pointer->Freed;
  const bool IsReset = Freed.row().Does == Effect::Reset;
  const bool ByOwner =
      isInDestructor(Freed.Where) || Freed.row().Does == Effect::Destroy;
  Report R = C.report(
      C.M[Use.Written].Where,
      problemOf(C, Use) + "; " +
          (IsReset ? "reset the device after the last use"
           : Freed.row().Does == Effect::Resize
               ? "take the pointer again after resizing"
           : ByOwner && Use.Is != Kind::Dereference &&
                   Use.Is != Kind::InKernelArguments && Use.Is != Kind::Transfer
               ? "give the memory one owner; a copy of an owner frees it too"
           : ByOwner
               ? "use it only while its owner, and every copy of that, is alive"
               : "free it once, after the last use"));
  R.noteCalls(Use.Where);
  if (Use.InKernel)
    R.note(C.M[Use.InKernel].Where, "the kernel uses it here");
  if (Freed.Where.At->Written)
    R.note(
        C.M[Freed.Where.At->Written].Where,
        IsReset ? Freed.Api->Name + " frees all the device's memory here"
        : Freed.row().Does == Effect::Destroy
            ? llvm::Twine("it is freed when this owner is destroyed")
        : Freed.row().Does == Effect::Resize
            ? llvm::Twine(
                  "the vector moves to a larger block here, and frees the old")
        : Freed.Where.At == Use.Where.At
            ? llvm::Twine("it was freed here before")
            : llvm::Twine("it is freed here"));
  R.noteCalls(Freed.Where, Use.Where)
      .noteOrigin(*Use.Pointer, Use.Where)
      .noteRoute(Via);
}

static void report(Context &C, const models::LateFree &Event) {
  const ir::Variable &Owner = C.M[Event.Owner];
  const Id<ir::Syntax> Free =
      Event.Where ? Event.Where.At->Written : Id<ir::Syntax>();
  Report R = C.report(
      Free ? C.M[Free].Where : Owner.Where,
      "the destructor of " + quote(Owner.Name) +
          " frees CUDA memory after the runtime has shut down; that fails with "
          "cudaErrorCudartUnloading, and the program aborts as it ends; "
          "release the memory before 'main' returns");
  if (Free)
    R.noteCalls(Event.Where)
        .note(Owner.Where, quote(Owner.Name) +
                               " is constructed before the first CUDA call, "
                               "and so outlives the runtime");
  R.noteOrigin(Value::pointer(Event.Target, C.A.Make.literal(0)), Event.Where);
}

static void report(Context &C, const models::HandleMisuse &Event) {
  const Site Started = models::launchOf(Event.Where);
  C.report(C.M[Started.At->Written].Where,
           "the buffer behind the texture " + C.quoted(Event.Written) +
               " was freed, and a texture keeps no copy; the kernel fails or "
               "reads other data; free it after the last use")
      .noteCalls(Started)
      .note(C.M[Event.Written].Where, "the kernel uses it here")
      .note(C.M[Event.Ended->Where.At->Written].Where,
            "the buffer is freed here");
}

static void report(Context &C, const models::DanglingTensor &Event) {
  const Site Freed = Event.Freed->Where;
  C.report(C.M[Freed.At->Written].Where,
           "this frees the memory of a tensor that the function returns; " +
               Event.Made->Api->Name +
               " makes no copy, so the caller gets other data; return a clone, "
               "or give the tensor a deleter")
      .noteCalls(Freed)
      .note(C.M[Event.Made->Where.At->Written].Where,
            "the tensor is made here");
}

void checkUseAfterFree(Context &C) {
  for (const models::DanglingTensor &Event : C.A.Seen.DanglingTensors)
    if (Event.Freed->Where.At->Written && Event.Made->Where.At->Written)
      report(C, Event);
  for (const models::HandleMisuse &Event : C.A.Seen.HandleMisuses)
    if (Event.isOfFreedBuffer() && Event.Ended->Where.At->Written)
      report(C, Event);
  for (const models::LateFree &Event : C.A.Seen.LateFrees)
    report(C, Event);
  for (const Access &Event : C.accessesOnAnyPath())
    if (const auto Use = judge(C.A, Event))
      report(C, *Use, Event.Via);
  for (const Launch &Event : C.A.Seen.Launches)
    for (size_t Position = 0; Position != Event.Arguments.size(); ++Position)
      if (const auto Use = judge(C.A, Event, Position))
        report(C, *Use);
  for (const Call &Event : C.callsOnAnyPath())
    for (const Operand &Given : Event.Operands)
      if (const auto Use = judge(C.A, Event, Given))
        report(C, *Use, Event.Via);
}

} // namespace cudalint::checks
