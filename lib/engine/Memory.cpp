//===- Memory.cpp - Reads and writes states -------------------------------===//

#include "engine/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::engine {

/// An object with more cells than this forgets them.
static constexpr size_t MaxCells = 160;
/// Likewise for cells at symbolic offsets, each of which may overlap any other.
static constexpr size_t MaxSymbolicCells = 12;

/// Whether no other file can name the global.
static bool isPrivate(const ir::Variable &V) {
  return V.IsInSight && V.LinkName.empty();
}

// A recursive call sets its caller's variables aside, so each needs just one
// object.
Value Memory::addressOf(Id<ir::Variable> V) {
  Id<Object> &Own = VariableObjects[V.index()];
  if (!Own) {
    Object Row;
    Row.Is = Object::Kind::Variable;
    Row.Name = V;
    Row.Element = M.innermostElement(M[V].OfType);
    Own = Objects.add(std::move(Row));
    Models.tell(&Model::onVariable, Own, M[V]);
  }
  return pointerTo(Own);
}

void Memory::eraseUnreachableLocals(State &S,
                                    llvm::ArrayRef<Id<Object>> Spared) const {
  llvm::DenseSet<Id<Object>> Reachable(llvm::from_range, Spared);
  for (const auto &Entry : S.Objects)
    for (const Cell &Each : Entry.second->Cells)
      if (Each.Held.isPointer())
        Reachable.insert(Each.Held.Target);
  for (auto &[Target, C] : std::exchange(S.Objects, State().Objects)) {
    const ir::Variable *V = variableOf(Target);
    if (!V || V->Is == ir::Variable::Kind::Global || Objects[Target].IsKept ||
        Reachable.contains(Target) || !C->Modelled.empty())
      S.Objects[Target] = std::move(C);
  }
}

void Memory::startEntry() {
  Invented.clear();
  UnknownSlots.clear();
}

void Memory::shareFixedGlobals(State &S) {
  for (auto &[Target, C] : std::exchange(S.Objects, State().Objects)) {
    const ir::Variable *V = variableOf(Target);
    const bool IsFixed = V && V->Is == ir::Variable::Kind::Global &&
                         Written.isFixed(Objects[Target].Name);
    (IsFixed ? Fixed : S.Objects)[Target] = std::move(C);
  }
}

void Memory::setInvariant(Id<ir::Variable> Slot,
                          llvm::ArrayRef<Id<Object>> Allocations) {
  Id<Object> Like = Allocations.front();
  for (const Id<Object> Each : Allocations)
    Like = summarize(Like, Each);
  Invariants[Slot] = Like;
}

const ir::Variable *Memory::variableOf(Id<Object> Target) const {
  const Object &O = Objects[Target];
  return O.Is == Object::Kind::Variable ? &M[O.Name] : nullptr;
}

Value Memory::advance(Value Pointer, int64_t Bytes) const {
  if (!Pointer.isPointer())
    return {};
  if (Bytes != 0)
    Pointer.Number = Make.advance(Pointer.Number, Make.literal(Bytes), 1);
  return Pointer;
}

Value Memory::invent(Wanted What, Id<Object> In, const Polynomial *Offset,
                     uint64_t Epoch, Id<ir::Variable> Slot) {
  if (What == Wanted::Other)
    return {};
  const auto [Known, IsNew] = Invented.try_emplace({In, Offset, Epoch, What});
  if (!IsNew)
    return Known->second;
  // The members of a library's struct, such as a width, have no unit of their
  // own.
  if (Slot && (!M[Slot].Where || !M[Slot].isMemberOrGlobal()))
    Slot = {};
  const ir::Variable *Holder = In ? variableOf(In) : nullptr;
  const bool IsGiven = In && Epoch == 0 &&
                       (Objects[In].IsGiven ||
                        (Holder && Holder->Is == ir::Variable::Kind::Global &&
                         Holder->isOrdinary()));
  if (What == Wanted::Integer) {
    const bool IsWhole = Slot && M.is(M[Slot].OfType, ir::Type::Kind::Integer);
    Term *Number = Make.symbol(IsWhole ? Slot : Id<ir::Variable>());
    if (IsWhole)
      Number->Of = formatOf(M, M[Slot].OfType);
    if (IsGiven && !(Slot && M.is(M[Slot].OfType, ir::Type::Kind::Floating))) {
      Number->From = symbolic::Origin::Parameter;
      Number->IsOpaque = false;
    }
    return Known->second = Value::integer(Number);
  }
  if (Slot)
    UnknownSlots.insert(Slot);
  const Id<Object> Like = Invariants.lookup(Slot);
  Object Row = Like ? Objects[Like] : Object();
  Row.Name = Slot;
  Row.IsGiven = IsGiven && !Like;
  Row.Address = Make.symbol();
  Make.keep(Row.Address);
  Value Result = pointerTo(Objects.add(std::move(Row)));
  if (Like) {
    Models.tell(&Model::onSummary, Result.Target, Like, Like);
    Result.Number = Make.symbol();
  }
  return Known->second = Result;
}

Value Memory::unknownInteger(unsigned Ordinal) {
  return invent(Wanted::Integer, {}, Make.constant(Ordinal), Clock, {});
}

Value Memory::unknownPointer(unsigned Ordinal) {
  return invent(Wanted::Pointer, {}, Make.constant(Ordinal), Clock, {});
}

Value Memory::unknown(Id<ir::Type> T, unsigned Ordinal) {
  if (M.is(T, ir::Type::Kind::Integer) || M.is(T, ir::Type::Kind::Floating))
    return unknownInteger(Ordinal);
  return M.is(T, ir::Type::Kind::Pointer) ? unknownPointer(Ordinal) : Value();
}

Value Memory::given(Id<ir::Type> T, symbolic::Origin From, unsigned Ordinal,
                    std::optional<int64_t> Default) {
  if (!M.is(T, ir::Type::Kind::Integer)) {
    const Value Result = unknown(T, Ordinal);
    if (Result.isPointer())
      Objects[Result.Target].IsGiven = true;
    return Result;
  }
  const auto [Known, IsNew] =
      Invented.try_emplace({{}, Make.constant(Ordinal), Clock, Wanted::Other});
  if (IsNew)
    Known->second = Value::integer(Make.input(From, Default));
  return Known->second;
}

const Contents *Memory::find(const State &S, Id<Object> Target) const {
  if (const auto Own = S.Objects.find(Target); Own != S.Objects.end())
    return Own->second.get();
  const auto Shared = Fixed.find(Target);
  return Shared == Fixed.end() ? nullptr : Shared->second.get();
}

llvm::SmallVector<Id<Object>, 8> Memory::reachableFrom(const State &S,
                                                       Id<Object> Start) const {
  llvm::SmallSetVector<Id<Object>, 8> Reached;
  Reached.insert(Start);
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    if (const Contents *C = find(S, Reached[Next]))
      for (const Cell &Each : C->Cells)
        if (Each.Held.isPointer())
          Reached.insert(Each.Held.Target);
  return Reached.takeVector();
}

uint64_t Memory::epochOf(const State &S, Id<Object> Target) const {
  if (const Contents *C = find(S, Target))
    return C->Epoch;
  const ir::Variable *V = variableOf(Target);
  return V && V->Is == ir::Variable::Kind::Global &&
                 !Written.isFixed(Objects[Target].Name)
             ? S.GlobalEpochs[isPrivate(*V)]
             : 0;
}

Contents &Memory::edit(State &S, Id<Object> Target) {
  const uint64_t Epoch = epochOf(S, Target);
  llvm::IntrusiveRefCntPtr<Contents> &C = S.Objects[Target];
  if (!C)
    C = Fixed.lookup(Target);
  if (!C) {
    C = llvm::makeIntrusiveRefCnt<Contents>();
    C->Epoch = Epoch;
  } else if (C.useCount() > 1) {
    C = llvm::makeIntrusiveRefCnt<Contents>(*C);
  }
  return *C;
}

void Memory::create(State &S, Id<Object> Target, Contents::Fill Rest,
                    const Term *Extent) {
  auto C = llvm::makeIntrusiveRefCnt<Contents>();
  C->Rest = Rest;
  C->Epoch = C->ExplainedAt = Clock;
  C->Extent = Extent;
  C->IsUntouched = true;
  S.Objects[Target] = std::move(C);
}

Memory::Overlap Memory::overlap(const Cell &Old, const Polynomial *Offset,
                                uint64_t Size) {
  if (Old.Offset == Offset && Old.Size == Size)
    return Overlap::Same;
  const std::optional<int64_t> From = Old.Offset->asConstant();
  const std::optional<int64_t> To = Offset->asConstant();
  int64_t Gap = 0;
  uint64_t Stride = 0;
  if (!From || !To || llvm::SubOverflow(*To, *From, Gap)) {
    const Polynomial *Difference =
        Make.apply(ir::Operator::Subtract, Offset, Old.Offset);
    Gap = Difference->constantPart();
    Stride = Difference->stride();
  }
  if (Stride == 0) {
    const uint64_t Distance = llvm::AbsoluteValue(Gap);
    if (Distance >= (Gap >= 0 ? Old.Size : Size))
      return Overlap::None;
    return Gap >= 0 && Distance + Size <= Old.Size ? Overlap::Inside
                                                   : Overlap::Partial;
  }
  // Different members of the elements of one array never meet.
  const uint64_t Remainder = llvm::AbsoluteValue(Gap) % Stride;
  const uint64_t Phase =
      Gap >= 0 || Remainder == 0 ? Remainder : Stride - Remainder;
  if (Phase >= Old.Size && Phase + Size <= Stride)
    return Overlap::None;
  return Phase == 0 && Size == Old.Size && Size <= Stride ? Overlap::Perhaps
                                                          : Overlap::Partial;
}

std::optional<Value> Memory::peek(const Contents &C, const Polynomial *Offset,
                                  uint64_t Size) {
  Effort += C.Cells.size();
  std::optional<Value> Candidates;
  const auto With = [&](const Value &Next) {
    if (!Candidates)
      return Next;
    const bool AreOtherNumbers =
        Candidates->isInteger() && Next.isInteger() &&
        Candidates->Number->Value != Next.Number->Value;
    return AreOtherNumbers ? Value() : join(*Candidates, Next);
  };
  for (const Cell &Each : llvm::reverse(C.Cells)) {
    const Overlap Meets = overlap(Each, Offset, Size);
    if (Meets == Overlap::None)
      continue;
    const bool IsUniform = Each.Held.isNull() || Each.Held.isUninitialized();
    if (Meets != Overlap::Same && Meets != Overlap::Perhaps && !IsUniform)
      return Value();
    // Which of an array's pointers it is, is unknown even if just one was seen.
    Value Held = Each.Held;
    if (Meets == Overlap::Perhaps && Held.isPointer() &&
        Objects[Held.Target].Is == Object::Kind::Allocation)
      Held.Target = summarize(Held.Target, Held.Target);
    Candidates = With(Held);
    if (Meets == Overlap::Same || Meets == Overlap::Inside ||
        Candidates->Is == Value::Kind::Unknown)
      return Candidates;
  }
  if (C.Rest == Contents::Fill::Unknown)
    return Candidates ? std::optional(Value()) : std::nullopt;
  return With(C.Rest == Contents::Fill::Zero ? Value::integer(Make.literal(0))
                                             : Value::uninitialized());
}

/// An unknown pointer from a table of addresses may be any of them, and a write
/// through it would go unseen.
void Memory::forgetAddressedBy(State &S, const Contents &Table) {
  llvm::SmallVector<Value> Addresses;
  for (const Cell &Each : Table.Cells)
    if (Each.Held.isPointer() && Each.Held.Origin)
      Addresses.push_back(Each.Held);
  for (const Value &Each : Addresses)
    forget(S, Each);
}

bool Memory::isChoiceOfVariables(Id<Object> Target) const {
  const Object &Summary = Objects[Target];
  return Summary.Is == Object::Kind::Summary && !Summary.Address &&
         Summary.Members.size() < Object::MaxMembers &&
         llvm::all_of(
             Summary.Members,
             [&](Id<Object> Each) { return variableOf(Each); });
}

/// Two loads of `odd ? a : b` need not give the same pointer.
Value Memory::loadEither(State &S, const Value &Address) {
  Value Either = Value::uninitialized();
  for (const Id<Object> Each : llvm::to_vector(Objects[Address.Target].Members))
    Either = join(Either, loadPointer(S, Value::pointer(Each, Address.Number)));
  return Either.Is == Value::Kind::Unknown ? unknownPointer() : Either;
}

Value Memory::load(State &S, const Value &Address, uint64_t Size, Wanted What) {
  if (What == Wanted::Other)
    return {};
  if (!Address.isPointer())
    return invent(What, {}, nullptr, Clock, {});
  const Polynomial *Offset = Address.Number->Value;
  const Contents *C = find(S, Address.Target);
  const std::optional<Value> Found = C ? peek(*C, Offset, Size) : std::nullopt;
  if (!Found && What == Wanted::Pointer && isChoiceOfVariables(Address.Target))
    return loadEither(S, Address);
  if (!Found)
    return invent(What, Address.Target, Offset, epochOf(S, Address.Target),
                  Address.slot());
  if (Found->Is != Value::Kind::Unknown)
    return *Found;
  if (What == Wanted::Pointer)
    forgetAddressedBy(S, *C);
  const Value Result =
      invent(What, Address.Target, Offset, Clock, Address.slot());
  Contents &Read = edit(S, Address.Target);
  const llvm::SaveAndRestore IsNoWrite(Read.ExplainedAt);
  put(Read, {Offset, Size, Result});
  return Result;
}

bool Memory::keepsFloats(const Value &Address) const {
  if (!Address.isPointer())
    return false;
  const Object &Target = Objects[Address.Target];
  const Id<ir::Variable> Holder = Address.slot() ? Address.slot()
                                  : variableOf(Address.Target)
                                      ? Target.Name
                                      : Id<ir::Variable>();
  if (Holder)
    return !M.is(M[Holder].OfType, ir::Type::Kind::Array);
  return llvm::any_of(Target.Members, [&](Id<Object> Each) {
    return keepsFloats(pointerTo(Each));
  });
}

Value Memory::load(State &S, const Value &Address, Id<ir::Type> T) {
  const bool IsNumber =
      M.is(T, ir::Type::Kind::Integer) ||
      (M.is(T, ir::Type::Kind::Floating) && keepsFloats(Address));
  return load(S, Address, M.sizeOf(T),
              IsNumber                           ? Wanted::Integer
              : M.is(T, ir::Type::Kind::Pointer) ? Wanted::Pointer
                                                 : Wanted::Other);
}

Value Memory::loadPointer(State &S, const Value &Address) {
  return load(S, Address, PointerSize, Wanted::Pointer);
}

Value Memory::loadInteger(State &S, const Value &Address, uint64_t Size) {
  return load(S, Address, Size, Wanted::Integer);
}

void Memory::noteWrite(Contents &C) const {
  C.IsUntouched = false;
  if (C.ExplainedAt != Clock)
    C.ExplainedAt = 0;
}

void Memory::clear(Contents &C) const {
  C.Cells.clear();
  noteWrite(C);
  C.Rest = Contents::Fill::Unknown;
  C.Epoch = Clock;
}

void Memory::bound(Contents &C) const {
  const auto IsSymbolic = [](const Cell &Each) {
    return !Each.Offset->asConstant();
  };
  if (C.Cells.size() >= MaxCells ||
      size_t(llvm::count_if(C.Cells, IsSymbolic)) >= MaxSymbolicCells)
    clear(C);
}

void Memory::put(Contents &C, const Cell &New) {
  llvm::erase_if(C.Cells, [&](const Cell &Old) {
    const Overlap Meets = overlap(New, Old.Offset, Old.Size);
    return Meets == Overlap::Same || Meets == Overlap::Inside;
  });
  bound(C);
  C.Cells.push_back(New);
  noteWrite(C);
}

void Memory::store(State &S, const Value &Address, uint64_t Size,
                   const Value &Stored) {
  if (!Address.isPointer())
    return;
  if (Size == 0) {
    forget(S, Address);
    return;
  }
  if (Address.Origin && M[Address.slot()].isMemberOrGlobal()) {
    if (Stored.isNull() ||
        (Stored.isPointer() && Objects[Stored.Target].Address &&
         Objects[Stored.Target].Name == Address.slot()))
      Written.noteHarmlessWrite(*Address.Origin);
    else if (Stored.isPointer())
      Written.noteWrite(*Address.Origin, Stored.Target);
    else
      Written.noteUnknownWrite(*Address.Origin);
  }
  const ir::Variable *Holder = variableOf(Address.Target);
  if (Stored.isPointer() && !(Holder && !Objects[Address.Target].IsKept &&
                              (Holder->Is == ir::Variable::Kind::Local ||
                               Holder->Is == ir::Variable::Kind::Parameter) &&
                              M.is(Holder->OfType, ir::Type::Kind::Pointer)))
    Objects[Stored.Target].IsKept = true;
  for (const Id<Object> Member : Objects[Address.Target].Members)
    if (find(S, Member))
      clear(edit(S, Member));
  put(edit(S, Address.Target), {Address.Number->Value, Size, Stored});
}

void Memory::touch(State &S, const Value &Address) {
  if (!Address.isPointer())
    return;
  for (const Id<Object> Each : llvm::concat<const Id<Object>>(
           llvm::ArrayRef(Address.Target), Objects[Address.Target].Members))
    if (const Contents *C = find(S, Each); C && C->ExplainedAt != 0)
      noteWrite(edit(S, Each));
}

void Memory::copy(State &S, const Value &To, const Value &From, uint64_t Size) {
  if (!To.isPointer())
    return;
  llvm::SmallVector<Cell> Copied;
  Value Background;
  if (const Contents *C = From.isPointer() ? find(S, From.Target) : nullptr) {
    const Cell Range{From.Number->Value, Size, {}};
    const Polynomial *Shift =
        Make.apply(ir::Operator::Subtract, To.Number->Value, Range.Offset);
    if (C->Rest == Contents::Fill::Zero)
      Background = Value::integer(Make.literal(0));
    else if (const ir::Variable *V = variableOf(From.Target);
             V && C->Rest == Contents::Fill::Uninitialized &&
             M.is(V->OfType, ir::Type::Kind::Record))
      Background = Value::uninitialized();
    for (const Cell &Each : C->Cells) {
      const Overlap Meets = overlap(Range, Each.Offset, Each.Size);
      if (Meets == Overlap::Same || Meets == Overlap::Inside) {
        Copied.push_back({Make.apply(ir::Operator::Add, Each.Offset, Shift),
                          Each.Size, Each.Held});
      } else if (Meets != Overlap::None) {
        Copied.clear();
        Background = {};
      }
    }
  }
  if (From.isPointer() && Models.any(&Model::changesUnseen, From.Target)) {
    Background = {};
    for (Cell &Each : Copied)
      if (Each.Held.isInteger())
        Each.Held = {};
  }
  store(S, To, Size, Background);
  for (const Cell &Each : Copied) {
    put(edit(S, To.Target), Each);
    if (Each.Held.isPointer())
      Objects[Each.Held.Target].IsKept = true;
  }
}

uint64_t Memory::memberSize(const Value &Pointer) const {
  const bool IsMember =
      Pointer.Origin && Pointer.Origin->Op == ir::Opcode::Field;
  return IsMember ? M.sizeOf(M[Pointer.slot()].OfType) : 0;
}

void Memory::forget(State &S, const Value &Pointer) {
  if (!Pointer.isPointer())
    return;
  if (const uint64_t Size = memberSize(Pointer)) {
    store(S, Pointer, Size, {});
    return;
  }
  if (Pointer.Origin)
    Written.noteUnknownWrite(*Pointer.Origin);
  for (const Id<Object> Member : Objects[Pointer.Target].Members)
    if (find(S, Member))
      clear(edit(S, Member));
  clear(edit(S, Pointer.Target));
}

bool Memory::forgetReachable(State &S, const Value &Pointer, bool IsReadOnly) {
  bool ReachesFunction = Pointer.Is == Value::Kind::Function;
  if (!Pointer.isPointer())
    return ReachesFunction;
  llvm::SmallVector<Value> Reached = {Pointer};
  llvm::SmallDenseSet<Id<Object>> Seen = {Pointer.Target};
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    const Value From = Reached[Next];
    Objects[From.Target].IsKept = true;
    const Cell Range{From.Number->Value, memberSize(From), {}};
    const Contents *C = find(S, From.Target);
    for (const Cell &Each :
         C ? llvm::ArrayRef(C->Cells) : llvm::ArrayRef<Cell>()) {
      if (Range.Size != 0 &&
          overlap(Range, Each.Offset, Each.Size) == Overlap::None)
        continue;
      ReachesFunction |= Each.Held.Is == Value::Kind::Function;
      if (!Each.Held.isPointer() || !Seen.insert(Each.Held.Target).second)
        continue;
      Reached.push_back(Each.Held);
      Reached.back().Origin = nullptr;
      if (Each.Held.Origin)
        Written.noteUnknownWrite(*Each.Held.Origin);
      // A closure that holds a reference may be called at any later time.
      if (variableOf(Each.Held.Target) &&
          !llvm::is_contained(S.Escaped, Each.Held.Target))
        S.Escaped.push_back(Each.Held.Target);
    }
  }
  for (const Value &Each : llvm::drop_begin(Reached, IsReadOnly ? 1 : 0))
    forget(S, Each);
  return ReachesFunction;
}

void Memory::forgetEscaped(State &S) {
  for (const Id<Object> Each : llvm::to_vector(S.Escaped))
    if (find(S, Each))
      forgetReachable(S, pointerTo(Each), /*IsReadOnly=*/false);
}

void Memory::forgetIf(
    State &S, llvm::function_ref<bool(Id<Object>, const Contents &)> IsLost) {
  llvm::SmallVector<Id<Object>> Lost;
  for (const auto &[Target, C] : S.Objects)
    if ((C->ExplainedAt != 0 || !C->Cells.empty() ||
         C->Rest != Contents::Fill::Unknown) &&
        IsLost(Target, *C))
      Lost.push_back(Target);
  for (const Id<Object> Each : Lost)
    clear(edit(S, Each));
}

void Memory::forgetGlobals(State &S, bool PrivateToo) {
  llvm::SmallVector<Id<Object>> Globals;
  for (const auto &Entry : S.Objects) {
    const ir::Variable *V = variableOf(Entry.first);
    if (V && V->Is == ir::Variable::Kind::Global &&
        (PrivateToo || !isPrivate(*V)) &&
        !Written.isFixed(Objects[Entry.first].Name))
      Globals.push_back(Entry.first);
  }
  for (const Id<Object> Each : Globals)
    forgetReachable(S, pointerTo(Each), /*IsReadOnly=*/false);
  S.GlobalEpochs[false] = Clock;
  if (PrivateToo)
    S.GlobalEpochs[true] = Clock;
}

} // namespace cudalint::engine
