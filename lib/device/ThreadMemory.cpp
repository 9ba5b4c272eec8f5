//===- ThreadMemory.cpp - A thread's reads and writes ---------------------===//

#include "device/Thread.h"

namespace cudalint::device {

void Interpreter::addMisstep(const Misstep &Found) {
  if (llvm::none_of(Out.Missteps, [&](const Misstep &Old) {
        return Old.At == Found.At && Old.Written == Found.Written;
      }))
    Out.Missteps.push_back(Found);
}

static bool mayBeMember(const ir::Module &M, const ir::Syntax &Place) {
  using Shape = ir::Syntax::Shape;
  if (Place.Is != Shape::Subscript)
    return llvm::is_contained({Shape::Member, Shape::Arrow, Shape::Name},
                              Place.Is);
  const ir::Syntax &Array = M[Place.Operands[0]];
  return M.is(Array.OfType, ir::Type::Kind::Array) && mayBeMember(M, Array) &&
         !(Array.Named && M[Array.Named].Is != ir::Variable::Kind::Field);
}

/// Whether some run has a thread at \p Address: either it is certain, or the
/// guards around it have nothing to do with the address.
bool Interpreter::isSurelyReached(const Value &Address) const {
  return !Address.has(Trait::Assumed) &&
         (Sure == Certainty::Certain ||
          (Sure == Certainty::Guarded && !Guards.BoundsAnything &&
           !Address.has(Guards.Bounds)));
}

void Interpreter::checkAccess(const ir::Instruction &I, Id<ir::Syntax> Written,
                              const Value &Address, Id<ir::Type> T,
                              bool Writes) {
  if (!Written || !isSurelyReached(Address) || !Address.Target ||
      Address.Token != 0 || M.sizeOf(T) == 0)
    return;
  const Region &Target = Launch.Regions[Address.Target];
  const bool IsOutside =
      Target.Extent && (Address.Number < 0 ||
                        Address.Number > *Target.Extent - int64_t(M.sizeOf(T)));
  // An unsigned index may be meant to wrap, unless the buffer is larger than it
  // can count.
  const bool Overflows = Address.Overflow && (IsOutside || Address.Number < 0 ||
                                              Target.Extent > UINT32_MAX);
  // The members of a packed struct are read byte by byte.
  const bool IsMisaligned =
      Target.IsAligned && !mayBeMember(M, M[Written]) &&
      Address.Number % std::min<int64_t>(M[T].Alignment, 16) != 0;
  if (Overflows || IsOutside || IsMisaligned)
    addMisstep({Overflows   ? Misstep::Kind::Overflow
                : IsOutside ? Misstep::Kind::OutOfBounds
                            : Misstep::Kind::Misaligned,
                &I, Written, Out.Of, Address, T, Writes});
}

Touch &Interpreter::touch(const ir::Instruction &I, Id<ir::Syntax> Written,
                          Touch::Kind Is, const Value &Address, uint64_t Size) {
  Touch &Added = Out.Touches.emplace_back(
      Touch{&I, Written, Is, Sure, Address, uint32_t(Size),
            uint32_t(Out.Barriers.size()), WarpEpoch, Round, Gate, Gates});
  Added.IsAtEdge = IsAtEdge;
  Added.IsPicked = Guards.PicksThreads;
  return Added;
}

void Interpreter::use(const Value &V, bool IsResult) {
  if (V.Reading == 0)
    return;
  Touch &Read = Out.Touches[V.Reading - 1];
  Read.IsUsed = true;
  Read.IsResult |= IsResult;
}

Value Interpreter::load(const ir::Instruction &I, Id<ir::Syntax> Written,
                        const Value &Address, Id<ir::Type> T) {
  checkAccess(I, Written, Address, T, /*Writes=*/false);
  if (isPrivate(Address))
    return Own.load(Address, M.sizeOf(T), Guards.Since);
  touch(I, Written, Touch::Kind::Read, Address, M.sizeOf(T));
  Value Loaded = Value::unknown(
      Address.identity(),
      (Address.Traits & ~(Trait::Placed | Trait::Given)) | Trait::Data);
  // Threads often put equal values in their own slots.
  if (Address.Target && Kinds[Address.Target.index()] == Region::Kind::Shared)
    Loaded = Value::unknown(
        mix(Loaded.Token, Out.Barriers.size()),
        Address.Traits | Trait::ByBlock |
            (Address.has(Trait::ByThread) ? Trait::Opaque : Trait::None));
  Loaded.Reading = Out.Touches.size();
  return Loaded;
}

void Interpreter::store(const ir::Instruction &I, Id<ir::Syntax> Written,
                        const Value &Address, Id<ir::Type> T, Value Stored) {
  checkAccess(I, Written, Address, T, /*Writes=*/true);
  const uint64_t Size = M.sizeOf(T);
  if (isPrivate(Address)) {
    // What goes into an array is easily lost track of.
    if (Launch.Regions[Address.Target].Extent != int64_t(Size))
      use(Stored);
    if (Address.Token != 0 || Size == 0)
      return escape(I, Address);
    if (const Id<ir::Variable> Name = Launch.Regions[Address.Target].Name;
        !Name || M[Name].IsModified ||
        Launch.Regions[Address.Target].Extent != int64_t(Size))
      Stored.Traits |= Trait::Counted;
    return Own.store(Address, Size, Stored);
  }
  if (!Address.Target && Address.has(Trait::Opaque))
    for (const Id<Region> Each : llvm::to_vector(Lost))
      escape(I, Value::pointer(Each));
  if (Stored.Target)
    lose(Stored);
  use(Stored, /*IsResult=*/!Address.Target ||
                  Kinds[Address.Target.index()] == Region::Kind::Global);

  constexpr size_t NearbyTouches = 8;
  bool Updates = false;
  for (size_t Position = Stored.Reading;
       Position != 0 && Position + NearbyTouches > Stored.Reading; --Position) {
    Touch &Read = Out.Touches[Position - 1];
    if (Read.Is == Touch::Kind::Read &&
        Read.Address.identity() == Address.identity() &&
        (Position == Stored.Reading || Read.FlowsInto != 0))
      Updates = Read.Updates = Read.IsUsed = Read.IsResult = true;
  }

  Touch &Write = touch(I, Written, Touch::Kind::Write, Address, Size);
  Write.Stored = Stored;
  Write.Updates = Updates;
}

void Interpreter::copy(const ir::Instruction &I) {
  const Value To = operand(I, 0), From = operand(I, 1);
  if (isPrivate(To) && isPrivate(From)) {
    checkAccess(I, I.Source, From, I.OfType, /*Writes=*/false);
    checkAccess(I, I.Written, To, I.OfType, /*Writes=*/true);
    return Own.copy(To, From, M.sizeOf(I.OfType), Guards.Since);
  }
  if (isPrivate(From))
    for (Cell &Each : Own.all(From.Target))
      use(Each.Held);
  Value Whole = load(I, I.Source, From, I.OfType);
  // Not every member need be used.
  Whole.Reading = 0;
  if (!isPrivate(From))
    Out.Touches.back().IsUsed = true;
  store(I, I.Written, To, I.OfType, Whole);
}

void Interpreter::escape(const ir::Instruction &I, const Value &Address) {
  if (isPrivate(Address))
    Own.forget(Address.Target, [&](const Value &Held) { escape(I, Held); });
  else if (Address.Target)
    touch(I, {}, Touch::Kind::Escape, Address, 0);
}

/// Makes \p Held unknown, remembering where it pointed.
void Interpreter::lose(Value &Held) {
  if (Held.Target && !llvm::is_contained(Lost, Held.Target))
    Lost.push_back(Held.Target);
  const uint32_t Reading = Held.Reading;
  Held = Own.fresh();
  Held.Reading = Reading;
}

} // namespace cudalint::device
