//===- Accesses.cpp - Reads and writes through pointers -------------------===//

#include "models/Accesses.h"
#include "models/Guesses.h"
#include "models/LibraryCalls.h"
#include "models/Routes.h"
#include "models/Streams.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace cudalint::models {

using api::Effect;
using api::Role;
using api::Space;
using api::Trait;
using ir::Opcode;

Accesses::Accesses(World &W, const Spaces &Places, const Heap &Buffers,
                   const Launches &Kernels)
    : CudaModel(W, {Opcode::Offset, Opcode::Load, Opcode::Store, Opcode::Copy,
                    Opcode::Zero, Opcode::Become}),
      Places(Places), Buffers(Buffers), Kernels(Kernels) {}

bool Accesses::couldBeMistake(const Access &Event, const Paths &P) const {
  const Space In = Places.spaceOf(Event.Pointer);
  const bool IsForeign =
      In == Space::Symbol ||
      In == (Event.IsOnDevice ? Space::Pageable : Space::Device);
  const bool MayRace = !Event.IsOnDevice && !pendingWork(P.front()).empty() &&
                       (In == Space::Managed || In == Space::Pinned ||
                        Event.Pointer.IsRegistered);
  if ((!IsForeign && !MayRace && !Event.Pointer.Freed) ||
      Kernels.isKernelsOwn(Event.Pointer.Target) || isGuessing(P))
    return false;
  for (const Frame *F = E.Current; F; F = F->Caller.In)
    if (F->Function->Offloads)
      return false;
  return true;
}

/// The work of all the paths. It is certain only if it is so on each.
static llvm::SmallVector<PendingWork, 0> agreedWork(const Paths &P) {
  llvm::SmallVector<PendingWork, 0> Agreed;
  for (const State &S : P) {
    for (const PendingWork &Each : pendingWork(S)) {
      const auto IsSame = [&](const PendingWork &Other) {
        return Other.Enqueued == Each.Enqueued;
      };
      if (llvm::any_of(Agreed, IsSame))
        continue;
      const bool IsCertain = llvm::all_of(P, [&](const State &Other) {
        return llvm::any_of(pendingWork(Other), [&](const PendingWork &Own) {
          return IsSame(Own) && Own.IsCertain;
        });
      });
      Agreed.push_back({Each.Enqueued, IsCertain});
    }
  }
  return Agreed;
}

void Accesses::note(Access Event, const Paths &P) {
  if (!Event.Pointer.isPointer() || !Event.Written)
    return;
  Event.During = Kernels.current();
  Event.IsOnDevice |= Event.During != nullptr;
  W.Models.tell(&CudaModel::onAccess, Event, P);
  if (!couldBeMistake(Event, P))
    return;
  if (P.front().Failure) {
    if ((Event.Via = routeOf(P.front(), P)))
      W.Seen.AccessesOnOnePath.push_back(std::move(Event));
    return;
  }
  if (!Event.IsOnDevice)
    Event.Pending = agreedWork(P);
  W.Seen.Accesses.push_back(std::move(Event));
}

/// Records the access once more for each path that has other memory than the
/// rest.
void Accesses::noteDissent(Access Event, unsigned Position, const Paths &P) {
  const Snapshot Agreed = Event.Pointer;
  Event.During = Kernels.current();
  Event.IsOnDevice = Event.During != nullptr;
  // The branches that count are the host's.
  const Paths &Host = Event.During ? Kernels.hostPaths() : P;
  for (const State &S : P) {
    Event.Pointer =
        Buffers.snapshot(S, E.operand(S, *Event.Where.At, Position));
    if (!Event.Pointer.isPointer() ||
        (Places.spaceOf(Event.Pointer) == Places.spaceOf(Agreed) &&
         !Event.Pointer.Freed == !Agreed.Freed) ||
        !couldBeMistake(Event, P))
      continue;
    const auto LeadsHere = [&](const State &Before) {
      return Event.During ? commonStart(Before.Taken, S.Taken) == Before.Taken
                          : &Before == &S;
    };
    if (llvm::count_if(Host, LeadsHere) == 1 &&
        (Event.Via = routeOf(*llvm::find_if(Host, LeadsHere), Host)))
      W.Seen.AccessesOnOnePath.push_back(Event);
  }
}

void Accesses::observe(const ir::Instruction &I, unsigned Position, bool Writes,
                       const Paths &P) {
  const Id<ir::Syntax> Written =
      I.Op == Opcode::Copy && !Writes ? I.Source : I.Written;
  if (!Written)
    return;
  const Value &First = E.operand(P.front(), I, Position);
  const bool IsHostsOwn = !Kernels.current() &&
                          Places.spaceOf(First) == Space::Pageable &&
                          Objects[First.Target].Is == Object::Kind::Variable &&
                          pendingWork(P.front()).empty();
  if (IsHostsOwn && P.size() == 1)
    return;
  const Access Event{E.site(I), Written, Buffers.agreedOperand(P, I, Position),
                     Writes};
  if (!IsHostsOwn)
    note(Event, P);
  if (P.size() > 1)
    noteDissent(Event, Position, P);
}

/// Notes a kernel's use of a pointer that has no value on any path.
void Accesses::observeMissingPointer(const ir::Instruction &I, const Paths &P) {
  if (!Kernels.current() || !I.Written || P.front().Failure)
    return;
  const Value &First = E.operand(P.front(), I, 0);
  if (!(First.isUninitialized() || First.isNull()) || isGuessing(P) ||
      Buffers.picksRounds(P.front()) ||
      (I.Op == Opcode::Offset &&
       M[I.Written].Is != ir::Syntax::Shape::Subscript))
    return;
  // A null pointer may be an optional argument that a flag guards.
  if (const Snapshot Pointer = Buffers.agreedOperand(P, I, 0);
      Pointer.isUninitialized() ||
      (Pointer.isNull() && !Kernels.hasChosen(P.front())))
    W.Seen.Accesses.push_back({E.site(I), I.Written, Pointer,
                               /*Writes=*/I.Op == Opcode::Store,
                               /*IsOnDevice=*/true, /*Through=*/nullptr,
                               Kernels.current()});
}

void Accesses::before(const ir::Instruction &I, Paths &P) {
  if (I.Op == Opcode::Offset || I.Op == Opcode::Load || I.Op == Opcode::Store)
    observeMissingPointer(I, P);
  if (I.Op == Opcode::Copy)
    observe(I, 1, /*Writes=*/false, P);
  if (I.Op != Opcode::Offset)
    observe(I, 0, /*Writes=*/I.Op != Opcode::Load, P);
}

/// The host's table is in the host's memory, wherever the object is.
bool Accesses::mayDispatch(const ir::Instruction &I, const Value &Table) {
  if (!Kernels.current() || !isHostTable(Table))
    return true;
  W.Seen.Accesses.push_back({E.site(I), M[I.Site].Arguments[0].Written,
                             Snapshot{Table}, /*Writes=*/false,
                             /*IsOnDevice=*/true, /*Through=*/nullptr,
                             Kernels.current()});
  return false;
}

/// A library reads the objects that it takes by reference, and a virtual call
/// reads the object's table.
void Accesses::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  const ir::CallSite &Site = M[I.Site];
  if (!Site.Callee)
    return;
  const ir::Function &Callee = M[Site.Callee];
  // On the host, most such references are only forwarded.
  const bool MayWrite =
      Kernels.current() || llvm::StringRef(Callee.Name).ends_with("operator>>");
  for (const auto &[Position, Given] : llvm::enumerate(Site.Arguments)) {
    const bool IsThis = Position == 0 && Callee.IsMethod;
    const bool IsObject = Given.Passed == ir::Passing::Reference &&
                          !M.is(M.pointee(Given.OfType), ir::Type::Kind::Array);
    if (Callee.IsLibrary ? IsThis || IsObject : IsThis && Site.IsVirtual)
      note({E.site(I), Given.Written, Buffers.agreedOperand(P, I, Position),
            MayWrite && !Given.IsReadOnly},
           P);
  }
}

/// The positions, after the format, of the arguments that `%s` prints.
static llvm::SmallVector<unsigned> printedStrings(llvm::StringRef Format) {
  llvm::SmallVector<unsigned> Positions;
  unsigned Next = 0;
  while (!(Format = Format.substr(Format.find('%')).substr(1)).empty()) {
    const llvm::StringRef Flags =
        Format.take_front(Format.find_first_not_of("-+ #'0123456789.*hlLqjzt"));
    Format = Format.drop_front(Flags.size());
    if (Format.starts_with("$"))
      return {};
    Next += Flags.count('*');
    if (Format.starts_with("s"))
      Positions.push_back(Next);
    if (!Format.consume_front("%") && !Format.consume_front("m"))
      ++Next;
  }
  return Positions;
}

/// Notes what a `printf` reads, or a `scanf` writes, after its format.
void Accesses::observeFormatted(const Call &Event, const Paths &P) {
  const Operand &Format = *Event.find(Role::Format);
  const ir::Instruction &I = *Event.Where.At;
  const auto &Arguments = M[I.Site].Arguments;
  const unsigned First = Format.Bound->Position + 1;
  const bool Writes = Event.row().Does == Effect::Scan;
  llvm::SmallVector<unsigned> Used;
  if (Writes)
    llvm::append_range(Used, llvm::seq<unsigned>(Arguments.size() - First));
  else if (Format.isPointer() && Objects[Format.Target].Text)
    Used = printedStrings(M.Strings[Objects[Format.Target].Text]);
  for (const unsigned Each : Used)
    if (const unsigned Position = First + Each; Position < Arguments.size())
      note({Event.Where, Arguments[Position].Written,
            Buffers.agreedOperand(P, I, Position), Writes,
            /*IsOnDevice=*/false, &Event},
           P);
}

void Accesses::onCall(const Call &Event, Paths &P) {
  const api::Function &Row = Event.row();
  for (const Role Amount : {Role::Bytes, Role::Count, Role::Scratch})
    if (const Operand *Given = Event.find(Amount);
        Given && Given->isNull() && !Event.find(Role::Out))
      return;
  if (Row.Does == Effect::Print || Row.Does == Effect::Scan)
    observeFormatted(Event, P);

  for (const Operand &Each : Event.Operands) {
    const Role Is = Each.Bound->Is;
    const ir::Argument &Given = argumentOf(M, Event, Each);
    const bool IsCopied = Row.has(Trait::OnHost) &&
                          (Is == Role::Source || Is == Role::Destination);
    const bool IsByReference =
        Is == Role::Self
            ? Row.Does != Effect::Identity && !Row.has(Trait::Inline)
            : Is == Role::Value && Given.Passed == ir::Passing::Reference;
    const bool OnHost = IsCopied || IsByReference || api::isOut(Is) ||
                        Is == Role::HostReads || Is == Role::HostWrites ||
                        Is == Role::Parsed ||
                        (Is == Role::Scalar && Event.HasDeviceScalars == false);
    const bool OnDevice =
        Is == Role::DeviceReads || Is == Role::DeviceWrites ||
        Is == Role::Scratch ||
        (Is == Role::Destination && Row.Does == Effect::Set &&
         Row.has(Trait::Cuda) && Places.spaceOf(Each) == Space::Pageable &&
         !(Each.Origin && M.is(Each.Pointee, ir::Type::Kind::Pointer))) ||
        (Is == Role::Scalar && Event.HasDeviceScalars == true);
    const bool Writes = api::isOut(Is) || Is == Role::HostWrites ||
                        Is == Role::Parsed || Is == Role::DeviceWrites ||
                        Is == Role::Scratch || Is == Role::Destination ||
                        (Is == Role::Scalar && !Given.IsReadOnly);
    if (OnHost || OnDevice)
      note({Event.Where, Each.Written, Each, Writes, OnDevice, &Event}, P);
  }
}

} // namespace cudalint::models
