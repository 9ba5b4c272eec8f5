//===- InvalidHandle.cpp - cuda-invalid-handle ----------------------------===//
//
// A handle is used before it is created, after it is destroyed, or as an
// address.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"

namespace cudalint::checks {

using models::HandleMisuse;
using Kind = HandleMisuse::Kind;

static bool isReset(const HandleMisuse &Event) {
  return Event.Ended && Event.Ended->row().Does == api::Effect::Reset;
}

static std::string messageFor(const Context &C, const HandleMisuse &Event,
                              Site Use) {
  const ir::Module &M = C.M;
  const std::string Subject =
      ("the " + describe(Event.Of) + " " + C.quoted(Event.Written)).str();
  llvm::StringRef Callee =
      Use.At->Op == ir::Opcode::Launch
          ? "the kernel"
          : llvm::StringRef(M[M[Use.At->Site].Callee].Name);
  const std::string Outcome =
      "; " + api::publicName(Callee).str() + " fails or crashes; ";
  switch (Event.Is) {
  case Kind::Uninitialized:
    return Subject + " is uninitialized, since it was never created" + Outcome +
           "create it first";
  case Kind::Null:
    return Subject + " is null, since it was never created" + Outcome +
           "create it first";
  case Kind::Destroyed:
    return isReset(Event) ? Subject + " did not survive the device's reset" +
                                Outcome + "create it again after the reset"
                          : Subject + " was already destroyed" + Outcome +
                                "destroy it once, after its last use";
  case Kind::Unbacked:
    return "the memory behind " + Subject +
           " was freed; the kernel fails or reads other data; free it after "
           "the last use";
  case Kind::NoAddress:
    return Subject + " is used as an address, but it is a handle" + Outcome +
           (Use.At->Op == ir::Opcode::Launch
                ? "read it through a texture or a surface"
                : "use cudaMemcpy2DToArray or cudaMemcpy2DFromArray");
  }
  llvm_unreachable("covered switch");
}

static void report(Context &C, const HandleMisuse &Event) {
  const ir::Module &M = C.M;
  const Site Use = models::launchOf(Event.Where);
  const bool IsInKernel = Use.At != Event.Where.At;
  const Id<ir::Syntax> Place = IsInKernel ? Use.At->Written : Event.Written;
  if (!Place || !Use.At->Site)
    return;
  Report R = C.report(M[Place].Where, messageFor(C, Event, Use));
  R.noteCalls(Use);
  if (IsInKernel)
    R.note(M[Event.Written].Where, "the kernel uses it here");
  if (Event.Ended && Event.Ended->Where.At->Written)
    R.note(M[Event.Ended->Where.At->Written].Where,
           isReset(Event)                    ? "the device is reset here"
           : Event.Is == Kind::Unbacked      ? "the memory is freed here"
           : Event.Ended->Where.At == Use.At ? "it was destroyed here before"
                                             : "it is destroyed here")
        .noteCalls(Event.Ended->Where, Use);
  if (Event.Created && Event.Created->Where.At->Written)
    R.note(M[Event.Created->Where.At->Written].Where, "it is created here");
  else if (const Id<ir::Variable> Named = M.withoutCasts(Event.Written).Named;
           Named && !Event.Ended)
    R.note(M[Named].Where, quote(M[Named].Name) + " is declared here");
}

void checkInvalidHandle(Context &C) {
  // One handle draws one warning, at its first use.
  llvm::DenseSet<std::pair<const Call *, Id<ir::Variable>>> Reported;
  for (const HandleMisuse &Each : C.A.Seen.HandleMisuses) {
    const Id<ir::Variable> Named = C.M.withoutCasts(Each.Written).Named;
    const Call *Cause =
        Each.Ended && !isReset(Each) ? Each.Ended : Each.Created;
    if (!Each.isOfFreedBuffer() && !isInBrokenCode(Each.Where) &&
        ((!Cause && !Named) ||
         Reported.insert({Cause, Cause ? Id<ir::Variable>() : Named}).second))
      report(C, Each);
  }
}

} // namespace cudalint::checks
