// Clang's own SARIF writer has no fixes, fingerprints or relative paths.

#include "checks/Checks.h"
#include "report/CheckDocs.h"
#include "report/Fingerprint.h"
#include "report/Fixes.h"
#include "report/Formats.h"
#include "report/JsonText.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::report {

constexpr StringLiteral SchemaUri =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";
constexpr StringLiteral RootId = "SRCROOT";

/// Braces would start a placeholder. Brackets are special only in the text of a
/// link, or where they would make one.
static std::string escape(StringRef Text, bool IsLinkText = false) {
  const bool EscapesBrackets = IsLinkText || Text.contains("](");
  std::string Escaped;
  for (char C : validUtf8(printable(Text))) {
    if (EscapesBrackets && (C == '[' || C == ']' || C == '\\'))
      Escaped += '\\';
    else if (C == '{' || C == '}')
      Escaped += C;
    Escaped += C;
  }
  return Escaped;
}

static json::Object message(StringRef Text) {
  return json::Object{{"text", escape(Text)}};
}

static json::Object rule(const checks::CheckInfo &Check) {
  StringRef Page = checkDocumentation(Check.Name);
  return json::Object{
      {"id", Check.Name},
      {"shortDescription", message(Check.Summary)},
      {"fullDescription", message(Check.Summary)},
      {"help", json::Object{{"text", Page}, {"markdown", Page}}},
      {"defaultConfiguration", json::Object{{"level", "warning"}}}};
}

namespace {

struct SarifWriter {
  Sources &Files;
  StringRef Root;
  StringMap<std::vector<std::string>> LineHashes = {};

  json::Object artifact(StringRef File) const {
    if (!isWithin(File, Root))
      return json::Object{{"uri", "file://" + percentEncode(File)}};
    return json::Object{{"uri", percentEncode(relativePath(File, Root))},
                        {"uriBaseId", RootId}};
  }

  json::Object region(const FileRange &Range) const {
    const auto [File, Begin, End, CellPrefix] = Files.stored(Range);
    if (!CellPrefix.empty())
      return json::Object{{"startLine", Begin.Line}, {"endLine", End.Line}};
    return json::Object{{"startLine", Begin.Line},
                        {"startColumn", Begin.Utf16Column},
                        {"endLine", End.Line},
                        {"endColumn", End.Utf16Column}};
  }

  json::Object location(const FileRange &Range) const {
    return json::Object{{"physicalLocation",
                         json::Object{{"artifactLocation",
                                       artifact(Files.storedFile(Range.File))},
                                      {"region", region(Range)}}}};
  }

  json::Object fix(StringRef Description, const Fix &Edits) const {
    std::map<std::string, json::Array> Replacements;
    for (const Edit &E : normalise(Edits))
      Replacements[E.Range.File].push_back(json::Object{
          {"deletedRegion", region(E.Range)},
          {"insertedContent", json::Object{{"text", validUtf8(E.Text)}}}});
    json::Array Changes;
    for (auto &[File, InFile] : Replacements)
      Changes.push_back(json::Object{{"artifactLocation", artifact(File)},
                                     {"replacements", std::move(InFile)}});
    return json::Object{{"description", message(Description)},
                        {"artifactChanges", std::move(Changes)}};
  }

  json::Object fingerprints(const StoredRange &At, StringRef Print) {
    auto [Hashes, IsNew] = LineHashes.try_emplace(At.File);
    if (IsNew)
      Hashes->second = lineHashes(Files.text(At.File));
    json::Object Result{{"cudaMemcheckLint/v1", Print.str()}};
    if (At.Begin.Line <= Hashes->second.size())
      Result["primaryLocationLineHash"] = Hashes->second[At.Begin.Line - 1];
    return Result;
  }

  json::Object result(const ReportedFinding &F, StringRef Print) {
    const StoredRange At = Files.stored(F.Where);
    std::string Text = escape(At.CellPrefix + F.Message);
    json::Array Related, Fixes;
    if (!F.Edits.empty())
      Fixes.push_back(fix("Apply the fix for " + F.Check, F.Edits));
    for (const Note &N : F.Notes) {
      const size_t Id = Related.size() + 1;
      json::Object Place = location(N.Where);
      Place["id"] = Id;
      Place["message"] = message(N.Message);
      Related.push_back(std::move(Place));
      // GitHub shows a related location only where the message links to it.
      Text +=
          formatv("\n[{0}]({1})", escape(N.Message, /*IsLinkText=*/true), Id);
      if (!N.Edits.empty())
        Fixes.push_back(fix(N.Message, N.Edits));
    }
    json::Object Result{{"ruleId", F.Check},
                        {"level", F.IsError ? "error" : "warning"},
                        {"message", json::Object{{"text", std::move(Text)}}},
                        {"locations", json::Array{location(F.Where)}},
                        {"relatedLocations", std::move(Related)},
                        {"partialFingerprints", fingerprints(At, Print)}};
    if (!Fixes.empty())
      Result["fixes"] = std::move(Fixes);
    return Result;
  }

  json::Object invocation(const Report &Outcome) const {
    json::Array Notifications;
    for (const Problem &P : Outcome.Problems) {
      json::Object Entry{{"level", P.IsWarning ? "warning" : "error"},
                         {"message", message(P.Message)}};
      if (!P.Where.File.empty())
        Entry["locations"] = json::Array{location(P.Where)};
      Notifications.push_back(std::move(Entry));
    }
    // GitHub discards all the results of a run that has failed.
    return json::Object{
        {"executionSuccessful",
         Outcome.Problems.empty() || Outcome.FilesAnalysed != 0},
        {"toolExecutionNotifications", std::move(Notifications)}};
  }
};

} // namespace

void printSarif(const Report &Outcome, Sources &Files, StringRef Root,
                raw_ostream &OS) {
  SarifWriter Writer{Files, Root};
  std::vector<std::string> Prints = fingerprints(Outcome.Findings, Files, Root);
  json::Array Rules, Results;
  for (const checks::CheckInfo &Check : checks::allChecks())
    Rules.push_back(rule(Check));
  for (auto [F, Print] : zip_equal(Outcome.Findings, Prints))
    Results.push_back(Writer.result(F, Print));

  json::Object Driver{{"name", ToolName},
                      {"semanticVersion", toolVersion()},
                      {"version", toolVersion()},
                      {"rules", std::move(Rules)}};
  std::string RootUri = "file://" + percentEncode(Root.rtrim('/')) + "/";
  json::Object Run{{"tool", json::Object{{"driver", std::move(Driver)}}},
                   {"invocations", json::Array{Writer.invocation(Outcome)}},
                   {"originalUriBaseIds",
                    json::Object{{RootId, json::Object{{"uri", RootUri}}}}},
                   {"columnKind", "utf16CodeUnits"},
                   {"results", std::move(Results)}};
  OS << jsonDocument(json::Object{{"$schema", SchemaUri},
                                  {"version", "2.1.0"},
                                  {"runs", json::Array{std::move(Run)}}});
}

} // namespace cudalint::report
