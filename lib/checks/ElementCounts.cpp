//===- ElementCounts.cpp - A count that is given as bytes -----------------===//

#include "checks/ElementCounts.h"

namespace cudalint::checks {

using fixes::SizeFixes;
using llvm::StringRef;
using units::Reason;
using Verdict = SizeUse::Verdict;

static std::string fractionOf(uint64_t Size) {
  if (Size == 2 || Size == 4 || Size == 8)
    return Size == 2 ? "half" : Size == 4 ? "a quarter" : "an eighth";
  return "1/" + std::to_string(Size);
}

static std::string explain(const ir::Module &M, const Reason &Why) {
  const std::string Text = quote(Why.Text);
  switch (Why.Is) {
  case Reason::Kind::Scaled:
    return "the count is turned into bytes here, in " + Text;
  case Reason::Kind::Indexes:
    return "the count bounds the index in " + Text;
  case Reason::Kind::Launches:
    return "the launch has a thread for each element of " + Text;
  case Reason::Kind::IsLength:
    return "the count is a number of " +
           (Why.Element ? quote(M[Why.Element].Spelling) + " " : "") +
           "elements in " + Text;
  case Reason::Kind::Measures:
  case Reason::Kind::IsBare:
    break;
  }
  return Why.IsVariable
             ? Text + " has room for that many elements"
             : "the same number of elements is measured in bytes here";
}

void reportElementCount(Context &C, const SizeUse &Use, StringRef Wanted,
                        StringRef Outcome) {
  const ir::Module &M = C.M;
  const SizeFixes::Culprit Found = C.SizeEdits.culpritOf(Use);
  const bool IsInCaller = Found.Where.In != Use.Where.In;
  const StringRef Callee = Use.By ? Use.By->Api->Name : "a launch";
  Id<ir::Syntax> Count = Use.IsMember && !IsInCaller && Use.Size->Written
                             ? Use.Size->Written
                             : Found.Argument;
  // A macro's own variable means nothing to the macro's user.
  if (const Term *Held = Use.Size;
      !M[Count].IsEditable && M[Count].Is == ir::Syntax::Shape::Name &&
      Held->Is == Term::Kind::Named && Held->Name == M[Count].Named &&
      Held->Written && M[Held->Written].IsEditable)
    Count = Held->Written;
  const std::string Element = quote(M[Use.Element].Spelling);
  const std::string Mistake =
      Use.Counts == Verdict::ScalesOneTerm
          ? "only one term of " +
                quote(M[Found.Edited ? Found.Edited : Count].Text) +
                " is multiplied by the size of " + Element +
                "; the sum needs parentheses"
          : quote(M[Count].Text) + " counts " + Element + " elements; only " +
                fractionOf(M.sizeOf(Use.Element)) + " of " + Outcome.str();
  Report R = C.report(M[Found.Argument].Where, Callee + " takes " + Wanted +
                                                   " in bytes, but " + Mistake);
  R.fix(C.SizeEdits.fixFor(Use));
  if (IsInCaller)
    R.note(M[Use.Written].Where, "it reaches " + Callee + " here")
        .noteCalls(Use.Where, Found.Where);
  if (Found.Edited && Found.Edited != Found.Argument)
    R.note(M[Found.Edited].Where,
           (Found.Defines ? quote(M[Found.Defines].Name) : "the width") +
               " gets its value here");
  if (Use.Why.Is != Reason::Kind::IsBare) {
    if (!M[Found.Argument].Where.contains(Use.Why.Where))
      R.note(Use.Why.Where, explain(M, Use.Why));
  } else if (const Id<ir::Variable> Name = M.withoutCasts(Count).Named) {
    R.note(M[Name].Where,
           quote(M[Name].Name) + " is a constant with no sizeof in it");
  }
  R.noteCalls(Found.Where);
}

} // namespace cudalint::checks
