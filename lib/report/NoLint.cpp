#include "report/NoLint.h"
#include "report/Paths.h"
#include "report/Sources.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;

namespace cudalint::report {

bool NoLintComments::suppress(StringRef Check, SourceLocation Where) {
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

void applyNoLint(Report &Outcome, Sources &Files) {
  NoLintComments Comments(Files.diagnostics());
  size_t Before = Outcome.Findings.size();
  llvm::erase_if(Outcome.Findings, [&](const Finding &F) {
    return Comments.suppress(F.Check,
                             Files.location(F.Where.File, F.Where.Begin));
  });
  Outcome.SuppressedByNoLint += Before - Outcome.Findings.size();

  for (Problem &Unmatched : Comments.takeUnmatched()) {
    Unmatched.Where.File = realPath(Unmatched.Where.File);
    Outcome.Problems.push_back(std::move(Unmatched));
  }
}

} // namespace cudalint::report
