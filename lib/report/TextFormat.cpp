#include "report/Formats.h"
#include "report/Sources.h"
#include "support/TextFile.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint::report {

/// Clang shows no inserted text that holds a line break, and half of a fix
/// would mislead.
static std::string onOneLine(StringRef Text) {
  SmallVector<StringRef> Lines;
  Text.split(Lines, '\n');
  if (Lines.size() > 1)
    for (StringRef &Line : Lines)
      Line = Line.trim();
  return printable(llvm::join(Lines, " "));
}

void printText(const Report &Outcome, Sources &Files, raw_ostream &OS) {
  LangOptions Language;
  DiagnosticOptions Style;
  Style.ShowColors = OS.colors_enabled();
  TextDiagnostic Printer(OS, Language, Style);

  auto Print = [&](DiagnosticsEngine::Level Level, const FileRange &Where,
                   const std::string &Message, const Fix &Edits) {
    SmallVector<FixItHint> Hints;
    for (const Edit &E : Edits)
      Hints.push_back(FixItHint::CreateReplacement(Files.range(E.Range),
                                                   onOneLine(E.Text)));
    CharSourceRange Range = Files.range(Where);
    Printer.emitDiagnostic(FullSourceLoc(Range.getBegin(), Files.manager()),
                           Level, printable(Message), Range, Hints);
  };

  for (const ReportedFinding &F : Outcome.Findings) {
    const char *Ending = F.IsError ? ",-warnings-as-errors]" : "]";
    Print(F.IsError ? DiagnosticsEngine::Error : DiagnosticsEngine::Warning,
          F.Where, F.Message + " [" + F.Check + Ending, F.Edits);
    for (const Note &N : F.Notes)
      Print(DiagnosticsEngine::Note, N.Where, N.Message, N.Edits);
  }
}

void printProblems(const Report &Outcome, Sources &Files, raw_ostream &OS) {
  for (const auto &[Where, Message, IsWarning, Touched] : Outcome.Problems) {
    if (Where.File.empty()) {
      OS << ToolName << ": ";
    } else {
      Position At = Files.position(Where.File, Where.Begin);
      OS << Files.displayName(Where.File) << ':' << At.Line << ':' << At.Column
         << ": ";
    }
    TextDiagnostic::printDiagnosticLevel(
        OS, IsWarning ? DiagnosticsEngine::Warning : DiagnosticsEngine::Error,
        OS.colors_enabled());
    OS << printable(Message) << '\n';
  }
}

} // namespace cudalint::report
