#include "Leniency.h"
#include "parse/ErrorCollector.h"
#include "tidy/Intercept.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace cudalint::editor {

void softenClangOnlyErrors(CompilerInstance &Compiler) {
  auto Soften = [&Compiler](DiagnosticsEngine::Level Level,
                            const Diagnostic &Info) {
    if (Level != DiagnosticsEngine::Error)
      return Level;
    parse::ErrorCollector Judge;
    Judge.watch(Compiler);
    Judge.HandleDiagnostic(Level, Info);
    const parse::ParseError &Verdict = Judge.Errors.back();
    // nvcc looks a member up only when the template is instantiated.
    bool IsEarlyLookup =
        Verdict.IsInTemplate && Info.getID() == diag::err_no_member;
    return Verdict.IsReal && !IsEarlyLookup ? Level
                                            : DiagnosticsEngine::Warning;
  };
  tidy::interceptDiagnostics(Compiler.getDiagnostics(), Soften);
}

} // namespace cudalint::editor
