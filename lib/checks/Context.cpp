//===- Context.cpp - What a check works with ------------------------------===//

#include "checks/Context.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cudalint::checks {

using namespace llvm;

Report Context::report(ir::Range Where, const Twine &Message) {
  Finding &Added = Reported.emplace_back();
  Added.Where = fixes::fileRange(M, Where);
  Added.Message = Message.str();
  return {A, Added};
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
    for (Note &Each : Best.Notes)
      if (!Each.Edits.empty())
        Each.Message += " (a possible fix)";
    Best.Check = Check;
    Kept.push_back(std::move(Best));
  }
  Reported.clear();
  return Kept;
}

} // namespace cudalint::checks
