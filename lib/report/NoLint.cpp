#include "report/NoLint.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;

namespace cudalint::report {

bool NoLintComments::covers(StringRef Check, SourceLocation Where) {
  // The handler reads only the location of the diagnostic.
  DiagnosticStorage NoArguments;
  Diagnostic Probe(&Diagnostics, Where, /*DiagID=*/0, NoArguments, "");
  SmallVector<tooling::Diagnostic, 1> Errors;
  bool Suppressed =
      Handler.shouldSuppress(DiagnosticsEngine::Warning, Probe, Check, Errors,
                             /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  for (const tooling::Diagnostic &Error : Errors) {
    const tooling::DiagnosticMessage &At = Error.Message;
    Unmatched.push_back(
        {{At.FilePath, At.FileOffset, At.FileOffset}, At.Message});
  }
  return Suppressed;
}

bool NoLintComments::suppress(
    Finding &F, llvm::function_ref<SourceLocation(const FileRange &)> Locate) {
  if (covers(F.Check, Locate(F.Where)))
    return true;
  auto IsCovered = [&](const Note &N) {
    return covers(F.Check, Locate(N.Where));
  };
  F.Notes.erase(llvm::find_if(F.Notes, IsCovered), F.Notes.end());
  return false;
}

void applyNoLint(Report &Outcome, Sources &Files) {
  NoLintComments Comments(Files.diagnostics());
  auto Locate = [&](const FileRange &Where) {
    return Files.location(Where.File, Where.Begin);
  };
  std::vector<ReportedFinding> Kept;
  for (ReportedFinding &F : Outcome.Findings) {
    if (Comments.suppress(F, Locate))
      ++Outcome.SuppressedByNoLint;
    else
      Kept.push_back(std::move(F));
  }
  Outcome.Findings = std::move(Kept);

  for (Problem &Unmatched : Comments.takeUnmatched()) {
    Unmatched.Where.File = realPath(Unmatched.Where.File);
    Outcome.Problems.push_back(std::move(Unmatched));
  }
}

} // namespace cudalint::report
