#include "report/Report.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace cudalint::report {

StringRef toolVersion() { return CUDALINT_VERSION; }

void sortAndMerge(std::vector<ReportedFinding> &Findings) {
  auto Key = [](const Finding &F) {
    return std::tie(F.Where.File, F.Where.Begin, F.Check);
  };
  stable_sort(Findings, [&](const Finding &A, const Finding &B) {
    return Key(A) < Key(B);
  });

  std::vector<ReportedFinding> Merged;
  for (ReportedFinding &Next : Findings) {
    if (Merged.empty() || Key(Merged.back()) != Key(Next)) {
      Merged.push_back(std::move(Next));
      continue;
    }
    ReportedFinding &Kept = Merged.back();
    Kept.IsError |= Next.IsError;
    // Files that disagree, as on a template's element type, leave no fix that
    // is certain to suit them all.
    if (Kept.Edits != Next.Edits)
      Kept.Edits.clear();
  }
  Findings = std::move(Merged);
}

std::string counted(size_t Count, StringRef Noun, StringRef PluralEnding) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : PluralEnding)).str();
}

std::string summarise(const Report &Outcome) {
  std::string Line = counted(Outcome.Findings.size(), "finding") + ", " +
                     counted(Outcome.FilesAnalysed, "file") + " analysed, " +
                     std::to_string(Outcome.FilesAnalysedInPart) +
                     " analysed in part";
  auto Mention = [&](unsigned Count, StringRef What) {
    if (Count != 0)
      Line += (", " + Twine(Count) + " " + What).str();
  };
  Mention(Outcome.FilesNotAnalysed, "not analysed");
  Mention(Outcome.HipFilesLeftOut, Outcome.HipFilesLeftOut == 1
                                       ? "HIP file left out"
                                       : "HIP files left out");
  Mention(Outcome.SuppressedByNoLint, "suppressed by NOLINT");
  Mention(Outcome.SuppressedByBaseline, "in the baseline");
  return Line;
}

} // namespace cudalint::report
