//===- HostCopies.cpp - Gives the host a copy of a symbol -----------------===//

#include "fixes/HostCopies.h"

#include "fixes/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::fixes {

using Shape = ir::Syntax::Shape;

/// Whether the statement neither loops nor starts work that could change a
/// symbol while its copy is in use.
static bool runsInOneStep(const Analysis &A, Site Where) {
  const ir::Function &F = *Where.In->Function;
  const engine::LoopNest &Nest = A.nestOf(F);
  for (const auto &[Index, B] : llvm::enumerate(F.Blocks))
    for (const ir::Instruction &I : B.Instructions)
      if (I.Within == Where.At->Within &&
          (I.Op == ir::Opcode::Launch ||
           (Nest.loopAt(Index) && B.Successors.size() == 2)))
        return false;
  return true;
}

/// The variable's name in an access such as `config.steps` or `&pointer`.
static const ir::Syntax &rootOf(const ir::Module &M, Id<ir::Syntax> Written) {
  const ir::Syntax &E = M.withoutCasts(Written);
  return llvm::is_contained({Shape::AddressOf, Shape::Member}, E.Is)
             ? rootOf(M, E.Operands[0])
             : E;
}

std::string HostCopies::nameFor(Site Where, Id<ir::Variable> Symbol) {
  auto &Statements = Mended[{Where.In->Function, Symbol}];
  if (!llvm::is_contained(Statements, Where.At->Within))
    Statements.push_back(Where.At->Within);
  const size_t Earlier =
      llvm::find(Statements, Where.At->Within) - Statements.begin();
  const std::string Name = "host_" + M[Symbol].Name +
                           (Earlier == 0 ? "" : std::to_string(Earlier + 1));
  const bool IsTaken = llvm::any_of(
      skim(M.Variables), [&](const ir::Variable &V) { return V.Name == Name; });
  return IsTaken ? "" : Name;
}

Fix HostCopies::fixFor(Site Where, Id<ir::Variable> Symbol) {
  if (!Where.At->Within ||
      Where.In->Function->RunsOn != ir::Function::Side::Host ||
      M.is(M[Symbol].OfType, ir::Type::Kind::Array) || !runsInOneStep(A, Where))
    return {};
  const ir::Statement &Whole = M[Where.At->Within];
  const std::string Copy = nameFor(Where, Symbol);

  FixBuilder Edits(M);
  const ir::Syntax *Name = nullptr;
  bool Reads = false, Writes = false;
  for (const Access &Event : A.Seen.Accesses) {
    if (Event.Where.In != Where.In ||
        Event.Where.At->Within != Where.At->Within ||
        A.spaceOf(Event.Pointer) != api::Space::Symbol ||
        A[Event.Pointer.Target].Name != Symbol)
      continue;
    Name = &rootOf(M, Event.Written);
    if (Name->Named != Symbol)
      return {};
    Edits.replace(*Name, Copy);
    Writes |= Event.Writes;
    // Only a write of the whole variable that surely runs needs no old value.
    const bool Replaces =
        Event.Writes &&
        (Event.Through
             ? Whole.IsWrapper ||
                   M[Event.Where.At->Written].Where.Begin == Whole.Where.Begin
             : Name == &M[Event.Written] &&
                   Name->Where.Begin == Whole.Where.Begin);
    Reads |= !Replaces || M.is(M[Symbol].OfType, ir::Type::Kind::Record);
  }
  // Statements inside it would run before the new value is stored.
  const bool HasInner =
      Writes &&
      llvm::any_of(skim(M.Statements), [&](const ir::Statement &Other) {
        return Whole.Where.contains(Other.Where) &&
               Other.Where.Begin != Whole.Where.Begin;
      });
  const std::string Type = Name ? spellType(M, M[Symbol].OfType, *Name) : "";
  if (Copy.empty() || Type.empty() || HasInner || (Writes && Whole.Jumps))
    return {};

  const std::string Size = ", sizeof(" + Copy + "));";
  llvm::SmallVector<std::string, 2> Before = {
      Type + (Type.back() == '*' ? "" : " ") + Copy + ";"};
  if (Reads)
    Before.push_back("cudaMemcpyFromSymbol(&" + Copy + ", " + Name->Text +
                     Size);
  Edits.insertBefore(Whole, Before);
  if (Writes)
    Edits.insertAfter(Whole,
                      "cudaMemcpyToSymbol(" + Name->Text + ", &" + Copy + Size);
  return Edits.take();
}

} // namespace cudalint::fixes
