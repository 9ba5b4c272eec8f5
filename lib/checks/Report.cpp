//===- Report.cpp - Puts a finding into words -----------------------------===//

#include "checks/Report.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::checks {

using namespace llvm;

std::string quote(StringRef Text) {
  constexpr size_t MaxLength = 60;
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  std::string Line = join(Words, " ");
  if (Line.size() > MaxLength)
    Line.replace(Line.find_last_of(" ,([", MaxLength) % Line.size() + 1,
                 std::string::npos, "...");
  return "'" + Line + "'";
}

Report &Report::note(ir::Range Where, const Twine &Message, Fix Edits) {
  if (Where)
    Result.Notes.push_back(
        {fixes::fileRange(A.M, Where), Message.str(), std::move(Edits)});
  return *this;
}

Report &Report::noteRoute(const models::Route &Via) {
  if (!Via)
    return *this;
  Result.Edits.clear();
  erase_if(Result.Notes, [](const Note &Each) { return !Each.Edits.empty(); });
  if (Via.Failure && Via.Failure.At->Written) {
    const ir::Instruction &I = *Via.Failure.At;
    const Id<ir::Function> Callee =
        I.Site ? A.M[I.Site].Callee : Id<ir::Function>();
    note(A.M[I.Written].Where,
         Callee && A.M[Callee].IsLibrary
             ? "this happens when this call fails"
             : "this happens when an exception is thrown here");
  }
  for (const models::Route::Branch &Each : Via.Branches)
    if (Each.Condition)
      note(A.M[Each.Condition].Where,
           "this happens when " + quote(A.M[Each.Condition].Text) +
               (Each.Holds ? " is true" : " is false"));
  return *this;
}

Report &Report::fix(Fix Edits) {
  Result.Edits = std::move(Edits);
  return *this;
}

std::string spokenName(StringRef Name) {
  const auto [Class, Member] = Name.rsplit("::");
  if (Member == "(constructor)" || Member == "(destructor)")
    return ("the " + Member.drop_front().drop_back() + " of " + quote(Class))
        .str();
  return Name == "operator()" ? "the lambda" : quote(Name);
}

Report &Report::noteCalls(Site Inner, Site Known) {
  constexpr unsigned MaxCalls = 32;
  unsigned Count = 0;
  // A recursion repeats one call.
  ir::Range Last;
  for (const Frame *Callee = Inner.In; Callee->Caller && Count++ != MaxCalls &&
                                       !(Known && Known.In->isWithin(Callee));
       Callee = Callee->Caller.In) {
    const ir::Instruction &Call = *Callee->Caller.At;
    if (!Call.Written)
      continue;
    const ir::Range Where = A.M[Call.Written].Where;
    if (const ir::Range Before = std::exchange(Last, Where);
        Before.In != Where.In || Before.Begin != Where.Begin)
      note(Where, Twine(Call.Op == ir::Opcode::Launch ? "in this launch of "
                                                      : "in this call to ") +
                      spokenName(Callee->Function->Name));
  }
  return *this;
}

Report &Report::noteOrigin(const Value &Pointer, Site Use) {
  if (!Pointer.isPointer())
    return *this;
  const Object &Target = A[Pointer.Target];
  const Placement &Place = A.placeOf(Pointer.Target);
  const StringRef Memory = describe(Place.In);
  if (!Place.Origin) {
    if (Target.Name)
      note(A.M[Target.Name].Where,
           quote(A.M[Target.Name].Name) +
               (Target.Is == Object::Kind::Variable
                    ? " is declared here, as " + Memory
                : Place.Of == api::Family::Container
                    ? " is a tensor that is known to be in " + Memory
                    : " is declared to point to " + Memory));
    return *this;
  }
  const Call &Origin = *Place.Origin;
  if (Target.Is == Object::Kind::Summary && Target.Name)
    note(A.M[Target.Name].Where,
         quote(A.M[Target.Name].Name) + " only ever points to " + Memory);
  if (!Origin.Where.At->Written)
    return *this;
  const ir::Range Where = A.M[Origin.Where.At->Written].Where;
  if (Origin.find(api::Role::Self))
    note(Where, "this " + Origin.Api->Name.rsplit("::").first +
                    " keeps its elements in " + Memory);
  else if (Origin.Allocated)
    note(Where, Origin.Api->Name.substr(Origin.Api->Name.rfind(' ') + 1) +
                    (isHandle(Place.Of) ? " creates it"
                                        : " allocates " + Memory.str()) +
                    " here");
  else
    note(Where, Origin.Api->Name + " gives an address in " + Memory + " here");
  return noteCalls(Origin.Where, Use);
}

} // namespace cudalint::checks
