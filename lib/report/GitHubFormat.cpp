// The workflow commands that GitHub Actions turns into annotations.

#include "report/Formats.h"
#include "report/JsonText.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::report {

constexpr StringLiteral SpecialInMessage = "%\r\n";
constexpr StringLiteral SpecialInProperty = "%\r\n:,";

static std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C : validUtf8(Text)) {
    if (Special.contains(C))
      Result += "%" + toHex(StringRef(&C, 1));
    else
      Result += C;
  }
  return printable(Result);
}

void printGitHub(const Report &Outcome, Sources &Files, StringRef Root,
                 raw_ostream &OS) {

  auto Annotate = [&](StringRef Level, StringRef Title, const FileRange &Where,
                      std::string Message) {
    OS << "::" << Level << ' ';
    if (!Where.File.empty()) {
      const auto [File, Begin, End, CellPrefix] = Files.stored(Where);
      OS << "file=" << escape(relativePath(File, Root), SpecialInProperty)
         << ",line=" << Begin.Line << ",endLine=" << End.Line << ',';
      // GitHub takes columns only for a range within one line.
      if (Begin.Line == End.Line && CellPrefix.empty())
        OS << "col=" << Begin.Utf16Column << ",endColumn=" << End.Utf16Column
           << ',';
      Message.insert(0, CellPrefix);
    }
    OS << "title=" << Title << "::" << escape(Message, SpecialInMessage)
       << '\n';
  };

  for (const ReportedFinding &F : Outcome.Findings) {
    std::string Message = F.Message;
    for (const Note &N : F.Notes) {
      const StoredRange At = Files.stored(N.Where);
      Message += formatv("\n{0}:{1}: note: {2}{3}", relativePath(At.File, Root),
                         At.Begin.Line, At.CellPrefix, N.Message);
    }
    Annotate(F.IsError ? "error" : "warning", F.Check, F.Where, Message);
  }
  for (const Problem &P : Outcome.Problems)
    Annotate(P.IsWarning ? "warning" : "error", ToolName, P.Where, P.Message);
}

} // namespace cudalint::report
