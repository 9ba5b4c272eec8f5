//===- KernelFixes.cpp - Edits of guards, grids and products --------------===//

#include "fixes/KernelFixes.h"

namespace cudalint::fixes {

using ir::Precedence;
using Shape = ir::Syntax::Shape;

Fix guardIndex(const ir::Module &M, const models::Replay &Run,
               const ir::Instruction &Access, Id<ir::Syntax> Written,
               int64_t Count) {
  const ir::Function &Kernel = *Run.Launch.Kernel;
  const ir::Syntax &Element = M[Written];
  if (Element.Is != Shape::Subscript || !Access.Within ||
      M[Element.Operands[1]].Is != Shape::Name)
    return {};
  // A thread that returns must not be missed at a barrier, or leave a loop's
  // work undone.
  const ir::Variable &Index = M[M[Element.Operands[1]].Named];
  const bool IsStraight = llvm::all_of(Kernel.Blocks, [&](const ir::Block &B) {
    return B.Successors.size() < 2 &&
           llvm::none_of(
               B.Instructions,
               [&](const ir::Instruction &I) {
                 return I.Site && M[I.Site].Callee &&
                        M[M[I.Site].Callee].Name.find("sync") !=
                            std::string::npos;
               });
  });
  const ir::Statement &Next = M[Access.Within];
  if (!IsStraight || Next.ScopeEnd != Kernel.End.Begin ||
      Index.Where.Begin >= Next.Where.Begin)
    return {};
  llvm::SmallVector<llvm::StringRef, 1> Bounds;
  for (const auto &[Parameter, Given] :
       llvm::zip(Kernel.Parameters, Run.Launch.Arguments))
    if (Given.isNumber() && Given.Number == Count && !M[Parameter].IsModified &&
        !M[Parameter].Name.empty())
      Bounds.push_back(M[Parameter].Name);
  if (Bounds.size() != 1)
    return {};
  FixBuilder Edits(M);
  Edits.insertBefore(Next, {"if (" + Index.Name +
                            " >= " + Bounds.front().str() + ") return;"});
  return Edits.take();
}

Fix makeAtomic(const ir::Module &M, const device::Touch &Update) {
  const ir::Instruction &I = *Update.At;
  if (!I.Within || !I.Source ||
      !llvm::is_contained<llvm::StringRef>(
          {"int", "unsigned int", "float", "double", "unsigned long long"},
          M[I.OfType].Spelling))
    return {};
  const ir::Syntax &Place = M[Update.Written], &Whole = M[I.Source];
  llvm::StringRef Added = Whole.Text;
  if (I.IsVolatile || !Added.consume_front(Place.Text) ||
      !(Added = Added.ltrim()).consume_front("+=") ||
      Whole.Where.End + 1 != M[I.Within].Where.End)
    return {};
  FixBuilder Edits(M);
  const std::string Address = Place.Is == Shape::Dereference
                                  ? M[Place.Operands[0]].Text
                                  : "&" + Place.Text;
  Edits.replace(Whole, "atomicAdd(" + Address + ", " + Added.ltrim() + ")");
  return Edits.take();
}

Fix roundUp(const ir::Module &M, const models::GridFormula &Formula) {
  if (!Formula.Quotient || (Formula.RoundsUp && !Formula.CeilsInteger) ||
      M[Formula.Quotient].Is != Shape::Quotient)
    return {};
  const auto [Dividend, Divisor] = M[Formula.Quotient].Operands;
  FixBuilder Edits(M);
  Edits.surround(M[Dividend], "(",
                 " + " + textAt(M[Divisor], Precedence::Product) + " - 1)");
  return Edits.take();
}

/// Whether all that the block computes from the result at \p Position ends in
/// 64 bits.
static bool staysWide(const ir::Module &M, const ir::Block &B,
                      ir::Register Position) {
  for (const auto &[Own, User] :
       llvm::drop_begin(llvm::enumerate(B.Instructions), Position)) {
    const auto *Use = llvm::find(User.Operands, Position);
    if (Use == User.Operands.end())
      continue;
    const size_t Place = Use - User.Operands.begin();
    const Id<ir::Type> Into = User.Site && Place < M[User.Site].Arguments.size()
                                  ? M[User.Site].Arguments[Place].OfType
                                  : User.OfType;
    if (User.Op == ir::Opcode::Binary || User.Op == ir::Opcode::Name ||
                (User.Op == ir::Opcode::Convert && !User.Written)
            ? !staysWide(M, B, Own)
            : User.Op != ir::Opcode::Offset && formatOf(M, Into).isNarrow())
      return false;
  }
  return true;
}

static bool staysWide(const ir::Module &M, Id<ir::Syntax> Product) {
  const ir::Range &Place = M[Product].Where;
  for (const ir::Function &F : M.Functions)
    if (F.Where.In == Place.In && F.Where.Begin <= Place.Begin &&
        Place.End <= F.End.End)
      for (const ir::Block &B : F.Blocks)
        for (const auto &[Position, I] : llvm::enumerate(B.Instructions))
          if (I.Op == ir::Opcode::Binary && I.Written == Product)
            return staysWide(M, B, Position);
  return false;
}

Fix widenFirst(const ir::Module &M, Id<ir::Syntax> Product) {
  if (M[Product].Is != Shape::Product || !staysWide(M, Product))
    return {};
  const ir::Syntax *First = &M[Product];
  while (First->Is == Shape::Product)
    First = &M[First->Operands[0]];
  if (!ir::bindsAtLeast(First->Binds, Precedence::Prefix))
    return {};
  FixBuilder Edits(M);
  Edits.surround(*First, "(size_t)", "");
  return Edits.take();
}

} // namespace cudalint::fixes
