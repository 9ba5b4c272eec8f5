#include "parse/SwitchedOff.h"
#include "parse/RawTokens.h"
#include "project/IncludeScanner.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint::parse {

namespace {

class Watcher : public PPCallbacks {
public:
  Watcher(const Preprocessor &Macros, std::string &Directive)
      : Sources(Macros.getSourceManager()), Language(Macros.getLangOpts()),
        Directive(Directive) {}

  // Clang tells of the directive that ends a skipped range, and then of that.
  void Elif(SourceLocation, SourceRange, ConditionValueKind,
            SourceLocation If) override {
    LastGroup = If;
  }
  void Else(SourceLocation, SourceLocation If) override { LastGroup = If; }
  void Endif(SourceLocation, SourceLocation If) override { LastGroup = If; }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (Sources.isWrittenInMainFile(Range.getBegin()) && LastGroup.isValid())
      Skipped.push_back({Sources.getFileOffset(Range.getBegin()),
                         Sources.getFileOffset(Range.getEnd()),
                         Sources.getFileOffset(LastGroup)});
  }

  void EndOfMainFile() override {
    if (Skipped.empty())
      return;
    const StringRef Source = Sources.getBufferData(Sources.getMainFileID());
    const RawTokens Tokens(Source, Language);
    std::optional<unsigned> Cause;
    for (int Index = 0; Index != Tokens.codeSize(); ++Index) {
      const RawToken &Each = Tokens[Index];
      if (!Each.is(tok::lesslessless) && Each.Text != "thrust" &&
          Each.Text != "__global__" && Each.Text != "__device__" &&
          !project::isCudaFunctionName(Each.Text))
        continue;
      const auto Holder = llvm::partition_point(
          Skipped, [&](const Region &R) { return R.End <= Each.Offset; });
      if (Holder == Skipped.end() || Each.Offset < Holder->Begin)
        return;
      Cause = Cause.value_or(Holder->Condition);
    }
    if (!Cause)
      return;
    const StringRef Line =
        Source.slice(*Cause, Source.find_first_of("\\\r\n", *Cause));
    Directive = "#" + Line.split("//").first.split("/*").first.trim().str();
  }

private:
  struct Region {
    unsigned Begin;
    unsigned End;
    /// Where the "if" that opens its group is.
    unsigned Condition;
  };

  const SourceManager &Sources;
  const LangOptions &Language;
  std::string &Directive;
  SourceLocation LastGroup;
  std::vector<Region> Skipped;
};

} // namespace

void watchForSwitchedOffCode(Preprocessor &Macros, std::string &Directive) {
  Macros.addPPCallbacks(std::make_unique<Watcher>(Macros, Directive));
}

} // namespace cudalint::parse
