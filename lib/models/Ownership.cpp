//===- Ownership.cpp - Who holds a pointer to each block ------------------===//

#include "models/Ownership.h"
#include "models/Streams.h"

namespace cudalint::models {

using api::Custody;
using api::Effect;
using api::Family;
using api::Role;
using api::Trait;
using ir::Opcode;
using VariableKind = ir::Variable::Kind;

struct Ownership::Home {
  Id<Object> In;
  int64_t Offset;
  Id<ir::Variable> Name;

  bool operator==(const Home &Other) const {
    return In == Other.In && Offset == Other.Offset;
  }
};

/// What a path knows of a block.
struct Ownership::Holding {
  /// A join keeps the later of two.
  enum class Stage : uint8_t { Held, Lost, Settled };

  Stage Is = Stage::Held;
  llvm::SmallVector<Home, 2> Homes;
  const symbolic::Path *Born = nullptr;
  const Call *FreedBy = nullptr;
};

Ownership::Ownership(World &W, const Spaces &Places, const Launches &Kernels)
    : CudaModel(W,
                {Opcode::Store, Opcode::Copy, Opcode::Expire, Opcode::Forget,
                 Opcode::Call, Opcode::Convert, Opcode::Binary, Opcode::Load}),
      Places(Places), Kernels(Kernels), Lost(Make), Members(M, Objects),
      Mixed(E), Harmless(M, W.Library) {}

bool Ownership::isFollowed(const State &S) const {
  return !Blocks.empty() && !S.Failure && !Kernels.current();
}

bool Ownership::isTracked(const Value &Pointer) const {
  return Pointer.isPointer() && Blocks.contains(Pointer.Target);
}

/// Null if the path has not allocated the block.
const Ownership::Holding *Ownership::holdingOf(const State &S,
                                               Id<Object> Block) const {
  const Contents *C = Store.find(S, Block);
  return C ? &C->Modelled.get<Holding>() : nullptr;
}

Ownership::Holding &Ownership::edit(State &S, Id<Object> Block) {
  Holding &Own = Store.edit(S, Block).Modelled.edit<Holding>();
  // The pointer was still under way in an expression.
  if (Own.Is == Holding::Stage::Lost)
    Lost.withdraw(Block);
  return Own;
}

bool Ownership::isPlainLocal(Id<Object> Target) const {
  const ir::Variable *V = Store.variableOf(Target);
  return V && V->Is != VariableKind::Global &&
         !M.is(V->OfType, ir::Type::Kind::Record) &&
         !M.is(V->OfType, ir::Type::Kind::Array);
}

bool Ownership::stillHolds(const State &S, const Home &Place,
                           Id<Object> Block) {
  const Contents *C = Store.find(S, Place.In);
  const Value Held =
      C ? Store.peek(*C, Make.constant(Place.Offset), Memory::PointerSize)
              .value_or(Value())
        : Value();
  return Held.isPointer() && Held.Target == Block &&
         !Summarized.contains(Place.In);
}

void Ownership::settle(State &S, Id<Object> Block, const Call *FreedBy) {
  const Holding *Known = holdingOf(S, Block);
  if (S.Failure || !Known || (Known->Is == Holding::Stage::Settled && !FreedBy))
    return;
  // A kernel runs on a copy of the state.
  if (Kernels.current())
    return Lost.withdraw(Block);
  Lost.noteSettled(Block);
  edit(S, Block) = {Holding::Stage::Settled, {}, nullptr, FreedBy};
}

/// Someone else may free what \p Pointer points to, and all that it leads to.
void Ownership::handOn(State &S, const Value &Pointer) {
  Members.noteHandedOn(Pointer);
  Mixed.noteHandedOn(Pointer);
  if (isTracked(Pointer))
    settle(S, Pointer.Target);
  handOnContents(S, Pointer);
}

void Ownership::handOnContents(State &S, const Value &Pointer) {
  if (!Pointer.isPointer())
    return;
  if (!isTracked(Pointer) && Objects[Pointer.Target].Members.empty())
    Mixed.noteHandedOn(Pointer);
  // Only a bare pointer tells of its member: code out of sight cannot name one.
  if (const Contents *C = Store.find(S, Pointer.Target);
      C && isPlainLocal(Pointer.Target))
    for (const engine::Cell &Each : C->Cells)
      Members.noteHandedOn(Each.Held);
  if (Blocks.empty())
    return;
  const auto Reached = Store.reachableFrom(S, Pointer.Target);
  for (const Id<Object> Each : llvm::drop_begin(Reached)) {
    Mixed.noteHandedOn(Store.pointerTo(Each));
    if (Blocks.contains(Each))
      settle(S, Each);
  }
}

/// A descriptor keeps the block within reach until it is destroyed.
void Ownership::lend(const State &S, const Value &Pointer) {
  Mixed.noteHandedOn(Pointer);
  if (isTracked(Pointer))
    Blocks[Pointer.Target] = Store.now();
  if (const Contents *C =
          Pointer.isPointer() ? Store.find(S, Pointer.Target) : nullptr)
    for (const engine::Cell &Each : C->Cells)
      if (isTracked(Each.Held))
        Blocks[Each.Held.Target] = Store.now();
}

void Ownership::addHome(State &S, const Value &Address, Id<ir::Variable> Name,
                        const Value &Pointer) {
  const Id<Object> Block = Pointer.Target;
  const std::optional<int64_t> Offset =
      Address.isPointer() ? Address.Number->constant() : std::nullopt;
  const ir::Variable *V = Offset ? Store.variableOf(Address.Target) : nullptr;
  if (V && V->OfType && M[V->OfType].IsCallable)
    return handOn(S, Pointer);
  // Which element of a table holds it is unknown, but not that the table does.
  if (!Offset) {
    Members.noteHandedOn(Pointer);
    settle(S, Block);
    return handOnContents(S, Pointer);
  }
  if (Name && M[Name].Is == VariableKind::Field)
    Members.noteStored(*Places[Block].Origin, Name,
                       {Address.Target, *Offset - int64_t(M[Name].Offset)});
  else if (!isPlainLocal(Address.Target))
    Members.noteHandedOn(Pointer);

  const Holding *Known = holdingOf(S, Block);
  const Home New{Address.Target, *Offset, Name};
  if (!Known || Known->Is == Holding::Stage::Settled ||
      llvm::is_contained(Known->Homes, New))
    return;
  edit(S, Block).Homes.push_back(New);
  Residents[Address.Target].insert(Block);
  if (V)
    Holders[Objects[Address.Target].Name] = Address.Target;
}

/// Returns the oldest of the homes, if they were the block's last.
std::optional<Ownership::Home>
Ownership::removeHomes(State &S, Id<Object> Block,
                       llvm::function_ref<bool(const Home &)> IsGone) {
  const Holding *Known = holdingOf(S, Block);
  if (!Known || llvm::none_of(Known->Homes, IsGone))
    return std::nullopt;
  if (llvm::any_of(Known->Homes, [&](const Home &Each) {
        return IsGone(Each) && !stillHolds(S, Each, Block);
      })) {
    settle(S, Block);
    return std::nullopt;
  }
  const Home Oldest = Known->Homes.front();
  Holding &Own = edit(S, Block);
  llvm::erase_if(Own.Homes, IsGone);
  return Own.Homes.empty() && !Summarized.contains(Block)
             ? std::optional(Oldest)
             : std::nullopt;
}

/// The bytes are about to change. With \p Blamed, that is a way to lose any
/// block but \p Kept.
void Ownership::vacate(State &S, const Value &Address, uint64_t Size,
                       const ir::Instruction *Blamed, Id<Object> Kept) {
  const auto Found =
      Address.isPointer() ? Residents.find(Address.Target) : Residents.end();
  if (Found == Residents.end() || !Address.Number->constant())
    return;
  const int64_t First = *Address.Number->constant();
  // The engine initializes a static local each time that it meets it.
  const ir::Variable *V = Store.variableOf(Address.Target);
  if (V && V->Is == VariableKind::Global && !V->Initializer)
    Blamed = nullptr;
  for (const Id<Object> Block : Found->second) {
    const std::optional<Home> Last =
        removeHomes(S, Block, [&](const Home &Each) {
          return Each.In == Address.Target && Each.Offset >= First &&
                 uint64_t(Each.Offset - First) < Size;
        });
    if (!Last || Block == Kept)
      continue;
    if (!Blamed || !Blamed->Written || Blocks[Block] > LastDestruction) {
      Lost.noteSettled(Block);
      continue;
    }
    Holding &Own = edit(S, Block);
    Own.Is = Holding::Stage::Lost;
    Lost.addOverwritten({{Leak::Kind::Overwritten, Places[Block].Origin,
                          Last->Name, E.Current, Blamed->Written},
                         {},
                         Own.Born},
                        S);
  }
}

void Ownership::write(State &S, const ir::Instruction &I, const Value &Address,
                      const Value &Stored) {
  if (Stored.isNull() && Address.slot() &&
      M[Address.slot()].Is == VariableKind::Field)
    Members.noteCleared(Address.slot());
  if (Stored.isPointer() && !isTracked(Stored) &&
      !(Address.isPointer() &&
        (isPlainLocal(Address.Target) ||
         (Address.slot() && Objects[Stored.Target].Name == Address.slot()))))
    Members.noteHandedOn(Stored);
  if (!(Address.isPointer() && Kernels.isKernelsOwn(Address.Target)))
    Mixed.noteStore(Address, Stored);
  if (Kernels.current() && isTracked(Stored) &&
      !(Address.isPointer() && Kernels.isKernelsOwn(Address.Target)))
    handOn(S, Stored);
  if (!isFollowed(S))
    return;
  // An implicit assignment shares a buffer, which is another mistake.
  vacate(S, Address,
         I.Op == Opcode::Store ? M.sizeOf(I.OfType) : Memory::PointerSize,
         E.Current->Function->IsEntry ? &I : nullptr, Stored.Target);
  if (isTracked(Stored))
    addHome(S, Address, Address.slot(), Stored);
  else if (!Address.isPointer())
    handOnContents(S, Stored);
}

void Ownership::copy(State &S, const Value &To, const Value &From,
                     uint64_t Size) {
  Mixed.noteHandedOn(From);
  llvm::SmallVector<std::pair<Id<Object>, Home>> Copied;
  const std::optional<int64_t> First =
      From.isPointer() ? From.Number->constant() : std::nullopt;
  if (!First)
    handOnContents(S, From);
  else if (const auto Found = Residents.find(From.Target);
           Found != Residents.end())
    for (const Id<Object> Block : Found->second)
      if (const Holding *Known = holdingOf(S, Block))
        for (const Home &Each : Known->Homes)
          if (Each.In == From.Target && uint64_t(Each.Offset - *First) < Size)
            Copied.emplace_back(Block, Each);
  vacate(S, To, Size);
  for (const auto &[Block, Place] : Copied)
    addHome(S, Store.advance(To, Place.Offset - *First), Place.Name,
            Store.pointerTo(Block));
}

void Ownership::before(const ir::Instruction &I, Paths &P) {
  for (State &S : P) {
    if (I.Op == Opcode::Store) {
      write(S, I, E.operand(S, I, 0), E.operand(S, I, 1));
    } else if (I.Op == Opcode::Forget) {
      handOn(S, E.operand(S, I, 0));
    } else if (!isFollowed(S)) {
      continue;
    } else if (I.Op == Opcode::Copy) {
      copy(S, E.operand(S, I, 0), E.operand(S, I, 1), M.sizeOf(I.OfType));
    } else if (I.Op == Opcode::Expire && Holders.contains(I.Subject)) {
      vacate(S, Store.addressOf(I.Subject), UINT64_MAX);
    } else if (I.Op == Opcode::Call && M[I.Site].Callee &&
               api::endsProgram(M[M[I.Site].Callee])) {
      endProgram(S, I);
    } else if (I.Op == Opcode::Call && M[I.Site].Callee &&
               M[M[I.Site].Callee].hasBody()) {
      // Variadic arguments reach no parameter.
      for (size_t Position = M[M[I.Site].Callee].Parameters.size();
           Position < M[I.Site].Arguments.size(); ++Position)
        handOn(S, E.operand(S, I, Position));
    }
  }
}

void Ownership::after(const ir::Instruction &I, State &S, Value &Result) {
  if (I.Op == Opcode::Load && isFollowed(S) &&
      M.is(I.OfType, ir::Type::Kind::Pointer))
    Mixed.noteLoad(E.operand(S, I, 0), Result);
  // An address may live on in a number.
  const bool Computes =
      I.Op == Opcode::Convert ||
      (I.Op == Opcode::Binary && !ir::isComparison(I.Operation) &&
       I.Operation != ir::Operator::Remainder);
  if (Computes)
    for (const ir::Register Each : I.Operands)
      if (const Value &Given = E.result(S, Each);
          Given.isPointer() && Given.Target != Result.Target &&
          (isTracked(Given) || !Objects[Given.Target].Members.empty()))
        handOn(S, Given);
}

void Ownership::onCall(const Call &Event, Paths &P) {
  const ir::Instruction &I = *Event.Where.At;
  const api::Function &Row = Event.row();
  // The second address of mapped memory is not the one that is freed.
  if (Row.Does == Effect::Identity && !M[I.Site].HasResultSlot)
    return;
  for (State &S : P) {
    if (Row.has(Trait::Opaque) || Row.has(Trait::OnHost))
      handOnTables(S, I);
    if (Row.Does == Effect::Swap) {
      const Value A = E.operand(S, I, 0), B = E.operand(S, I, 1);
      if (isFollowed(S) && A.isPointer() && B.isPointer() &&
          isPlainLocal(A.Target) && isPlainLocal(B.Target)) {
        vacate(S, A, Memory::PointerSize, /*Blamed=*/nullptr,
               Store.loadPointer(S, A).Target);
        vacate(S, B, Memory::PointerSize, /*Blamed=*/nullptr,
               Store.loadPointer(S, B).Target);
        continue;
      }
    } else if (passThroughWrapper(S, Event)) {
      continue;
    } else if (const Value Viewed = viewedBy(S, Event); Viewed.isPointer()) {
      addView(S, E.operand(S, I, M[I.Site].Arguments.size()), Viewed);
      continue;
    } else if (keepsNothing(Row)) {
      if (Row.has(Trait::Iterators) && isFollowed(S))
        dropViews(S, Event);
      // An atomic stores its last argument.
      if (Kernels.current() && Event.find(Role::DeviceWrites) &&
          I.Operands.size() > 1)
        handOn(S, E.operand(S, I, M[I.Site].Arguments.size() - 1));
      continue;
    }
    for (unsigned Position = 0; Position != M[I.Site].Arguments.size();
         ++Position)
      handOn(S, E.operand(S, I, Position));
  }
}

/// Even the wrong deallocator counts, since another check reports it.
void Ownership::release(State &S, const Value &Pointer, const Call &By) {
  Members.noteFreed(Pointer, By);
  if (!By.find(Role::Pointer))
    Mixed.noteHandedOn(Pointer);
  else if (!S.Failure)
    Mixed.noteFreed(Pointer, By);
  if (isTracked(Pointer))
    settle(S, Pointer.Target, &By);
  if (!isFollowed(S) || Pointer.isNull())
    return;
  const Object *Target =
      Pointer.isPointer() ? &Objects[Pointer.Target] : nullptr;
  if (Target && Target->Is == Object::Kind::Allocation) {
    // The destructors of an array's elements are not run.
    if (By.row().Of != Family::NewArray && Residents.contains(Pointer.Target)) {
      Lost.noteDeparture({});
      endLives(S, Pointer.Target, {E.Current, E.Current->Function->ExitBlock},
               {});
    }
    return;
  }
  // An unknown pointer may have come from any table, struct or descriptor.
  if (!isCuda(By.row().Of) && !isArray(By.row().Of))
    return;
  if (!Target || (!Target->IsGiven && Target->Members.empty()))
    Mixed.noteUnknownFree();
  if (!Target || !Target->IsGiven)
    for (const auto &[Block, LentAt] : Blocks)
      if (const Holding *Known = holdingOf(S, Block);
          Known && ((LentAt != 0 && (!Target || Target->Members.empty())) ||
                    llvm::any_of(Known->Homes, [&](const Home &Each) {
                      return !isPlainLocal(Each.In);
                    })))
        settle(S, Block);
}

static bool makesBlock(const api::Function &Row) {
  return Row.has(Trait::Cuda) && !Row.has(Trait::Declared) &&
         (Row.Does == Effect::Allocate ||
          (Row.Does == Effect::CreateHandle &&
           (isArray(Row.Of) || Row.Of == Family::Texture ||
            Row.Of == Family::Surface)));
}

std::optional<Value> Ownership::applyCall(const Call &Own, const Call &Event,
                                          State &S) {
  const api::Function &Row = Own.row();
  const Operand *Out = Own.find(Role::Out);
  if (Out && makesBlock(Row) && !S.Failure && !Kernels.current() &&
      !mayBeCapturing(S)) {
    Members.noteAllocation();
    Mixed.noteAllocation(Event, S.Taken);
    Blocks.try_emplace(Event.Allocated, 0);
    edit(S, Event.Allocated).Born = S.Taken;
    if (Row.Of == Family::Texture || Row.Of == Family::Surface)
      lend(S, E.operand(S, *Own.Where.At, 1));
    write(S, *Own.Where.At, *Out, Store.pointerTo(Event.Allocated));
  } else if (Row.Does == Effect::Free) {
    release(S, *Own.find(Role::Pointer), Event);
  } else if (Row.Does == Effect::DestroyHandle) {
    release(S, *Own.find(Role::Value), Event);
  } else if (Row.Does == Effect::Reset) {
    Mixed.noteUnknownFree();
    Members.noteUnknownFree();
    for (const Id<Object> Each : llvm::make_first_range(Blocks))
      if (const Holding *Known = holdingOf(S, Each);
          Known && Known->Is == Holding::Stage::Held)
        settle(S, Each);
  } else if (const Operand *From = Own.find(Role::Source)) {
    // The bytes of a pointer may be copied back, and freed then.
    if (From->isPointer() && From->slot() &&
        M.is(M[From->slot()].OfType, ir::Type::Kind::Pointer))
      Members.noteHandedOn(*From);
    handOnContents(S, *From);
  } else if (Row.Does == Effect::Swap && isFollowed(S)) {
    for (const Operand &Place : Own.Operands)
      if (Place.isPointer() && isPlainLocal(Place.Target)) {
        const Value Held = Store.loadPointer(S, Place);
        Mixed.noteStore(Place, Held);
        if (isTracked(Held))
          addHome(S, Place, Place.slot(), Held);
      }
  }
  if (const ir::Instruction &I = *Own.Where.At;
      isFollowed(S) && !Row.has(Trait::Cuda) &&
      api::returnsStatus(M, M[M[I.Site].Callee], I.OfType))
    Lost.noteStatus(*Store.unknownInteger().Number);
  return std::nullopt;
}

void Ownership::onUnseenCode(const ir::Instruction &I, State &S,
                             bool RunsOurCode) {
  const ir::CallSite &Site = M[I.Site];
  const ir::Function *Callee = Site.Callee ? &M[Site.Callee] : nullptr;
  if (Callee && isFollowed(S) && api::returnsStatus(M, *Callee, I.OfType))
    Lost.noteStatus(*Store.unknownInteger().Number);
  if (Callee && Callee->IsLibrary &&
      llvm::StringRef(Callee->Name).contains("Destroy"))
    LastDestruction = Store.now();
  // Device code cannot free what the host allocated, and its library keeps
  // nothing.
  if (Kernels.current() && Callee && Callee->IsLibrary && !RunsOurCode)
    return;
  // Those of a row have been seen to.
  const api::BoundFunction *Api = W.Library.find(I.Site);
  const bool MayReturnIt = !Api && Site.HasResultSlot;
  const Custody Has =
      Api && Api->Row->Does == Effect::DestroyHandle ? Custody::Uses
      : Callee && !RunsOurCode && !MayReturnIt       ? api::custodyOf(*Callee)
                                                     : Custody::Takes;
  for (unsigned Position = 0; Position != Site.Arguments.size(); ++Position) {
    const Value Given = E.operand(S, I, Position);
    // It may read the variable again, once that holds a block.
    if (Callee && !Callee->IsLibrary && Given.isPointer() &&
        isPlainLocal(Given.Target))
      Summarized.insert(Given.Target);
    if (Has == Custody::Takes && Given.isPointer() && Callee &&
        !Site.IsVirtual &&
        M.is(Site.Arguments[Position].OfType, ir::Type::Kind::Pointer) &&
        Harmless.contains(*Callee))
      handOnContents(S, Given);
    else if (Has == Custody::Takes)
      handOn(S, Given);
    else if (Has == Custody::Borrows)
      lend(S, Given);
  }
}

static bool isInDestructorBelow(Site Where, const Frame *Outer) {
  for (const Frame *F = Where.In; F && F != Outer; F = F->Caller.In)
    if (isDestructor(*F->Function))
      return true;
  return false;
}

void Ownership::endLives(State &S, llvm::ArrayRef<Id<Object>> Dying, Scope Ends,
                         Id<ir::Syntax> Exit) {
  llvm::SmallSetVector<Id<Object>, 8> Affected;
  for (const Id<Object> Each : Dying)
    Affected.insert_range(Residents.find(Each)->second);
  const Call *Sibling = nullptr;
  for (const Id<Object> Block : Affected)
    if (const Holding *Known = holdingOf(S, Block))
      if (const Call *By = Known->FreedBy;
          By && By->Where.In->isWithin(E.Current) &&
          !isInDestructorBelow(By->Where, E.Current) &&
          (!Sibling || By->Time > Sibling->Time))
        Sibling = By;

  for (const Id<Object> Block : Affected) {
    const std::optional<Home> Last =
        removeHomes(S, Block, [&](const Home &Each) {
          return llvm::is_contained(Dying, Each.In);
        });
    const ir::Variable *V = Last ? Store.variableOf(Last->In) : nullptr;
    // The engine does not destroy every temporary, nor an array's elements.
    const bool IsLeft = V && (V->Is == VariableKind::Temporary ||
                              (M.is(V->OfType, ir::Type::Kind::Array) &&
                               M[M.innermostElement(V->OfType)].Destructor));
    const Holding *Known = holdingOf(S, Block);
    if (!Last || IsLeft || E.Current->Function->HasErrors ||
        Blocks[Block] > LastDestruction) {
      // No descriptor outlives an early return from `main`.
      if (Known && Known->Is == Holding::Stage::Held &&
          !(Last && Exit && !IsLeft && E.Current->Function->Name == "main"))
        Lost.noteSurvival(Block, Ends);
      continue;
    }
    Holding &Own = edit(S, Block);
    Own.Is = Holding::Stage::Lost;
    const ir::Function &F = *E.Current->Function;
    Leak Found{Leak::Kind::NeverFreed, Places[Block].Origin, Last->Name,
               E.Current, Exit};
    Found.EndsRound = Ends.second != F.ExitBlock && Ends.second != ProgramEnd;
    Found.EndsProgram =
        Ends.second == ProgramEnd || (!Found.EndsRound && F.Name == "main");
    Found.Sibling = Sibling;
    Lost.addAtExit({Found, Ends, Own.Born}, S);
  }
}

void Ownership::endScope(State &S, llvm::ArrayRef<Id<ir::Variable>> Variables,
                         uint32_t Header, Id<ir::Syntax> Exit) {
  const ir::Function &F = *E.Current->Function;
  llvm::SmallVector<Id<Object>> Dying;
  for (const Id<ir::Variable> Each : llvm::concat<const Id<ir::Variable>>(
           Variables, llvm::ArrayRef(F.Parameters)
                          .take_front(Header == F.ExitBlock ? SIZE_MAX : 0)))
    if (const Id<Object> Own = Holders.lookup(Each))
      Dying.push_back(Own);
  if (!Dying.empty())
    endLives(S, Dying, {E.Current, Header}, Exit);
}

/// An entry point's own `exit` is like a return from `main`, unless it surely
/// reports a failure. It runs no destructors, so objects are not blamed.
void Ownership::endProgram(State &S, const ir::Instruction &I) {
  if (!isFollowed(S) || E.Current->Caller ||
      E.operand(S, I, 0).constant().value_or(0) != 0)
    return;
  llvm::SmallVector<Id<Object>> Dying;
  for (const Id<ir::Variable> Each :
       E.nestOf(*E.Current->Function).body().Locals)
    if (const Id<Object> Own = Holders.lookup(Each);
        Own &&
        !M.is(M.innermostElement(M[Each].OfType), ir::Type::Kind::Record))
      Dying.push_back(Own);
  Lost.noteDeparture({E.Current, ProgramEnd});
  endLives(S, Dying, {E.Current, ProgramEnd}, {});
  Mixed.noteExit(E.Current);
}

/// The header of the loop whose round ends at the jump.
static std::optional<uint32_t> endedLoop(const ir::Function &F,
                                         const engine::LoopNest &Nest,
                                         llvm::StringRef Keyword, uint32_t From,
                                         uint32_t To) {
  if (Nest.isBackEdge(From, To))
    return To;
  if (Keyword != "continue" && Keyword != "break")
    return std::nullopt;
  for (const auto &[Header, B] : llvm::enumerate(F.Blocks))
    if (const engine::LoopNest::Region *Loop = Nest.loopAt(Header);
        Loop && (Keyword == "continue"
                     ? llvm::is_contained(Loop->Blocks, From)
                     : B.Successors.size() == 2 && B.Successors[1] == To &&
                           !Nest.isInLoop(To, Header)))
      return Header;
  return std::nullopt;
}

void Ownership::onJump(State &S, uint32_t From, uint32_t To) {
  if (!isFollowed(S))
    return;
  const ir::Function &F = *E.Current->Function;
  if (From == F.EntryBlock)
    for (const Id<ir::Variable> Each : F.Parameters)
      if (const Value Address = Store.addressOf(Each);
          const Contents *C = Store.find(S, Address.Target))
        if (C->Cells.size() == 1) {
          const Value Given = C->Cells.front().Held;
          Mixed.noteStore(Address, Given);
          if (isTracked(Given))
            addHome(S, Address, Each, Given);
        }

  const ir::Block &B = F.Blocks[From];
  const Id<ir::Syntax> Jump =
      B.Successors.size() == 1 ? B.Written : Id<ir::Syntax>();
  const llvm::StringRef Keyword = Jump ? llvm::StringRef(M[Jump].Text) : "";
  const bool IsWritten =
      Keyword == "return" || Keyword == "continue" || Keyword == "break";
  const Id<ir::Syntax> Exit = IsWritten ? Jump : Id<ir::Syntax>();
  const engine::LoopNest &Nest = E.nestOf(F);
  Lost.noteDeparture({E.Current, From});
  if (To == F.ExitBlock)
    endScope(S, Nest.body().Locals, To, Exit);
  else if (const auto Header = endedLoop(F, Nest, Keyword, From, To))
    endScope(S, Nest.loopAt(*Header)->Locals, *Header, Exit);
}

void Ownership::onReturn(State &S) {
  if (!isFollowed(S))
    return;
  Lost.noteReturn(E.Current);
  Mixed.noteReturn(E.Current);
  if (const Id<ir::Variable> Result = E.Current->Function->Result;
      Result && Holders.contains(Result)) {
    const Id<Object> Slot = Holders.lookup(Result);
    for (const Id<Object> Block : Residents.find(Slot)->second)
      removeHomes(S, Block, [&](const Home &Each) { return Each.In == Slot; });
  }
}

void Ownership::onSummary(Id<Object> Summary, Id<Object> A, Id<Object> B) {
  Mixed.noteSummary(Summary, A, B);
  for (const Id<Object> Each : {A, B}) {
    Summarized.insert(Each);
    if (Blocks.contains(Each))
      Lost.noteSettled(Each);
  }
}

void Ownership::onEntryEnd() {
  Lost.conclude(W.Seen.Leaks);
  Mixed.conclude(W.Seen.Leaks);
  Members.endEntry();
  Blocks.clear();
  Residents.clear();
  Holders.clear();
}

bool Ownership::joinObjects(Facts &Into, const Facts &From) {
  if (Into.shares<Holding>(From))
    return false;
  Holding &Own = Into.edit<Holding>();
  const Holding &Other = From.get<Holding>();
  Own.Is = std::max(Own.Is, Other.Is);
  if (!Own.FreedBy)
    Own.FreedBy = Other.FreedBy;
  if (Own.Is != Holding::Stage::Held) {
    Own.Homes.clear();
    return false;
  }
  Own.Born = commonStart(Own.Born, Other.Born);
  for (const Home &Each : Other.Homes)
    if (!llvm::is_contained(Own.Homes, Each))
      Own.Homes.push_back(Each);
  return false;
}

} // namespace cudalint::models
