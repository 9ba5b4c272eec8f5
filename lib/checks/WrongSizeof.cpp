//===- WrongSizeof.cpp - cuda-wrong-sizeof --------------------------------===//
//
// A size measures a pointer, a container or a narrower type, or has two
// sizeofs.
//
//===----------------------------------------------------------------------===//

#include "checks/Mistakes.h"
#include "checks/Registry.h"
#include "checks/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using Kind = WrongSizeof::Kind;

static const ir::Syntax *productWith(const ir::Module &M,
                                     Id<ir::Syntax> Factor) {
  const auto Found = llvm::find_if(M.Syntaxes, [&](const ir::Syntax &E) {
    return E.Is == ir::Syntax::Shape::Product &&
           llvm::is_contained(E.Operands, Factor);
  });
  return Found == M.Syntaxes.end() ? nullptr : &*Found;
}

static void mend(const Analysis &A, const SizeUse &Use,
                 const WrongSizeof &Found, FixBuilder &Edits) {
  const ir::Module &M = A.M;
  const ir::Syntax &Written = M[Found.Culprit->Written];
  const std::string Element = spellType(M, Use.Element, Written);
  if (Found.Is == Kind::Twice) {
    const ir::Syntax *Product = productWith(M, Found.Culprit->Written);
    if (!Product)
      return Edits.spoil();
    Edits.replace(
        *Product,
        M[Product->Operands[Product->Operands[0] == Found.Culprit->Written]]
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

/// Drops whichever of the two sizeofs no correct size depends on.
static Fix dropOne(Context &C, const SizeUse &Use, WrongSizeof Found) {
  for (const Term *Factor : {Found.Culprit, Found.Second}) {
    if (!Factor->Written || llvm::any_of(C.sizes(), [&](const SizeUse &Other) {
          return hasFactor(*Other.Size, C.M, C.M[Factor->Written]) &&
                 !findWrongSizeof(C.A, Other);
        }))
      continue;
    FixBuilder Edits(C.M);
    Found.Culprit = Factor;
    mend(C.A, Use, Found, Edits);
    return Edits.take();
  }
  return {};
}

static Fix fixFor(Context &C, const SizeUse &Use, const WrongSizeof &Found) {
  FixBuilder Edits(C.M);
  mend(C.A, Use, Found, Edits);
  for (const SizeUse &Other : C.sizes()) {
    // The same sizeof may be right for another buffer.
    if (hasFactor(*Other.Size, C.M, C.M[Found.Culprit->Written]) &&
        Other.Element && C.M.sizeOf(Other.Element) != C.M.sizeOf(Use.Element))
      Edits.spoil();
    // A buffer that was allocated with the same mistake has to grow too.
    const bool AllocatesABuffer =
        Other.By && llvm::any_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
          return Each.Pointer.isPointer() &&
                 Each.Pointer.Target == Other.By->Allocated;
        });
    if (const std::optional<WrongSizeof> Own =
            AllocatesABuffer ? findWrongSizeof(C.A, Other) : std::nullopt)
      mend(C.A, Other, *Own, Edits);
  }
  return Edits.take();
}

static std::string problemOf(const ir::Module &M, const SizeUse &Use,
                             const WrongSizeof &Found) {
  const std::string Text = quote(M[Found.Culprit->Written].Text);
  const std::string Element = quote(M[Use.Element].Spelling);
  switch (Found.Is) {
  case Kind::OfPointer:
    return Text + " is the size of a pointer, not of the " + Element +
           " data that it points to";
  case Kind::OfContainer:
    return Text + " is the size of the container object, not of its " +
           Element + " elements";
  case Kind::OfNumber:
    return Text + " is the size of an integer, not of that many elements";
  case Kind::OfNarrowerType:
    return Text + " is less than the size of the buffer's " + Element +
           " elements";
  case Kind::Twice:
    break;
  }
  return quote(M[Use.Written].Text) + " is multiplied by the size of " +
         Element + " twice";
}

void checkWrongSizeof(Context &C) {
  for (const SizeUse &Use : C.sizes()) {
    const std::optional<WrongSizeof> Found =
        Use.isForCuda() ? findWrongSizeof(C.A, Use) : std::nullopt;
    if (!Found || !Found->Culprit->Written)
      continue;
    const bool IsTwice = Found->Is == Kind::Twice;
    Report R = C.report(
        C.M[Use.Written].Where,
        problemOf(C.M, Use, *Found) + "; " +
            (Use.By ? Use.By->Api->Name : "the launch") +
            (IsTwice ? " gets a size that is too large; drop one sizeof"
                     : " gets the wrong size; multiply the number of elements "
                       "by their size"));
    const ir::Range Culprit = C.M[Found->Culprit->Written].Where;
    // Whether the caller or the helper should do the scaling is a choice.
    if (IsTwice)
      R.note(Culprit, "it is already in bytes from here on",
             dropOne(C, Use, *Found));
    else
      R.fix(fixFor(C, Use, *Found));
    if (!IsTwice && !C.M[Use.Written].Where.contains(Culprit))
      R.note(Culprit, "the size is taken here");
    R.noteCalls(Use.Where);
  }
}

} // namespace cudalint::checks
