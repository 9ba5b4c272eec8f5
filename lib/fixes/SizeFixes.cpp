//===- SizeFixes.cpp - Where a missing sizeof belongs ---------------------===//

#include "fixes/SizeFixes.h"
#include "fixes/Spelling.h"
#include "units/Units.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint::fixes {

using api::Role;
using Shape = ir::Syntax::Shape;
using Verdict = SizeUse::Verdict;

/// The variable or member that the expression just reads.
static Id<ir::Variable> variableRead(const ir::Module &M,
                                     Id<ir::Syntax> Written) {
  return M.withoutCasts(Written).Named;
}

static bool isDefinitionOf(const Term &T, Id<ir::Variable> V) {
  return T.Is == Term::Kind::Named && T.Name == V && T.Written;
}

SmallVector<SizeFixes::Link, 4> SizeFixes::chainOf(const SizeUse &Use) const {
  Link Next{Use.Written, Use.Size};
  if (Use.IsMember) {
    if (Use.Size->Is != Term::Kind::Named || !Use.Size->Written)
      return {};
    Next = {Use.Size->Written, Use.Size->Left};
  }
  SmallVector<Link, 4> Chain = {Next};
  while (isDefinitionOf(*Next.Value, variableRead(M, Next.Written)))
    Chain.push_back(Next = {Next.Value->Written, Next.Value->Left});
  return Chain;
}

SizeFixes::SizeFixes(const Analysis &A, const units::Sizes &All)
    : A(A), M(A.M) {
  for (const SizeUse &Use : All) {
    ByCall[Use.By].push_back(&Use);
    for (const Link &Each : chainOf(Use)) {
      Reached[placeOf(Each.Written)].push_back(&Use);
      const Id<ir::Variable> Read = variableRead(M, Each.Written);
      if (Read && M[Each.Written].IsEditable)
        SizeReads[Read].insert(placeOf(Each.Written));
      if (Read && Use.isWrong() && !isDefinitionOf(*Each.Value, Read))
        Untraced.insert(Read);
    }
  }
}

/// Whether scaling what \p Named was assigned mends all its uses and harms
/// none.
bool SizeFixes::servesOnlyAsSize(const Term &Named, const SizeUse &Use) const {
  const ir::Variable &V = M[Named.Name];
  const auto Reads = SizeReads.find(Named.Name);
  if (!V.IsInSight || Reads == SizeReads.end() ||
      Reads->second.size() != V.Reads || Untraced.count(Named.Name))
    return false;
  // The bytes may not fit a type that holds the count.
  const ir::Format Holder = formatOf(M, V.OfType);
  if (Holder.isNarrow() && V.Is != ir::Variable::Kind::Parameter) {
    const auto Bytes =
        Named.constant()
            ? ir::compute(ir::Operator::Multiply, Holder, *Named.constant(),
                          int64_t(M.sizeOf(Use.Element)))
            : std::nullopt;
    if (!Bytes || Bytes->HasWrapped)
      return false;
  }
  const auto IsAlike = [&](const SizeUse *Other) {
    return !Other->WantsElements && Other->Counts != Verdict::Bytes &&
           (!Other->Element ||
            M.sizeOf(Other->Element) == M.sizeOf(Use.Element));
  };
  // Its name says that it is a count, unless other callers pass bytes.
  if (units::hintOf(V.Name) == units::NameHint::Count)
    return V.Is == ir::Variable::Kind::Parameter &&
           any_of(Reads->second, [&](Place Read) {
             return any_of(Reached.at(Read), [](const SizeUse *Other) {
               return Other->Counts == Verdict::Bytes && Other->Size->scale();
             });
           });
  return V.Is == ir::Variable::Kind::Parameter ||
         (M[Named.Written].IsEditable &&
          all_of(Reached.at(placeOf(Named.Written)), IsAlike));
}

SizeFixes::Culprit SizeFixes::culpritOf(const SizeUse &Use) const {
  Culprit Found{Use.Written, Use.Where};
  const SmallVector<Link, 4> Chain = chainOf(Use);
  for (const Link &Each : Chain) {
    Found.Edited = Each.Written;
    if (&Each == &Chain.back() || (Use.Counts != Verdict::ScalesOneTerm &&
                                   !servesOnlyAsSize(*Each.Value, Use)))
      break;
    Found.Defines = Each.Value->Name;
    // The helper takes bytes, so the mistake is its caller's.
    if (Site Caller = Found.Where.In->Caller;
        Caller &&
        is_contained(Found.Where.In->Function->Parameters, Found.Defines) &&
        any_of(M[Caller.At->Site].Arguments, [&](const ir::Argument &Given) {
          return Given.Written == Each.Value->Written;
        }))
      Found = {Each.Value->Written, Caller};
  }
  // The same expression may also be right, for other callers or other calls.
  if (Found.Edited &&
      any_of(Reached.at(placeOf(Found.Edited)), [&](const SizeUse *Other) {
        const bool IsOtherInstance =
            M[Found.Edited].IsInTemplate && M.sizeOf(Other->Element) == 1;
        return Other->WantsElements ||
               (Other->Counts == Verdict::Bytes && !IsOtherInstance);
      }))
    Found.Edited = {};
  return Found;
}

/// Whether a variable of that name is declared on the way to \p Where.
static bool isHidden(const ir::Module &M, StringRef TypeName, Site Where) {
  for (; Where; Where = Where.In->Caller)
    for (const ir::Block &B : Where.In->Function->Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (I.Subject && M[I.Subject].Name == TypeName)
          return true;
  return false;
}

/// Whether other flags may give a buffer of the use other elements.
static bool hasMacroType(const Analysis &A, const SizeUse &Use) {
  return any_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
    const ir::Syntax *Pointer =
        Each.Written ? &A.M.withoutCasts(Each.Written) : nullptr;
    while (Pointer && !Pointer->Named && Pointer->Operands[0])
      Pointer = &A.M.withoutCasts(Pointer->Operands[0]);
    return Pointer && Pointer->Named && A.M[Pointer->Named].IsTypedByMacro;
  });
}

/// Spells the size of the use's element, or returns nothing.
std::string SizeFixes::sizeOfText(const SizeUse &Use,
                                  const Culprit &Found) const {
  const ir::Syntax &Edited = M[Found.Edited];
  if (!Use.Element || !Use.IsElementCertain)
    return {};
  if (const std::string Name = spellType(M, Use.Element, Edited);
      !Name.empty() && !isHidden(M, Name, Use.Where) && !hasMacroType(A, Use))
    return "sizeof(" + Name + ")";
  // A buffer that is an argument of the same call names the type in any
  // instantiation.
  if (Found.Edited != Found.Argument || !Found.Where.At->Site)
    return {};
  for (const ir::Argument &Given : M[Found.Where.At->Site].Arguments) {
    if (!Given.Written || !M[Given.Written].IsEditable)
      continue;
    const ir::Syntax *Pointer = &M.withoutCasts(Given.Written);
    const bool IsOut = any_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
      return Each.IsOut && Each.Written == Given.Written;
    });
    if (IsOut && Pointer->Is == Shape::AddressOf)
      Pointer = &M[Pointer->Operands[0]];
    std::string Stars =
        IsOut && Pointer == &M.withoutCasts(Given.Written) ? "**" : "*";
    Id<ir::Type> T = Pointer->OfType;
    for (size_t Level = 0; Level != Stars.size(); ++Level)
      T = M.is(T, ir::Type::Kind::Array) ? M[T].Element : M.pointee(T);
    if (T && M[T].Spelling == M[Use.Element].Spelling)
      return "sizeof(" + Stars + textAt(*Pointer, ir::Precedence::Prefix) + ")";
  }
  return {};
}

void SizeFixes::parenthesize(const SizeUse &Use, FixBuilder &Edits) const {
  const Culprit Found = culpritOf(Use);
  const ir::Syntax *Sum =
      Found.Edited ? &M.withoutCasts(Found.Edited) : nullptr;
  if (!Sum || (Sum->Is != Shape::Sum && Sum->Is != Shape::Difference)) {
    Edits.spoil();
    return;
  }
  const ir::Syntax *First = &M[Sum->Operands[0]];
  const ir::Syntax *Last = &M[Sum->Operands[1]];
  const bool IsRightScaled = bool(Use.Size->unnamed().Right->scale());
  if (const ir::Syntax &Product = IsRightScaled ? *Last : *First;
      Product.Is != Shape::Product)
    Edits.spoil();
  else if (IsRightScaled)
    Last = &M[Product.Operands[0]];
  else
    First = &M[Product.Operands[1]];
  if (!First->IsEditable)
    Edits.spoil();
  Edits.replace(First->Where.start(), "(");
  Edits.surround(*Last, "", ")");
}

/// Mends \p Use for the elements of \p Like.
void SizeFixes::mend(const SizeUse &Use, const SizeUse &Like,
                     FixBuilder &Edits) const {
  SizeUse Typed = Use;
  Typed.Counts = Like.Counts;
  if (!Use.isWrong()) {
    Typed.Element = Like.Element;
    Typed.IsElementCertain = Like.IsElementCertain;
  }
  if (Typed.Counts == Verdict::ScalesOneTerm) {
    parenthesize(Typed, Edits);
    return;
  }
  const Culprit Found = culpritOf(Typed);
  // All the uses of one definition must spell its factor alike.
  if (Found.Edited && Found.Defines)
    for (const SizeUse *Other : reverse(Reached.at(placeOf(Found.Edited))))
      if (Other->isWrong())
        Typed.Element = Other->Element;
  const std::string Size = Found.Edited ? sizeOfText(Typed, Found) : "";
  if (Size.empty()) {
    Edits.spoil();
    return;
  }
  const bool NeedsParentheses =
      !ir::bindsAtLeast(M[Found.Edited].Binds, ir::Precedence::Product);
  Edits.surround(M[Found.Edited], NeedsParentheses ? "(" : "",
                 (NeedsParentheses ? ") * " : " * ") + Size);
}

Fix SizeFixes::fixFor(const SizeUse &Use) const {
  FixBuilder Edits(M);
  mend(Use, Use, Edits);
  for (const SizeUse::Buffer &Each : Use.Buffers)
    if (const Call *Origin = Each.Pointer.isPointer()
                                 ? A.placeOf(Each.Pointer.Target).Origin
                                 : nullptr)
      for (const SizeUse *Size : ByCall.lookup(Origin))
        if (Size->isWrong() ||
            (Size->Size->Value == Use.Size->Value && Size->Is == Use.Is))
          mend(*Size, Size->isWrong() ? *Size : Use, Edits);
  // A pitch must not stay below the width.
  if (Use.Is == Role::Width)
    for (const SizeUse *Pitch : ByCall.lookup(Use.By))
      if (Pitch != &Use &&
          (Pitch->isWrong() || Pitch->Size->Value == Use.Size->Value))
        mend(*Pitch, Use, Edits);
  return Edits.take();
}

} // namespace cudalint::fixes
