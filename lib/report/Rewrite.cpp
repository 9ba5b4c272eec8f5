#include "report/Rewrite.h"
#include "report/SafeWrite.h"
#include "report/Sources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint::report {

static Error checkUnchanged(StringRef File, sys::TimePoint<> Since,
                            Sources &Files) {
  size_t SizeRead = Files.text(File).size();
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(File, Status))
    return errorCodeToError(Failure);
  // A time in the future comes from another machine's clock, not from a save.
  sys::TimePoint<> Saved = Status.getLastModificationTime();
  bool WasSaved = Since < Saved && Saved <= std::chrono::system_clock::now();
  if (WasSaved || Status.getSize() != SizeRead)
    return createStringError("it changed during the analysis; run again");
  return Error::success();
}

RewriteResult rewriteFiles(Report &Outcome, FixLevel Level, Sources &Files,
                           sys::TimePoint<> AnalysisBegan) {
  auto Complain = [&](StringRef File, Error Reason) {
    Outcome.Problems.push_back(
        {FileRange(), "cannot fix '" + Files.displayName(File) +
                          "': " + toString(std::move(Reason))});
  };

  StringMap<bool> Verdicts;
  auto CanMake = [&](const Edit &E) {
    const std::string &File = E.Range.File;
    auto [Verdict, IsNew] = Verdicts.try_emplace(File, false);
    if (!IsNew)
      return Verdict->second;
    if (Error Refusal = checkWritable(File))
      Complain(File, std::move(Refusal));
    else if (Error Stale = checkUnchanged(File, AnalysisBegan, Files))
      Complain(File, std::move(Stale));
    else
      Verdict->second = true;
    return Verdict->second;
  };

  std::vector<const Finding *> Fixable;
  for (const Finding &F : Outcome.Findings)
    if (all_of(fixOf(F, Level), CanMake))
      Fixable.push_back(&F);
  FixPlan Plan = planFixes(Fixable, Level);

  std::vector<std::string> Written;
  for (const auto &[File, Edits] : Plan.Edits.byFile()) {
    Error Failure = writeFile(File, applyEdits(Files.text(File), Edits));
    if (!Failure) {
      Written.push_back(File);
      continue;
    }
    // A fix may span files, so half of the files is worse than none.
    Complain(File, std::move(Failure));
    for (const std::string &Undone : Written)
      if (Error Stuck = writeFile(Undone, Files.text(Undone)))
        Complain(Undone, std::move(Stuck));
    return {};
  }
  return {Plan.Fixed, Plan.Conflicting, static_cast<unsigned>(Written.size())};
}

} // namespace cudalint::report
