//===- MissingFrees.cpp - Adds the frees that leaks lack ------------------===//

#include "fixes/MissingFrees.h"
#include "fixes/Deallocators.h"

namespace cudalint::fixes {

using ir::Opcode;
using models::Leak;
using Kind = Leak::Kind;
using Shape = ir::Syntax::Shape;

llvm::StringRef deallocatorFor(const Leak &Event) {
  return deallocatorOf(Event.Allocation->row().Of,
                       !Event.Allocation->Api->Name.starts_with("cuda"));
}

static std::string freeOf(const Leak &Event, const llvm::Twine &Pointer) {
  return (deallocatorFor(Event) + "(" + Pointer + ");").str();
}

static const ir::Instruction *
findLast(const ir::Module &M, const ir::Function &F,
         llvm::function_ref<bool(const ir::Instruction &)> IsWanted) {
  const ir::Instruction *Last = nullptr;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (I.Within && IsWanted(I) &&
          (!Last || M[I.Within].Where.Begin > M[Last->Within].Where.Begin))
        Last = &I;
  return Last;
}

/// Whether the statement could use a buffer, under whatever name.
static bool mayUseBuffer(const ir::Module &M, const ir::Function &F,
                         const ir::Range &Statement) {
  return findLast(M, F, [&](const ir::Instruction &I) {
    return Statement.contains(M[I.Within].Where) &&
           (I.Site ||
            (I.Op == Opcode::Load && M.is(I.OfType, ir::Type::Kind::Pointer)));
  });
}

/// Puts \p Frees before the jump, if that has a statement of its own.
static void insertBeforeJump(const ir::Module &M, const ir::Function &F,
                             const ir::Range &Jump,
                             llvm::ArrayRef<std::string> Frees,
                             FixBuilder &Edits) {
  const ir::Instruction *Last = findLast(M, F, [&](const ir::Instruction &I) {
    return M[I.Within].Where.Begin <= Jump.Begin &&
           Jump.End <= M[I.Within].ScopeEnd;
  });
  const ir::Statement *Near = Last ? &M[Last->Within] : nullptr;
  if (Near && Near->Where.Begin == Jump.Begin &&
      !mayUseBuffer(M, F, Near->Where))
    Edits.insertBefore(*Near, Frees);
  else if (Near && Near->Where.End <= Jump.Begin && Near->After)
    Edits.insertAllAfter(*Near, Frees);
  else
    Edits.spoil();
}

/// The statement that declares the plain pointer that leaks, or null.
static const ir::Statement *declarationOf(const ir::Module &M,
                                          const Leak &Event) {
  const ir::Variable &V = M[Event.Holder];
  const bool IsPlain = V.Is == ir::Variable::Kind::Local &&
                       (M.is(V.OfType, ir::Type::Kind::Pointer) ||
                        M.is(V.OfType, ir::Type::Kind::Integer));
  const ir::Instruction *Declare =
      findLast(M, *Event.In->Function, [&](const ir::Instruction &I) {
        return I.Op == Opcode::Declare && I.Subject == Event.Holder;
      });
  // A pointer to pointers is a table, whose elements are what leaks.
  const bool IsTable =
      Event.IsInTable || !Event.Allocation->find(api::Role::Out)->slot();
  return IsPlain && !IsTable && Declare ? &M[Declare->Within] : nullptr;
}

static bool isChangedAfter(const ir::Module &M, const ir::Function &F,
                           Id<ir::Variable> Pointer,
                           const ir::Range &Allocation) {
  return findLast(M, F, [&](const ir::Instruction &I) {
    return I.Op == Opcode::Store && I.Written &&
           M[I.Written].Named == Pointer &&
           M[I.Within].Where.Begin >= Allocation.End;
  });
}

static Fix freeLocals(const ir::Module &M, llvm::ArrayRef<const Leak *> Leaks) {
  const Leak &First = *Leaks.front();
  const ir::Function &F = *First.In->Function;
  const ir::Statement *Declared = declarationOf(M, First);
  llvm::SmallVector<std::string> Frees;
  for (const Leak *Each : Leaks) {
    const ir::Statement *Own = declarationOf(M, *Each);
    // A pointer that is allocated in an inner scope may be unset at the end.
    Site Made = Each->Allocation->Where;
    while (Made && Made.In != Each->In)
      Made = Made.In->Caller;
    if (!Own || !Declared || !Made || !Made.At->Within ||
        (First.Is == Kind::Skipped
             ? Own->ScopeEnd < M[First.Exit].Where.End
             : Own->ScopeEnd != Declared->ScopeEnd ||
                   M[Made.At->Within].ScopeEnd != Own->ScopeEnd))
      return {};
    if (isChangedAfter(M, F, Each->Holder, M[Made.At->Within].Where))
      return {};
    Frees.push_back(freeOf(*Each, M[Each->Holder].Name));
  }

  FixBuilder Edits(M);
  if (First.Is == Kind::Skipped) {
    insertBeforeJump(M, F, M[First.Exit].Where, Frees, Edits);
    return Edits.take();
  }
  const auto IsInScope = [&](const ir::Instruction &I) {
    return M[I.Within].ScopeEnd == Declared->ScopeEnd;
  };
  const ir::Instruction *Place = findLast(M, F, IsInScope);
  if (First.Sibling && First.Sibling->Where.In == First.In &&
      First.Sibling->Where.At->Within && IsInScope(*First.Sibling->Where.At) &&
      !findLast(M, F, [&](const ir::Instruction &I) {
        return M[I.Within].Where.Begin >
                   M[First.Sibling->Where.At->Within].Where.Begin &&
               llvm::any_of(Leaks, [&](const Leak *Each) {
                 return Each->Holder == I.Subject;
               });
      }))
    Place = First.Sibling->Where.At;
  if (const ir::Statement &Last = M[Place->Within]; Last.After)
    Edits.insertAllAfter(Last, Frees);
  else if (!mayUseBuffer(M, F, Last.Where))
    Edits.insertBefore(Last, Frees);
  return Edits.take();
}

/// Spells each member as the free of its sibling spells that.
static Fix freeMembers(const ir::Module &M,
                       llvm::ArrayRef<const Leak *> Leaks) {
  const Call &Sibling = *Leaks.front()->Sibling;
  const ir::Syntax &Other = M.withoutCasts(Sibling.Operands.front().Written);
  llvm::StringRef Owner = Other.Text;
  if (!Other.Named || !M[Other.Named].isMemberOrGlobal() ||
      !Owner.consume_back(M[Other.Named].Name) || !Sibling.Where.At->Within ||
      !Other.IsEditable)
    return {};
  llvm::SmallVector<std::string> Frees;
  for (const Leak *Each : Leaks) {
    if (M.is(M[Each->Holder].OfType, ir::Type::Kind::Array))
      return {};
    Frees.push_back(freeOf(*Each, Owner + M[Each->Holder].Name));
  }
  FixBuilder Edits(M);
  Edits.insertAllAfter(M[Sibling.Where.At->Within], Frees);
  return Edits.take();
}

Fix addFrees(const Analysis &A, llvm::ArrayRef<const Leak *> Leaks) {
  const Leak &First = *Leaks.front();
  if (First.Is == Kind::Forgotten)
    return freeMembers(A.M, Leaks);
  if (First.Is == Kind::NeverFreed || (First.Is == Kind::Skipped && First.Exit))
    return freeLocals(A.M, Leaks);
  return {};
}

} // namespace cudalint::fixes
