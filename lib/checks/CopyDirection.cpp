//===- CopyDirection.cpp - cuda-copy-direction ----------------------------===//
//
// A copy's kind contradicts its pointers, or its arguments are misplaced.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/Blame.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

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

/// A kind that is wrong for one side is no guide to the other.
static bool isPartlyUnknown(const Analysis &A, const Call &Event) {
  return llvm::any_of(std::array{Role::Source, Role::Destination},
                      [&](Role Side) {
                        const Operand *Buffer = Event.find(Side);
                        return Buffer && !Buffer->isNull() &&
                               A.spaceOf(*Buffer) == Space::Unknown;
                      });
}

namespace {
struct WrongKind {
  /// The side that the message is about.
  Role Side;
  bool AreBothWrong;
  /// Whether the runtime refuses the call; otherwise its result is undefined.
  bool Fails;
};
} // namespace

static std::optional<WrongKind> findWrongKind(const Analysis &A,
                                              const Call &Event) {
  const Operand *Symbol = Event.find(Role::Symbol);
  if (Event.row().Does != api::Effect::Copy ||
      (Symbol && A.spaceOf(*Symbol) != Space::Symbol))
    return std::nullopt;
  std::optional<WrongKind> Found;
  for (const Role Side : {Role::Destination, Role::Source}) {
    if (!contradicts(A, Event, Side))
      continue;
    const Operand *Buffer = Event.find(Side);
    if (Buffer && isUsedEitherWay(A, Event.Where, Buffer->Target))
      return std::nullopt;
    const bool Fails = !Buffer || A.spaceOf(*Buffer) == Space::Pageable;
    if (!Found)
      Found = {Side, /*AreBothWrong=*/false, Fails};
    else
      Found = {Fails && !Found->Fails ? Side : Found->Side,
               /*AreBothWrong=*/true, Fails || Found->Fails};
  }
  return Found;
}

/// The kind, if it is an argument of its own.
static const Operand *writtenKind(const Call &Event) {
  const Operand *Kind = Event.find(Role::Kind);
  return Kind && Kind->Written && !Kind->Bound->Member ? Kind : nullptr;
}

static Fix setKind(const Context &C, const Call &Event) {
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

static void offerFix(const Context &C, const Call &Event,
                     const WrongKind &Found, Report &R) {
  const ir::Module &M = C.M;
  const Operand *To = Event.find(Role::Destination);
  const Operand *From = Event.find(Role::Source);
  // Data that is copied onto a pointer lacks an `&`, whatever the kind.
  if (To && From && M.is(To->Pointee, ir::Type::Kind::Pointer) &&
      M.sizeOf(From->Pointee) > 1 &&
      !M.is(elementOf(C.A, *From), ir::Type::Kind::Pointer))
    return;
  const bool CanSwap = (Found.AreBothWrong || isPartlyUnknown(C.A, Event)) &&
                       To && From && writtenKind(Event) &&
                       !Event.find(Role::Width) &&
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
      Device.IsUntouched == IsFromDevice) {
    FixBuilder Edits(M);
    Edits.swap(M[To->Written], M[From->Written]);
    R.note(M[To->Written].Where, "the destination comes first", Edits.take());
  } else if (Fix Edits = setKind(C, Event); !Edits.empty()) {
    R.note(M[writtenKind(Event)->Written].Where,
           "this direction matches the buffers", std::move(Edits));
  }
}

static void reportKind(Context &C, const Call &Event, const WrongKind &Found) {
  const Operand &Blamed =
      *Event.find(Event.find(Found.Side) ? Found.Side : Role::Symbol);
  const Operand *Kind = writtenKind(Event);
  Report R = C.report(
      C.M[Kind ? Kind->Written : Event.Where.At->Written].Where,
      (Kind ? C.quoted(Kind->Written) : Event.Api->Name.str()) +
          " says that the " +
          (Found.Side == Role::Source ? "source" : "destination") +
          " is on the " +
          (claimsDevice(Event, Found.Side) == true ? "device" : "host") +
          ", but " + (Blamed.Bound->Member ? "it" : C.quoted(Blamed.Written)) +
          " is " + describe(C.A.spaceOf(Blamed)) +
          (Found.Fails ? "; the call fails" : "; the result is undefined") +
          (Found.AreBothWrong && !Event.find(Role::Symbol)
               ? "; swap the buffers, or correct the direction"
               : "; correct the direction"));
  R.noteCalls(Event.Where).noteOrigin(Blamed, Event.Where);
  offerFix(C, Event, Found, R);
}

static void reportKindAsOffset(Context &C, const Call &Event) {
  const ir::Syntax &Offset = C.M[Event.find(Role::Offset)->Written];
  FixBuilder Edits(C.M);
  if (!Event.find(Role::Kind)->Written)
    Edits.surround(Offset, "0, ", "");
  C.report(Offset.Where,
           quote(Offset.Text) + " stands in the place of the offset, so " +
               Event.Api->Name +
               " takes it for a number of bytes; the data is shifted, or the "
               "call fails; put an offset of 0 first")
      .fix(Edits.take());
}

static void reportAddress(Context &C, const Call &Event,
                          const Operand &Buffer) {
  const ir::Module &M = C.M;
  const ir::Syntax &Pointer = M[M.withoutCasts(Buffer.Written).Operands[0]];
  FixBuilder Edits(M);
  if (Pointer.IsEditable)
    Edits.replace(M[Buffer.Written], Pointer.Text);
  C.report(M[Buffer.Written].Where,
           C.quoted(Buffer.Written) +
               " is the address of the pointer, not of its data; " +
               Event.Api->Name +
               (claimsDevice(Event, Buffer.Bound->Is) == true
                    ? " fails with cudaErrorInvalidValue"
                    : " runs over the variables beside it") +
               "; pass " + quote(Pointer.Text))
      .fix(Edits.take())
      .noteCalls(Event.Where);
}

void checkCopyDirection(Context &C) {
  for (const Call &Event : C.certainCalls()) {
    if (!Event.row().isTransfer())
      continue;
    if (const Term *Offset = Event.number(Role::Offset);
        Offset && isKind(C.M, *Offset)) {
      reportKindAsOffset(C, Event);
      continue;
    }
    const auto Addresses =
        llvm::make_filter_range(Event.Operands, [&](const Operand &Each) {
          return (Each.Bound->Is == Role::Source ||
                  Each.Bound->Is == Role::Destination) &&
                 isAddressOfPointer(C.A, Event, Each);
        });
    for (const Operand &Buffer : Addresses)
      reportAddress(C, Event, Buffer);
    if (const auto Found =
            Addresses.empty() ? findWrongKind(C.A, Event) : std::nullopt)
      reportKind(C, Event, *Found);
  }
}

} // namespace cudalint::checks
