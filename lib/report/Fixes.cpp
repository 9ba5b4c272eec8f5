#include "report/Fixes.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint::report {

const Fix &fixOf(const Finding &F, FixLevel Level) {
  if (F.Edits.empty() && Level == FixLevel::WithNotes)
    for (const Note &N : F.Notes)
      if (!N.Edits.empty())
        return N.Edits;
  return F.Edits;
}

Fix normalise(Fix Edits) {
  stable_sort(Edits,
              [](const Edit &A, const Edit &B) { return A.Range < B.Range; });
  Fix Joined;
  for (Edit &Next : Edits) {
    bool IsInsertion = Next.Range.Begin == Next.Range.End;
    if (IsInsertion && !Joined.empty() && Joined.back().Range == Next.Range)
      Joined.back().Text += Next.Text;
    else if (Joined.empty() || !(Joined.back() == Next))
      Joined.push_back(std::move(Next));
  }
  return Joined;
}

/// Ranges that only touch do not overlap, but two insertions at one place do:
/// nothing says which comes first.
static bool overlap(const FileRange &A, const FileRange &B) {
  return A == B || (A.File == B.File && A.Begin < B.End && B.Begin < A.End);
}

bool EditSet::conflicts(const Edit &Candidate) const {
  // The accepted edits are disjoint, so only the neighbours can be in the way.
  auto After = Accepted.lower_bound(Candidate);
  return (After != Accepted.end() && overlap(After->Range, Candidate.Range)) ||
         (After != Accepted.begin() &&
          overlap(std::prev(After)->Range, Candidate.Range));
}

std::optional<Fix> EditSet::add(const Fix &Edits) {
  Fix Added;
  for (const Edit &Next : normalise(Edits)) {
    if (Accepted.count(Next))
      continue;
    if (conflicts(Next)) {
      for (const Edit &Undone : Added)
        Accepted.erase(Undone);
      return std::nullopt;
    }
    Accepted.insert(Next);
    Added.push_back(Next);
  }
  return Added;
}

std::map<std::string, std::vector<Edit>> EditSet::byFile() const {
  std::map<std::string, std::vector<Edit>> Files;
  for (const Edit &E : Accepted)
    Files[E.Range.File].push_back(E);
  return Files;
}

FixPlan planFixes(ArrayRef<const Finding *> Findings, FixLevel Level) {
  FixPlan Plan;
  Plan.Contributions.resize(Findings.size());
  for (bool Certain : {true, false}) {
    for (auto [F, Contribution] : zip_equal(Findings, Plan.Contributions)) {
      const Fix &Wanted = fixOf(*F, Level);
      if (Wanted.empty() || F->Edits.empty() == Certain)
        continue;
      Contribution = Plan.Edits.add(Wanted);
      ++(Contribution ? Plan.Fixed : Plan.Conflicting);
    }
  }
  return Plan;
}

std::string applyEdits(StringRef Text, ArrayRef<Edit> Edits, unsigned Offset) {
  std::string Result;
  size_t Copied = 0;
  for (const Edit &E : Edits) {
    Result += Text.slice(Copied, E.Range.Begin - Offset);
    Result += E.Text;
    Copied = E.Range.End - Offset;
  }
  Result += Text.substr(Copied);
  return Result;
}

} // namespace cudalint::report
