//===- UninitializedRead.cpp - cuda-uninitialized-read --------------------===//
//
// Memory is used before anything wrote it.
//
//===----------------------------------------------------------------------===//

#include "checks/Blame.h"
#include "checks/Threads.h"
#include "fixes/Spelling.h"

namespace cudalint::checks {

using models::UnsetRead;

/// Clears the buffer where it is allocated.
static Fix clearAtStart(const Context &C, const UnsetRead &Event,
                        Id<ir::Syntax> Buffer) {
  const Call &Origin = *C.A.placeOf(Event.Target).Origin;
  const std::string Size =
      fixes::spellArgument(C.A, Origin, api::Role::Bytes, Event.Where);
  if (Size.empty() || !Event.Where.At->Within ||
      C.M.withoutCasts(Buffer).Is != ir::Syntax::Shape::Name ||
      !Origin.Where.At->Within)
    return {};
  FixBuilder Edits(C.M);
  Edits.insertAfter(C.M[Origin.Where.At->Within],
                    "cudaMemset(" + C.M.withoutCasts(Buffer).Text + ", 0, " +
                        Size + ");");
  return Edits.take();
}

static void reportLaunch(Context &C, const UnsetRead &Event) {
  const Launch &Started =
      *llvm::find_if(C.A.Seen.Launches, [&](const Launch &Each) {
        return Each.Where.In == Event.Where.In &&
               Each.Where.At == Event.Where.At;
      });
  const Id<ir::Syntax> Buffer = Started.writtenFor(C.M, Event.Target);
  const std::string Name = Buffer ? C.quoted(Buffer) : "a buffer";
  const bool IsFlag = Event.Is == UnsetRead::Kind::Flag;
  Report R = C.report(
      C.M[Buffer ? Buffer : Event.Where.At->Written].Where,
      (IsFlag
           ? "the kernel sets " + Name +
                 " only for some data, and nothing has written it before"
           : "the kernel reads " + Name + " before anything has written it") +
          "; new memory holds leftover data, so the result is wrong; fill it "
          "with cudaMemcpy or cudaMemset first");
  R.noteCalls(Event.Where)
      .note(C.M[Event.Written].Where,
            IsFlag ? "the kernel sets it here" : "the kernel reads it here");
  R.noteOrigin(Value::pointer(Event.Target, nullptr), Event.Where);
  if (Fix Edits = Buffer && !IsFlag && Event.Is != UnsetRead::Kind::Read
                      ? clearAtStart(C, Event, Buffer)
                      : Fix();
      !Edits.empty())
    R.note(C.M[Event.Written].Where,
           "the kernel adds to it, so it is likely meant to start at zero",
           std::move(Edits));
}

/// The buffer of a descriptor is blamed where it is put in there.
static void reportLibrary(Context &C, const UnsetRead &Event) {
  Report R = C.report(
      C.M[Event.Written].Where,
      Event.Library->Api->Name + " reads " + C.quoted(Event.Written) +
          " before anything has written it; new memory holds leftover data, so "
          "the result is wrong; fill it with cudaMemcpy or cudaMemset first");
  if (Event.Where.At->Written &&
      llvm::none_of(Event.Library->Operands, [&](const Operand &Each) {
        return Each.Written == Event.Written;
      }))
    R.note(C.M[Event.Where.At->Written].Where,
           "it is read here, through its descriptor");
  R.noteCalls(Event.Where)
      .noteOrigin(Value::pointer(Event.Target, nullptr), Event.Where);
}

static void reportOnHost(Context &C, const UnsetRead &Event) {
  const bool IsCopy = Event.Where.At->Op == ir::Opcode::Call;
  Report R = C.report(
      C.M[Event.Written].Where,
      IsCopy ? C.quoted(Event.Written) +
                   " is copied to the host before anything has written it; the "
                   "host gets leftover data; let a kernel write it first"
             : "host code reads " + C.quoted(Event.Written) +
                   " before anything has written it; it gets leftover data; "
                   "copy the kernel's result there first");
  R.noteCalls(Event.Where)
      .noteOrigin(Value::pointer(Event.Target, nullptr), Event.Where);
}

/// Whether another check says why it has written too little.
static bool isBlamedAlready(const Context &C, const models::Filler &Last) {
  if (Last.By)
    return hasWrongSize(C, *Last.By) || hasWrongItemSize(C.A, *Last.By);
  return llvm::any_of(C.A.Witnessed.Replays, [&](const Replay &Run) {
    return Run.Shape->Of->Where.At == Last.Where.At &&
           (!Run.Found.Missteps.empty() ||
            (Run.Found.Uncovered && isMeantToCover(Run)));
  });
}

static void reportGap(Context &C, const UnsetRead &Event) {
  const models::Filler &Last = Event.Skipped->Last;
  if (!Last.Where.At->Written || isBlamedAlready(C, Last))
    return;
  const Launch *Reader = Event.Skipped->Reader;
  const Id<ir::Syntax> Buffer =
      Reader ? Reader->writtenFor(C.M, Event.Target) : Event.Written;
  const std::string Place = "byte " + std::to_string(Event.Skipped->Offset);
  Report R = C.report(
      C.M[Buffer ? Buffer : Event.Where.At->Written].Where,
      (Reader ? "the kernel reads " + Place + " of " +
                    (Buffer ? C.quoted(Buffer) : "a buffer")
              : "host code reads " + C.quoted(Buffer) + " at " + Place +
                    " of its buffer") +
          ", a part that nothing has written; it holds leftover data, so the "
          "result is wrong; write that part too, or fill the buffer first");
  R.noteCalls(Event.Where);
  if (Reader)
    R.note(C.M[Event.Written].Where, "the kernel reads it here");
  R.note(C.M[Last.Where.At->Written].Where, "this writes only other parts");
  R.noteOrigin(Value::pointer(Event.Target, nullptr), Event.Where);
}

static void report(Context &C, const UnsetRead &Event) {
  if (Event.Skipped)
    reportGap(C, Event);
  else if (Event.Where.At->Op == ir::Opcode::Launch)
    reportLaunch(C, Event);
  else if (Event.Library)
    reportLibrary(C, Event);
  else
    reportOnHost(C, Event);
}

static void reportShared(Context &C, const Replay &Run,
                         const device::Deed &Read) {
  Report R =
      C.report(C.M[Read.Written].Where,
               nameThread(Run, Read.By) + " reads " +
                   quote(llvm::StringRef(C.M[Read.Written].Text).ltrim('&')) +
                   " before any thread has written it; shared memory starts "
                   "with leftover data, so the result is wrong; set it first");
  noteLaunch(R, C.M, Run,
             describeInputs(C.M, Run) + "a block of this launch has " +
                 llvm::Twine(device::volumeOf(Run.Launch.Block)) + " threads");
}

void checkUninitializedRead(Context &C) {
  // One fill mends all the reads of a buffer.
  llvm::DenseSet<const Call *> Reported;
  for (const UnsetRead &Event : C.A.Witnessed.UnsetReads)
    if (Event.SeenAt && Event.Written && !isInBrokenCode(Event.Where) &&
        Reported.insert(C.A.placeOf(Event.Target).Origin).second)
      report(C, Event);
  for (const Replay &Run : C.A.Witnessed.Replays)
    for (const device::Deed &Read : Run.Found.UnsetReads)
      if (isShared(Run.Launch, Read) && Run.Found.Missteps.empty() &&
          Run.Found.Divergences.empty())
        reportShared(C, Run, Read);
}

} // namespace cudalint::checks
