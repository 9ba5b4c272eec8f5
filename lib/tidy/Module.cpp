//===- Module.cpp - The clang-tidy module ---------------------------------===//
//
// All the checks come from one analysis. The first enabled check runs it and
// reports for the others, which do nothing, so they need no shared state.
//
//===----------------------------------------------------------------------===//

#include "checks/Checks.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "lower/Lower.h"
#include "tidy/Configuration.h"
#include "tidy/Emit.h"
#include "tidy/ParseWatcher.h"

using namespace clang;
using namespace clang::tidy;

namespace cudalint::tidy {
namespace {

constexpr llvm::StringLiteral UseOurFlags =
    "; give clang-tidy the database that 'cuda-memcheck-lint "
    "--export-compile-commands' writes";

class MemoryCheck : public ClangTidyCheck {
public:
  MemoryCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Context(*Context) {
    for (const checks::CheckInfo &Check : checks::allChecks()) {
      if (Context->isCheckEnabled(Check.Name)) {
        RunsAnalysis = Check.Name == Name;
        break;
      }
    }
    // Makes the options known to --verify-config.
    if (llvm::StringSet<> *Known = Context->getOptionsCollector())
      for (const checks::OptionInfo &Option : checks::allOptions())
        Known->insert((OptionPrefix + Option.Name).str());
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override {
    if (RunsAnalysis)
      Parse = watchParse(*PP);
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    if (RunsAnalysis)
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    if (llvm::Error Failure = analyse(*Match.Context))
      configurationDiag("the cuda-* checks did not run on '%0': %1",
                        failureLevel())
          << getCurrentMainFile() << toString(std::move(Failure));
  }

private:
  /// A job that would fail on a finding must not pass for want of an analysis.
  DiagnosticIDs::Level failureLevel() const {
    for (const checks::CheckInfo &Check : checks::allChecks())
      if (Context.isCheckEnabled(Check.Name) &&
          Context.treatAsError(Check.Name))
        return DiagnosticIDs::Error;
    return DiagnosticIDs::Warning;
  }

  /// Fails if the AST could make correct code look wrong.
  llvm::Error checkParse(const ASTContext &AST) const {
    if (AST.getLangOpts().CUDAIsDevice)
      return llvm::createStringError("it was parsed as device code" +
                                     UseOurFlags);
    if (Parse->DroppedManaged.isValid())
      return llvm::createStringError("Clang dropped its '__managed__'" +
                                     UseOurFlags);
    // Clang goes on after a fatal error, but no longer says what it drops.
    if (AST.getDiagnostics().hasFatalErrorOccurred())
      return llvm::createStringError("the parse met a fatal error; mend that, "
                                     "or run 'cuda-memcheck-lint', "
                                     "which analyses the rest of such a file");
    return llvm::Error::success();
  }

  llvm::Error analyse(ASTContext &AST) {
    if (llvm::Error Unusable = checkParse(AST))
      return Unusable;
    llvm::Expected<checks::Options> Settings =
        engineOptions(Context.getOptions().CheckOptions);
    if (!Settings)
      return Settings.takeError();
    llvm::Expected<checks::Results> Results = checks::runChecks(
        lower::lowerTranslationUnit(AST, Parse->Errors), *Settings);
    if (!Results)
      return Results.takeError();
    emitResults(std::move(*Results), AST.getSourceManager(), Context);
    return llvm::Error::success();
  }

  ClangTidyContext &Context;
  bool RunsAnalysis = false;
  std::shared_ptr<const ParseRecord> Parse;
};

class CudaModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const checks::CheckInfo &Check : checks::allChecks())
      Factories.registerCheck<MemoryCheck>(Check.Name);
  }
};

ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-memcheck-module", "Finds misuse of CUDA memory.");

} // namespace
} // namespace cudalint::tidy
