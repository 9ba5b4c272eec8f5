#include "tidy/ParseWatcher.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint::tidy {
namespace {

class ErrorWatcher : public DiagnosticConsumer {
public:
  ErrorWatcher(DiagnosticsEngine &Engine, std::shared_ptr<ParseRecord> Record)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()),
        Record(std::move(Record)) {
    copyCounts();
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    // A warning that -Werror made an error dropped no code.
    if (Level >= DiagnosticsEngine::Error && Info.getLocation().isValid() &&
        Info.getDiags()->getDiagnosticIDs()->isDefaultMappingAsError(
            Info.getID()))
      Record->Errors.push_back(Info.getLocation());
    Next.HandleDiagnostic(Level, Info);
    copyCounts();
  }

  void BeginSourceFile(const LangOptions &Language,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }
  void finish() override { Next.finish(); }
  bool IncludeInDiagnosticCounts() const override {
    return Next.IncludeInDiagnosticCounts();
  }

private:
  /// The compiler takes its verdict from the installed consumer's counts.
  void copyCounts() {
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }

  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
  std::shared_ptr<ParseRecord> Record;
};

/// Our injected header defines __managed__ as an annotation. With the
/// toolkit's definition, Clang leaves no trace of the keyword.
class ManagedWatcher : public PPCallbacks {
public:
  explicit ManagedWatcher(std::shared_ptr<ParseRecord> Record)
      : Record(std::move(Record)) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    if (!Name.getIdentifierInfo()->isStr("__managed__"))
      return;
    auto IsAnnotate = [](const Token &T) {
      return T.is(tok::identifier) &&
             T.getIdentifierInfo()->getName().trim('_') == "annotate";
    };
    if (llvm::none_of(Definition.getMacroInfo()->tokens(), IsAnnotate))
      Record->DroppedManaged = Name.getLocation();
  }

private:
  std::shared_ptr<ParseRecord> Record;
};

} // namespace

std::shared_ptr<const ParseRecord> watchParse(Preprocessor &PP) {
  auto Record = std::make_shared<ParseRecord>();
  DiagnosticsEngine &Engine = PP.getDiagnostics();
  Engine.setClient(new ErrorWatcher(Engine, Record), /*ShouldOwnClient=*/true);
  PP.addPPCallbacks(std::make_unique<ManagedWatcher>(Record));
  return Record;
}

} // namespace cudalint::tidy
