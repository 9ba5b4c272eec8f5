//===- Context.cpp - What a check works with ------------------------------===//

#include "checks/Context.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::checks {

using namespace analysis;

static bool isWithin(Site Where, const Frame *Outer) {
  return Where && (Where.In == Outer || isWithin(Where.In->Caller, Outer));
}

FileRange fileRange(const ir::Module &M, ir::Range Where) {
  return Where ? FileRange{M.Files[Where.In].Path, Where.Begin, Where.End}
               : FileRange();
}

Site launchOf(Site Where) {
  while (Where.In->IsOnDevice)
    Where = Where.In->Caller;
  return Where;
}

Handover handoverOf(const Analysis &A, const Access &Event) {
  if (!Event.Where.In->IsOnDevice)
    return {Event.Where, Event.Written, true};
  const Site Where = launchOf(Event.Where);
  const Launch &Started = *find_if(A.Seen.Launches, [&](const Launch &Each) {
    return Each.Kernel && isWithin(Event.Where, Each.Kernel);
  });
  SmallVector<Id<ir::Syntax>, 1> Matching;
  for (const auto &[Given, Pointer] :
       zip(drop_begin(A.M[Where.At->Site].Arguments, ir::FirstKernelArgument),
           Started.Arguments))
    if (Given.Written && Pointer.Is == Event.Pointer.Is &&
        A.M.is(Given.OfType, ir::Type::Kind::Pointer) &&
        (Pointer.isPointer() ? Pointer.Target == Event.Pointer.Target
                             : Pointer.constant() == Event.Pointer.constant()))
      Matching.push_back(Given.Written);
  // Several missing pointers cannot be told apart.
  const bool IsDirect =
      Event.Pointer.isPointer() ? !Matching.empty() : Matching.size() == 1;
  return {Where, IsDirect ? Matching.front() : Where.At->Written, IsDirect};
}

bool isInBrokenCode(Site Where) {
  return Where &&
         (Where.In->Function->HasErrors || isInBrokenCode(Where.In->Caller));
}

bool isKind(const ir::Module &M, const Term &Number) {
  const Term *Inner = &Number;
  while (Inner->Is == Term::Kind::Named && Inner->Left->Is == Term::Kind::Named)
    Inner = Inner->Left;
  return Inner->Is == Term::Kind::Named &&
         M[Inner->Name].Is == ir::Variable::Kind::Constant &&
         !M[Inner->Name].Where &&
         StringRef(M[Inner->Name].Name).starts_with("cudaMemcpy");
}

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

std::string textAt(const ir::Syntax &Written, ir::Precedence Needed) {
  return Written.Binds >= Needed ? Written.Text : "(" + Written.Text + ")";
}

StringRef describe(api::Space In) {
  static constexpr std::array Names = {
      "memory",         "pageable host memory", "pinned host memory",
      "managed memory", "device memory",        "a device variable",
      "shared memory"};
  static_assert(Names.size() == size_t(api::Space::Shared) + 1);
  return Names[size_t(In)];
}

void FixBuilder::replace(ir::Range Where, const Twine &Text) {
  IsSpoiled |= !Where;
  Edit Added{fileRange(M, Where), Text.str()};
  if (!is_contained(Edits, Added))
    Edits.push_back(std::move(Added));
}

void FixBuilder::replace(const ir::Syntax &Written, const Twine &Text) {
  IsSpoiled |= !Written.IsEditable;
  replace(Written.Where, Text);
}

void FixBuilder::surround(const ir::Syntax &Written, StringRef Before,
                          const Twine &After) {
  IsSpoiled |= !Written.IsEditable;
  if (!Before.empty())
    replace(Written.Where.start(), Before);
  if (!After.str().empty())
    replace(Written.Where.finish(), After);
}

static std::string separator(const ir::Module &M, const ir::Statement &Beside) {
  return Beside.IsOnOwnLines
             ? M.Files[Beside.Where.In].LineBreak + Beside.Indentation
             : " ";
}

void FixBuilder::insertBefore(const ir::Statement &Next,
                              ArrayRef<std::string> Statements) {
  const std::string Separator = separator(M, Next);
  replace(Next.Where.start(), join(Statements, Separator) + Separator);
}

void FixBuilder::insertAfter(const ir::Statement &Previous, StringRef Code) {
  replace(Previous.After, separator(M, Previous) + Code);
}

Fix FixBuilder::take() {
  llvm::sort(Edits);
  const bool Overlaps =
      adjacent_find(Edits, [](const Edit &A, const Edit &B) {
        return A.Range.File == B.Range.File &&
               (A.Range.End > B.Range.Begin || A.Range == B.Range);
      }) != Edits.end();
  return IsSpoiled || Overlaps ? Fix() : std::move(Edits);
}

Report &Report::note(ir::Range Where, const Twine &Message, Fix Edits) {
  if (Where)
    Result.Notes.push_back(
        {fileRange(A.M, Where), Message.str(), std::move(Edits)});
  return *this;
}

Report &Report::fix(Fix Edits) {
  Result.Edits = std::move(Edits);
  return *this;
}

/// A function's name as a user would say it.
static std::string spokenName(StringRef Name) {
  const auto [Class, Member] = Name.rsplit("::");
  if (Member == "(constructor)" || Member == "(destructor)")
    return ("the " + Member.drop_front().drop_back() + " of " + quote(Class))
        .str();
  return Name == "operator()" ? "the lambda" : quote(Name);
}

Report &Report::noteCalls(Site Inner, Site Known) {

  for (const Frame *Callee = Inner.In;
       Callee->Caller && !isWithin(Known, Callee); Callee = Callee->Caller.In) {
    const ir::Instruction &Call = *Callee->Caller.At;
    if (Call.Written)
      note(A.M[Call.Written].Where,
           Twine(Call.Op == ir::Opcode::Launch ? "in this launch of "
                                               : "in this call to ") +
               spokenName(Callee->Function->Name));
  }
  return *this;
}

Report &Report::noteOrigin(const Value &Pointer, Site Use) {
  if (!Pointer.isPointer())
    return *this;
  const Object &Target = A[Pointer.Target];
  const StringRef Memory = describe(Target.In);
  if (!Target.Origin) {
    if (Target.Name)
      note(A.M[Target.Name].Where,
           quote(A.M[Target.Name].Name) +
               (Target.Is == Object::Kind::Variable
                    ? " is declared here, as " + Memory
                    : " is declared to point to " + Memory));
    return *this;
  }
  const Call &Origin = *Target.Origin;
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
                    " allocates " + Memory + " here");
  else
    note(Where, Origin.Api->Name + " gives an address in " + Memory + " here");
  return noteCalls(Origin.Where, Use);
}

Report Context::report(ir::Range Where, const Twine &Message) {
  Finding &Added = Reported.emplace_back();
  Added.Where = fileRange(M, Where);
  Added.Message = Message.str();
  return {A, Added};
}

const std::deque<SizeUse> &Context::sizes() {
  if (!Sizes) {
    Sizes = judgeSizes(A);
    for (const SizeUse &Use : *Sizes)
      SizesByCall[{Use.By, Use.Is}] = &Use;
  }
  return *Sizes;
}

const SizeUse *Context::sizeOf(const Call &Event, api::Role Is) {
  sizes();
  return SizesByCall.lookup({&Event, Is});
}

static Fix *fixOf(Finding &F) {
  const auto WithFix =
      find_if(F.Notes, [](const Note &N) { return !N.Edits.empty(); });
  if (F.Edits.empty() && WithFix != F.Notes.end())
    return &WithFix->Edits;
  return F.Edits.empty() ? nullptr : &F.Edits;
}

std::vector<Finding> Context::takeFindings(StringRef Check) {
  std::map<std::pair<std::string, unsigned>, std::vector<Finding *>> ByPlace;
  for (Finding &Each : Reported)
    if (!Each.Where.File.empty())
      ByPlace[{Each.Where.File, Each.Where.Begin}].push_back(&Each);

  std::vector<Finding> Kept;
  for (const std::vector<Finding *> &Alike : make_second_range(ByPlace)) {
    Finding &Best = **min_element(Alike, [](Finding *A, Finding *B) {
      return std::pair(!fixOf(*A), A->Notes.size()) <
             std::pair(!fixOf(*B), B->Notes.size());
    });
    // A fix must suit every caller and every instantiation.
    Fix *Edits = fixOf(Best);
    if (any_of(Alike, [&](Finding *Other) {
          return fixOf(*Other) && *fixOf(*Other) != *Edits;
        }))
      Edits->clear();
    Best.Check = Check;
    Kept.push_back(std::move(Best));
  }
  Reported.clear();
  return Kept;
}

} // namespace cudalint::checks
