#include "report/NoLint.h"
#include "report/Sources.h"
#include "clang/Basic/SourceManager.h"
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

bool NoLintComments::isInSuppressedMacro(const Finding &F, Locator Locate) {
  for (const auto &[Use, Body] : Macros) {
    if (Use.File != F.Where.File || F.Where.Begin < Use.Begin ||
        F.Where.Begin >= Use.End)
      continue;
    const SourceLocation Start = Locate(Body);
    if (Start.isInvalid())
      continue;
    const SourceManager &Manager = Diagnostics.getSourceManager();
    const StringRef Text = Manager.getBufferData(Manager.getFileID(Start))
                               .slice(Body.Begin, Body.End);
    for (size_t Line = 0; Line < Text.size();
         Line = std::min(Text.find('\n', Line), Text.size()) + 1)
      if (covers(F.Check, Start.getLocWithOffset(Line)))
        return true;
  }
  return false;
}

bool NoLintComments::suppress(Finding &F, Locator Locate) {
  if (covers(F.Check, Locate(F.Where)) || isInSuppressedMacro(F, Locate))
    return true;
  auto IsCovered = [&](const Note &N) {
    return covers(F.Check, Locate(N.Where));
  };
  F.Notes.erase(llvm::find_if(F.Notes, IsCovered), F.Notes.end());
  return false;
}

void applyNoLint(Report &Outcome, Sources &Files, MacroBodies Macros) {
  NoLintComments Comments(Files.diagnostics(), std::move(Macros));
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
    Unmatched.Where.File = Files.fileShownAs(Unmatched.Where.File);
    Outcome.Problems.push_back(std::move(Unmatched));
  }
}

} // namespace cudalint::report
