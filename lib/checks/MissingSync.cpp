//===- MissingSync.cpp - cuda-missing-sync --------------------------------===//
//
// The host touches memory while device work that uses it is in flight.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"
#include "fixes/Waits.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

/// Whether the work certainly covers the byte at \p Offset. The host and the
/// device often share one buffer, each with a part of its own.
static bool covers(const Work::Use &Use, const Snapshot &Pointer, Terms &Make) {
  const Term &Offset = *Pointer.Number;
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
            (Pointer.Extent && Pointer.Extent->Value == Use.End->Value));
  return Ahead->withoutConstant().isPositive() && Left->asConstant() > 0;
}

/// By object, the first call that registers it. Snapshot::IsRegistered is also
/// set where an unknown callee may have done that.
using Registrations = llvm::DenseMap<Id<Object>, const Call *>;

static Registrations findRegistrations(const Analysis &A) {
  Registrations Found;
  for (const Call &Each : A.Seen.Calls)
    if (Each.row().Does == api::Effect::Register)
      if (const Id<Object> Target = Each.find(api::Role::Destination)->Target)
        Found.try_emplace(Target, &Each);
  return Found;
}

static const Work *conflictOf(const Analysis &A, const Access &Event,
                              bool IsRegistered) {
  // A volatile or atomic access is meant to meet the running kernel.
  const bool IsPlain =
      Event.Through || (!Event.Where.At->Site && !Event.Where.At->IsVolatile);
  const api::Space In = A.spaceOf(Event.Pointer);
  if (!IsPlain || Event.IsOnDevice || Event.Pointer.Freed ||
      (In != api::Space::Managed && In != api::Space::Pinned &&
       !(In == api::Space::Pageable && IsRegistered)) ||
      A[Event.Pointer.Target].Is == Object::Kind::Summary)
    return nullptr;
  for (const models::PendingWork &Each : llvm::reverse(Event.Pending))
    if (Each.IsCertain &&
        llvm::any_of(Each.Enqueued->Uses, [&](const Work::Use &Use) {
          return Use.Target == Event.Pointer.Target &&
                 (Use.Writes || Event.Writes) &&
                 covers(Use, Event.Pointer, A.Make);
        }))
      return Each.Enqueued;
  return nullptr;
}

static std::string waitFor(const ir::Module &M, const Work &Running) {
  const bool IsDriver =
      Running.By && Running.By->row().has(api::Trait::IntegerAddresses);
  if (!Running.StreamWritten || Running.Stream.isNull())
    return IsDriver ? "cuCtxSynchronize" : "cudaDeviceSynchronize";
  return (IsDriver ? "cuStreamSynchronize on " : "cudaStreamSynchronize on ") +
         quote(M[Running.StreamWritten].Text);
}

static void report(Context &C, const Access &Event, const Work &Running,
                   const Call *Registered) {
  const ir::Module &M = C.M;
  const bool WorkWrites = llvm::any_of(Running.Uses, [&](const Work::Use &Use) {
    return Use.Target == Event.Pointer.Target && Use.Writes;
  });
  FixBuilder Edits(M);
  fixes::synchronizeAfter(C.A, Running, Event, Edits);
  Report R =
      C.report(M[Event.Written].Where,
               "host code " + llvm::Twine(Event.Writes ? "writes " : "reads ") +
                   C.quoted(Event.Written) + " while " +
                   (Running.By ? Running.By->Api->Name : "a kernel") +
                   " may still be " + (WorkWrites ? "writing" : "reading") +
                   " that memory; the result depends on timing; call " +
                   waitFor(M, Running) + " first");
  R.fix(Edits.take())
      .noteCalls(Event.Where)
      .note(M[Running.Where.At->Written].Where,
            "the work starts here, and nothing waits for it")
      .noteCalls(Running.Where, Event.Where);
  if (Registered)
    R.note(M[Registered->Where.At->Written].Where,
           "the memory is registered here");
  else
    R.noteOrigin(Event.Pointer, Event.Where);
}

/// Whether the program sets the variable that makes every launch wait.
static bool blocksOnLaunches(const Analysis &A) {
  return llvm::any_of(A.Seen.Calls, [&](const Call &Each) {
    if (Each.row().Does != api::Effect::SetEnvironment)
      return false;
    std::string Setting;
    for (const Operand &Part : Each.Operands)
      if (Part.isPointer() && A[Part.Target].Text)
        Setting += A.M.Strings[A[Part.Target].Text];
    return llvm::StringRef(Setting).starts_with("CUDA_LAUNCH_BLOCKING") &&
           Setting.back() != '0';
  });
}

void checkMissingSync(Context &C) {
  const bool LaunchesBlock = blocksOnLaunches(C.A);
  // One wait mends all the accesses that follow it.
  llvm::DenseSet<const ir::Instruction *> Reported;
  const Registrations Pinned = findRegistrations(C.A);
  for (const Access &Event : C.A.Seen.Accesses) {
    const Call *Registered = Event.Pointer.IsRegistered
                                 ? Pinned.lookup(Event.Pointer.Target)
                                 : nullptr;
    if (const Work *Running = conflictOf(C.A, Event, Registered);
        Running && (Running->By || !LaunchesBlock) &&
        !isInBrokenCode(Event.Where) && !isInBrokenCode(Running->Where) &&
        Reported.insert(Running->Where.At).second)
      report(C, Event, *Running, Registered);
  }
}

} // namespace cudalint::checks
