//===- SizeofFixes.cpp - Mends a wrong sizeof -----------------------------===//

#include "fixes/SizeofFixes.h"
#include "fixes/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::fixes {

using units::WrongSizeof;
using Kind = WrongSizeof::Kind;

static Id<ir::Syntax> productWith(const ir::Module &M, Id<ir::Syntax> Factor) {
  for (const Id<ir::Syntax> Each : ir::skim(idsOf(M.Syntaxes)))
    if (M[Each].Is == ir::Syntax::Shape::Product &&
        llvm::is_contained(M[Each].Operands, Factor))
      return Each;
  return {};
}

static void mend(const Analysis &A, const SizeUse &Use,
                 const WrongSizeof &Found, FixBuilder &Edits) {
  const ir::Module &M = A.M;
  const ir::Syntax &Written = M[Found.Culprit->Written];
  const std::string Element = spellType(M, Use.Element, Written);
  if (Found.Is == Kind::Twice) {
    const Id<ir::Syntax> Product = productWith(M, Found.Culprit->Written);
    if (!Product)
      return Edits.spoil();
    Edits.replace(
        M[Product],
        M[M[Product].Operands[M[Product].Operands[0] == Found.Culprit->Written]]
            .Text);
  } else if (Element.empty() || !Use.IsElementCertain) {
    Edits.spoil();
  } else if (!Found.IsAlone || Found.Is == Kind::OfNarrowerType) {
    Edits.replace(Written, "sizeof(" + Element + ")");
  } else if (Found.Is == Kind::OfContainer && Written.Operands[0]) {
    Edits.replace(Written, textAt(M.withoutCasts(Written.Operands[0]),
                                  ir::Precedence::Postfix) +
                               ".size() * sizeof(" + Element + ")");
  } else {
    // How many elements a pointer points to is not to be seen.
    Edits.spoil();
  }
}

static bool hasFactor(const Term &T, const ir::Module &M,
                      const ir::Syntax &Factor) {
  if (T.Is == Term::Kind::SizeOf)
    return T.Written && &M[T.Written] == &Factor;
  return (T.Left && hasFactor(*T.Left, M, Factor)) ||
         (T.Right && hasFactor(*T.Right, M, Factor));
}

Fix dropOneSizeof(const Analysis &A, const units::Sizes &All,
                  const SizeUse &Use, WrongSizeof Found) {
  for (const Term *Factor : {Found.Culprit, Found.Second}) {
    if (!Factor->Written || llvm::any_of(All, [&](const SizeUse &Other) {
          return hasFactor(*Other.Size, A.M, A.M[Factor->Written]) &&
                 !findWrongSizeof(A, Other);
        }))
      continue;
    FixBuilder Edits(A.M);
    Found.Culprit = Factor;
    mend(A, Use, Found, Edits);
    return Edits.take();
  }
  return {};
}

Fix measureElements(const Analysis &A, const units::Sizes &All,
                    const SizeUse &Use, const WrongSizeof &Found) {
  FixBuilder Edits(A.M);
  mend(A, Use, Found, Edits);
  for (const SizeUse &Other : All) {
    // The same sizeof may be right for another buffer.
    if (hasFactor(*Other.Size, A.M, A.M[Found.Culprit->Written]) &&
        Other.Element && A.M.sizeOf(Other.Element) != A.M.sizeOf(Use.Element))
      Edits.spoil();
    // A buffer that was allocated with the same mistake has to grow too.
    const bool AllocatesABuffer =
        Other.By && llvm::any_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
          return Each.Pointer.isPointer() &&
                 Each.Pointer.Target == Other.By->Allocated;
        });
    if (const std::optional<WrongSizeof> Own =
            AllocatesABuffer ? findWrongSizeof(A, Other) : std::nullopt)
      mend(A, Other, *Own, Edits);
  }
  return Edits.take();
}

} // namespace cudalint::fixes
