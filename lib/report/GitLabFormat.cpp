// GitLab's Code Quality report.

#include "report/Fingerprint.h"
#include "report/Formats.h"
#include "report/JsonText.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint::report {

void printGitLab(const Report &Outcome, Sources &Files, StringRef Root,
                 raw_ostream &OS) {
  json::Array Issues;
  auto Add = [&](StringRef Check, StringRef Severity, const FileRange &Where,
                 const std::string &Message, const std::string &Print) {
    const StoredRange At = Files.stored(Where);
    Issues.push_back(json::Object{
        {"check_name", Check.str()},
        {"description", validUtf8(printable(At.CellPrefix + Message))},
        {"fingerprint", Print},
        {"severity", Severity},
        {"location",
         json::Object{{"path", validUtf8(relativePath(At.File, Root))},
                      {"lines", json::Object{{"begin", At.Begin.Line}}}}}});
  };

  std::vector<std::string> Prints = fingerprints(Outcome.Findings, Files, Root);
  for (auto [F, Print] : zip_equal(Outcome.Findings, Prints))
    Add(F.Check, F.IsError ? "critical" : "major", F.Where, F.Message, Print);
  // An issue must have a place.
  for (const Problem &P : Outcome.Problems)
    if (!P.Where.File.empty())
      Add(ToolName, P.IsWarning ? "info" : "minor", P.Where, P.Message,
          utohexstr(xxh3_64bits(relativePath(P.Where.File, Root) +
                                Files.line(P.Where.File, P.Where.Begin).str()),
                    /*LowerCase=*/true));
  OS << jsonDocument(std::move(Issues));
}

} // namespace cudalint::report
