#include "tidy/Emit.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "parse/MacroUses.h"
#include "report/Fixes.h"
#include "report/NoLint.h"
#include "tidy/Configuration.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using clang::tidy::ClangTidyContext;

namespace cudalint::tidy {
static report::MacroBodies macroBodies(const SourceManager &Sources) {
  report::MacroBodies Bodies;
  for (const auto &[Use, Definition] : parse::findMacroUses(Sources))
    Bodies.emplace(Use, Definition);
  return Bodies;
}

namespace {

/// The one name that clang-tidy shows whichever checks are enabled.
constexpr llvm::StringLiteral AlwaysShown = "clang-tidy-config";

class Emitter {
public:
  Emitter(SourceManager &Sources, ClangTidyContext &Context)
      : Sources(Sources), Context(Context),
        Comments(Sources.getDiagnostics(), macroBodies(Sources)),
        Headers(Context.getOptions()) {}

  void emit(const Finding &F) {
    emit(F.Check, DiagnosticIDs::Warning, F.Where, F.Message, F.Edits);
    for (const Note &N : F.Notes)
      emit(F.Check, DiagnosticIDs::Note, N.Where, N.Message, N.Edits);
  }

  void emitGap(const Note &Gap) {
    emit(AlwaysShown, DiagnosticIDs::Warning, Gap.Where,
         "the cuda-* checks analysed this code in part: " + Gap.Message, {});
  }

  /// clang-tidy cannot tell, as a finding's place is where the macro is used.
  bool isInSuppressedMacro(const Finding &F) {
    return Comments.isInSuppressedMacro(
        F, [&](const FileRange &Where) { return range(Where).getBegin(); });
  }

  /// Foresees whether clang-tidy will show the finding and apply its fix, and
  /// drops the notes that it will not show.
  bool willBeShown(Finding &F) {
    auto Locate = [&](const FileRange &Where) {
      return range(Where).getBegin();
    };
    if (Comments.suppress(F, Locate))
      return false;
    // One place that passes a filter is enough.
    SmallVector<FileRange> Places = {F.Where};
    for (const Note &N : F.Notes)
      Places.push_back(N.Where);
    auto InMainFile = [&](const FileRange &Where) {
      return Sources.isWrittenInMainFile(Locate(Where));
    };
    auto InLines = [&](const FileRange &Where) {
      return passesLineFilter(Where);
    };
    return llvm::any_of(Places, InLines) && (llvm::any_of(Places, InMainFile) ||
                                             Headers.shows(F, /*MainFile=*/""));
  }

private:
  CharSourceRange range(const FileRange &Range) {
    auto [Slot, IsNew] = Starts.try_emplace(Range.File);
    if (IsNew)
      if (auto Entry = Sources.getFileManager().getOptionalFileRef(Range.File))
        Slot->second = Sources.getLocForStartOfFile(
            Sources.getOrCreateFileID(*Entry, SrcMgr::C_User));
    SourceLocation Start = Slot->second;
    if (Start.isInvalid())
      return {};
    return CharSourceRange::getCharRange(Start.getLocWithOffset(Range.Begin),
                                         Start.getLocWithOffset(Range.End));
  }

  bool passesLineFilter(const FileRange &Where) {
    const auto &Filters = Context.getGlobalOptions().LineFilter;
    if (Filters.empty())
      return true;
    unsigned Line = Sources.getSpellingLineNumber(range(Where).getBegin());
    for (const clang::tidy::FileFilter &Filter : Filters)
      if (StringRef(Where.File).ends_with(Filter.Name))
        return Filter.LineRanges.empty() ||
               llvm::any_of(Filter.LineRanges, [&](const auto &Lines) {
                 return Lines.first <= Line && Line <= Lines.second;
               });
    return false;
  }

  void emit(StringRef Check, DiagnosticIDs::Level Level, const FileRange &Where,
            StringRef Message, const Fix &Edits) {
    CharSourceRange Range = range(Where);
    SmallVector<FixItHint> Hints;
    for (const Edit &E : report::normalise(Edits))
      Hints.push_back(FixItHint::CreateReplacement(range(E.Range), E.Text));

    // As an argument, a '%' in the user's code is not a format directive.
    if (Range.isInvalid())
      Context.diag(Check, "%0", Level) << Message;
    else
      Context.diag(Check, Range.getBegin(), "%0", Level)
          << Message << Range << ArrayRef(Hints);
  }

  SourceManager &Sources;
  ClangTidyContext &Context;
  report::NoLintComments Comments;
  HeaderFilter Headers;
  llvm::StringMap<SourceLocation> Starts;
};

} // namespace

/// clang-tidy would make an insertion once for each finding that asks for it,
/// so each edit is left only on the first of them.
static void shareEdits(ArrayRef<Finding *> Findings) {
  report::FixPlan Plan = report::planFixes(
      std::vector<const Finding *>(Findings.begin(), Findings.end()),
      report::FixLevel::WithNotes);
  for (auto [F, Contribution] : llvm::zip_equal(Findings, Plan.Contributions)) {
    Fix Own = Contribution.value_or(Fix());
    bool IsCertain = !F->Edits.empty();
    if (IsCertain)
      F->Edits = Own;
    // A warning that lost its edits must not fall back on those of its note.
    for (Note &N : F->Notes)
      if (!N.Edits.empty() && F->Edits.empty())
        N.Edits = Own;
  }
}

void emitResults(checks::Results Results, SourceManager &Sources,
                 ClangTidyContext &Context) {
  if (Results.Findings.empty() && Results.Gaps.empty())
    return;

  Emitter Out(Sources, Context);
  llvm::erase_if(Results.Findings, [&](const Finding &F) {
    return !Context.isCheckEnabled(F.Check) || Out.isInSuppressedMacro(F);
  });
  // An editor applies one fix at a time, so there each must stay whole.
  if (!Context.areDiagsSelfContained()) {
    std::vector<Finding *> Shown;
    for (Finding &F : Results.Findings)
      if (Out.willBeShown(F))
        Shown.push_back(&F);
    shareEdits(Shown);
  }

  for (const Finding &F : Results.Findings)
    Out.emit(F);
  for (const Note &Gap : Results.Gaps)
    Out.emitGap(Gap);
}

} // namespace cudalint::tidy
