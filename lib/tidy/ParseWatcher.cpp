#include "tidy/ParseWatcher.h"
#include "parse/HostCompiler.h"
#include "tidy/Intercept.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint::tidy {
namespace {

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
  auto NoteError = [Record](DiagnosticsEngine::Level Level,
                            const Diagnostic &Info) {
    // A warning that -Werror made an error dropped no code.
    if (Level >= DiagnosticsEngine::Error && Info.getLocation().isValid() &&
        Info.getDiags()->getDiagnosticIDs()->isDefaultMappingAsError(
            Info.getID()))
      Record->Errors.push_back(Info.getLocation());
    return Level;
  };
  interceptDiagnostics(PP.getDiagnostics(), NoteError);
  PP.addPPCallbacks(std::make_unique<ManagedWatcher>(Record));
  parse::poseAsHostCompiler(PP);
  return Record;
}

} // namespace cudalint::tidy
