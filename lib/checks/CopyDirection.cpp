//===- CopyDirection.cpp - cuda-copy-direction ----------------------------===//
//
// A copy's kind contradicts its pointers, or its arguments are misplaced.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/Mistakes.h"
#include "checks/Registry.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using api::Role;
using api::Space;

/// Whether the side is on the device; unset if either kind suits it.
static std::optional<bool> isOnDevice(const Analysis &A, const Call &Event,
                                      Role Side) {
  const Operand *Buffer = Event.find(Side);
  if (!Buffer)
    return Event.find(Role::Symbol) ? std::optional(true) : std::nullopt;
  // Mapped memory has an address on the device too.
  const Space In = Buffer->IsRegistered ? Space::Unknown : A.spaceOf(*Buffer);
  if (In == Space::Pageable || In == Space::Pinned || In == Space::Device)
    return In == Space::Device;
  return std::nullopt;
}

static bool contradicts(const Analysis &A, const Call &Event, Role Side) {
  const std::optional<bool> Claimed = claimsDevice(Event, Side);
  const std::optional<bool> Actual = isOnDevice(A, Event, Side);
  return Claimed && Actual && *Claimed != *Actual;
}

static bool checkPlaces(Context &C, const Call &Event) {
  const ir::Module &M = C.M;
  if (const Operand *Offset = Event.find(Role::Offset);
      Offset && Offset->isInteger() && isKind(M, *Offset->Number)) {
    FixBuilder Edits(M);
    Edits.surround(M[Offset->Written], "0, ", "");
    if (Event.find(Role::Kind)->Written)
      Edits.spoil();
    C.report(M[Offset->Written].Where,
             quote(M[Offset->Written].Text) +
                 " stands in the place of the offset, so " + Event.Api->Name +
                 " takes it for a number of bytes; the data is shifted, or the "
                 "call fails; put an offset of 0 first")
        .fix(Edits.take());
    return true;
  }
  bool Found = false;
  for (const Operand &Buffer : Event.Operands) {
    if ((Buffer.Bound->Is != Role::Source &&
         Buffer.Bound->Is != Role::Destination) ||
        !isAddressOfPointer(C.A, Event, Buffer))
      continue;
    const ir::Syntax &Pointer = M[M.withoutCasts(Buffer.Written).Operands[0]];
    FixBuilder Edits(M);
    Edits.replace(M[Buffer.Written], Pointer.Text);
    C.report(M[Buffer.Written].Where,
             quote(M[Buffer.Written].Text) +
                 " is the address of the pointer, not of its data; " +
                 Event.Api->Name +
                 (claimsDevice(Event, Buffer.Bound->Is) == true
                      ? " fails with cudaErrorInvalidValue"
                      : " runs over the variables beside it") +
                 "; pass " + quote(Pointer.Text))
        .fix(Pointer.IsEditable ? Edits.take() : Fix())
        .noteCalls(Event.Where);
    Found = true;
  }
  return Found;
}

/// A kind that is wrong for one side is no guide to the other.
static bool isPartlyUnknown(const Analysis &A, const Call &Event) {
  return llvm::any_of(std::array{Role::Source, Role::Destination},
                      [&](Role Side) {
                        const Operand *Buffer = Event.find(Side);
                        return Buffer && !Buffer->isNull() &&
                               A.spaceOf(*Buffer) == Space::Unknown;
                      });
}

static Fix setKind(Context &C, const Call &Event) {
  const ir::Module &M = C.M;
  const auto Side = [&](Role Is) {
    return isOnDevice(C.A, Event, Is).value_or(claimsDevice(Event, Is) == true)
               ? "Device"
               : "Host";
  };
  const std::string From = Side(Role::Source);
  const std::string To = Side(Role::Destination);
  const Operand *Kind = Event.find(Role::Kind);
  FixBuilder Edits(M);

  // The driver's functions differ in their parameters' types too.
  if (!Kind)
    return {};
  const Id<ir::Syntax> Written =
      Kind->Bound->Member ? Kind->Number->Written : Kind->Written;
  if (!Written || !llvm::StringRef(M[Written].Text).starts_with("cudaMemcpy"))
    return {};
  // Other callers of the same function may need the kind as it is.
  if (llvm::any_of(C.A.Seen.Calls, [&](const Call &Other) {
        return Other.Where.At == Event.Where.At &&
               !contradicts(C.A, Other, Role::Source) &&
               !contradicts(C.A, Other, Role::Destination) &&
               (isOnDevice(C.A, Other, Role::Source) &&
                isOnDevice(C.A, Other, Role::Destination));
      }))
    return {};
  Edits.replace(M[Written], isPartlyUnknown(C.A, Event)
                                ? "cudaMemcpyDefault"
                                : "cudaMemcpy" + From + "To" + To);
  return Edits.take();
}

static Fix swapBuffers(const ir::Module &M, const Operand &To,
                       const Operand &From) {
  FixBuilder Edits(M);
  Edits.replace(M[To.Written], M[From.Written].Text);
  Edits.replace(M[From.Written], M[To.Written].Text);
  return Edits.take();
}

static void checkKind(Context &C, const Call &Event) {
  const ir::Module &M = C.M;
  const bool IsToWrong = contradicts(C.A, Event, Role::Destination);
  const bool IsFromWrong = contradicts(C.A, Event, Role::Source);
  if (!IsToWrong && !IsFromWrong)
    return;
  for (const Role Side : {Role::Destination, Role::Source})
    if (contradicts(C.A, Event, Side) && Event.find(Side) &&
        isUsedEitherWay(C.A, Event.Where, Event.find(Side)->Target))
      return;
  const Operand *To = Event.find(Role::Destination);
  const Operand *From = Event.find(Role::Source);
  const auto Fails = [&](bool IsWrong, const Operand *Buffer) {
    return IsWrong && (!Buffer || C.A.spaceOf(*Buffer) == Space::Pageable);
  };
  const bool BlamesSource =
      !IsToWrong || (Fails(IsFromWrong, From) && !Fails(true, To));
  const Operand &Blamed =
      *((BlamesSource ? From : To) ? (BlamesSource ? From : To)
                                   : Event.find(Role::Symbol));
  const Operand *Kind = Event.find(Role::Kind);
  const bool HasKind = Kind && Kind->Written && !Kind->Bound->Member;
  const Role Side = BlamesSource ? Role::Source : Role::Destination;
  Report R = C.report(
      M[HasKind ? Kind->Written : Event.Where.At->Written].Where,
      (HasKind ? quote(M[Kind->Written].Text) : Event.Api->Name.str()) +
          " says that the " + (BlamesSource ? "source" : "destination") +
          " is on the " +
          (claimsDevice(Event, Side) == true ? "device" : "host") + ", but " +
          (Blamed.Bound->Member ? "it" : quote(M[Blamed.Written].Text)) +
          " is " + describe(C.A.spaceOf(Blamed)) +
          (Fails(IsToWrong, To) || Fails(IsFromWrong, From)
               ? "; the call fails"
               : "; the result is undefined") +
          (IsToWrong && IsFromWrong && To && From
               ? "; correct the direction, or swap the buffers"
               : "; correct the direction"));
  R.noteCalls(Event.Where).noteOrigin(Blamed, Event.Where);

  // Data that is copied onto a pointer lacks an `&`, whatever the kind.
  if (To && From && M.is(To->Pointee, ir::Type::Kind::Pointer) &&
      M.sizeOf(From->Pointee) > 1 &&
      !M.is(elementOf(C.A, *From), ir::Type::Kind::Pointer))
    return;
  const bool CanSwap =
      ((IsToWrong && IsFromWrong) || isPartlyUnknown(C.A, Event)) && To &&
      From && HasKind && !Event.find(Role::Width) &&
      claimsDevice(Event, Role::Source) !=
          claimsDevice(Event, Role::Destination) &&
      !M[From->Written].PointsToConst;
  if (!CanSwap) {
    R.fix(setKind(C, Event));
    return;
  }
  // Data is likely to go to where there is none yet, or come from where there
  // is.
  const bool IsFromDevice = claimsDevice(Event, Role::Source) == false;
  const Operand &Device = IsFromDevice ? *From : *To;
  if (C.A.spaceOf(Device) == Space::Device &&
      Device.IsUntouched == IsFromDevice)
    R.note(M[To->Written].Where, "the destination comes first",
           swapBuffers(M, *To, *From));
  else if (Fix Edits = setKind(C, Event); !Edits.empty())
    R.note(M[Kind->Written].Where, "this direction matches the buffers",
           std::move(Edits));
}

void checkCopyDirection(Context &C) {
  for (const Call &Event : C.certainCalls()) {
    const api::Effect Does = Event.row().Does;
    if (!Event.row().has(api::Trait::Cuda) ||
        (Does != api::Effect::Copy && Does != api::Effect::Set) ||
        checkPlaces(C, Event))
      continue;
    const Operand *Symbol = Event.find(Role::Symbol);
    if (Does == api::Effect::Copy &&
        (!Symbol || C.A.spaceOf(*Symbol) == Space::Symbol))
      checkKind(C, Event);
  }
}

} // namespace cudalint::checks
