#include "HeaderBodies.h"
#include "Leniency.h"
#include "lower/Lower.h"
#include "parse/HostCompiler.h"
#include "tidy/Intercept.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint::editor {

/// The checks run long after the preamble's errors have gone by.
static void markDamagedFunctions(CompilerInstance &Compiler) {
  auto Mark = [&Compiler](DiagnosticsEngine::Level Level, const Diagnostic &) {
    if (Level < DiagnosticsEngine::Error || !Compiler.hasSema())
      return Level;
    if (FunctionDecl *Function = Compiler.getSema().getCurFunctionDecl())
      Function->addAttr(AnnotateAttr::CreateImplicit(
          Function->getASTContext(), lower::DamageAnnotation, nullptr, 0));
    return Level;
  };
  tidy::interceptDiagnostics(Compiler.getDiagnostics(), Mark);
}

void HeaderBodies::BeforeExecute(CompilerInstance &Instance) {
  Compiler = &Instance;
  Next.BeforeExecute(Instance);
  parse::poseAsHostCompiler(Instance.getPreprocessor());
  if (Instance.getLangOpts().CUDA)
    softenClangOnlyErrors(Instance);
  markDamagedFunctions(Instance);
}

bool HeaderBodies::shouldSkipFunctionBody(Decl *Function) {
  Preprocessor &Macros = Compiler->getPreprocessor();
  const bool IsWanted =
      !Compiler->getSourceManager().isInSystemHeader(Function->getLocation()) &&
      (Macros.isMacroDefined("CUDART_VERSION") ||
       Macros.isMacroDefined("CUDA_VERSION"));
  return !IsWanted && Next.shouldSkipFunctionBody(Function);
}

} // namespace cudalint::editor
