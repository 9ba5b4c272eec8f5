//===- WrongSizeof.cpp - cuda-wrong-sizeof --------------------------------===//
//
// A size measures a pointer, a container or a narrower type, or has two
// sizeofs.
//
//===----------------------------------------------------------------------===//

#include "checks/Context.h"

#include "checks/Blame.h"
#include "fixes/SizeofFixes.h"
#include "fixes/Spelling.h"

namespace cudalint::checks {

using units::WrongSizeof;
using Kind = WrongSizeof::Kind;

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

static void report(Context &C, const SizeUse &Use, const WrongSizeof &Found) {
  const bool IsTwice = Found.Is == Kind::Twice;
  Report R = C.report(
      C.M[Use.Written].Where,
      problemOf(C.M, Use, Found) + "; " +
          (Use.By ? Use.By->Api->Name : "the launch") +
          (IsTwice ? " gets a size that is too large; drop one sizeof"
                   : " gets the wrong size; multiply the number of elements "
                     "by their size"));
  const ir::Range Culprit = C.M[Found.Culprit->Written].Where;
  // Whether the caller or the helper should do the scaling is a choice.
  if (IsTwice)
    R.note(Culprit, "it is already in bytes from here on",
           fixes::dropOneSizeof(C.A, C.Sizes, Use, Found));
  else
    R.fix(fixes::measureElements(C.A, C.Sizes, Use, Found));
  if (!IsTwice && !C.M[Use.Written].Where.contains(Culprit))
    R.note(Culprit, "the size is taken here");
  R.noteCalls(Use.Where);
}

static void reportItemSize(Context &C, const Call &Event) {
  const ir::Syntax &Given = C.M[Event.find(api::Role::ItemBytes)->Written];
  const Id<ir::Type> Element = elementOf(C.A, *Event.find(api::Role::Source));
  FixBuilder Edits(C.M);
  if (const std::string Name = fixes::spellType(C.M, Element, Given);
      !Name.empty())
    Edits.replace(Given, "sizeof(" + Name + ")");
  C.report(
       Given.Where,
       quote(Given.Text) + " is not the size of the buffers' " +
           quote(C.M[Element].Spelling) + " elements; " + Event.Api->Name +
           " copies the wrong number of bytes; pass the size of one element")
      .noteCalls(Event.Where)
      .note(Given.Where, "the size of an element goes here", Edits.take());
}

void checkWrongSizeof(Context &C) {
  for (const Call &Event : C.certainCalls())
    if (hasWrongItemSize(C.A, Event))
      reportItemSize(C, Event);
  for (const SizeUse &Use : C.Sizes)
    if (const std::optional<WrongSizeof> Found =
            Use.isForCuda() ? findWrongSizeof(C.A, Use) : std::nullopt;
        Found && Found->Culprit->Written)
      report(C, Use, *Found);
}

} // namespace cudalint::checks
