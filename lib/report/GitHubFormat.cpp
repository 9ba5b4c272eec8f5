// The workflow commands that GitHub Actions turns into annotations.

#include "report/Formats.h"
#include "report/JsonText.h"
#include "report/Sources.h"
#include "support/Paths.h"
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
  return Result;
}

void printGitHub(const Report &Outcome, Sources &Files, StringRef Root,
                 raw_ostream &OS) {
  auto Annotate = [&](StringRef Level, StringRef Title, const FileRange &Where,
                      StringRef Message) {
    OS << "::" << Level << ' ';
    if (!Where.File.empty()) {
      Position Begin = Files.position(Where.File, Where.Begin);
      Position End = Files.position(Where.File, Where.End);
      OS << "file=" << escape(relativePath(Where.File, Root), SpecialInProperty)
         << ",line=" << Begin.Line << ",endLine=" << End.Line << ',';
      // GitHub takes columns only for a range within one line.
      if (Begin.Line == End.Line)
        OS << "col=" << Begin.Utf16Column << ",endColumn=" << End.Utf16Column
           << ',';
    }
    OS << "title=" << Title << "::" << escape(Message, SpecialInMessage)
       << '\n';
  };

  for (const ReportedFinding &F : Outcome.Findings) {
    std::string Message = F.Message;
    for (const Note &N : F.Notes)
      Message +=
          formatv("\n{0}:{1}: note: {2}", relativePath(N.Where.File, Root),
                  Files.position(N.Where.File, N.Where.Begin).Line, N.Message);
    Annotate(F.IsError ? "error" : "warning", F.Check, F.Where, Message);
  }
  for (const Problem &P : Outcome.Problems)
    Annotate("error", ToolName, P.Where, P.Message);
}

} // namespace cudalint::report
