#include "report/Fingerprint.h"
#include "report/Fixes.h"
#include "report/Formats.h"
#include "report/JsonText.h"
#include "report/Sources.h"
#include "support/Paths.h"

using namespace llvm;

namespace cudalint::report {
namespace {

constexpr int FormatVersion = 1;

struct JsonWriter {
  Sources &Files;
  StringRef Root;

  std::string path(StringRef File) const {
    return validUtf8(relativePath(Files.storedFile(File), Root));
  }

  json::Value location(const FileRange &Range) const {
    if (Range.File.empty())
      return nullptr;
    Position Begin = Files.position(Range.File, Range.Begin);
    Position End = Files.position(Range.File, Range.End);
    json::Object Result{
        {"file", path(Range.File)},         {"line", Begin.Line},
        {"column", Begin.Column},           {"endLine", End.Line},
        {"endColumn", End.Column},          {"offset", Range.Begin},
        {"length", Range.End - Range.Begin}};
    if (const NotebookCell *Cell = Files.cellAt(Range.File))
      Result["cell"] = Cell->Number;
    return Result;
  }

  json::Object remark(const FileRange &Where, StringRef Message) const {
    return json::Object{{"location", location(Where)},
                        {"message", validUtf8(Message)}};
  }

  json::Object problem(const Problem &P) const {
    json::Array Touched;
    for (StringRef File : P.Files)
      Touched.push_back(path(File));
    json::Object Result = remark(P.Where, P.Message);
    Result["severity"] = P.IsWarning ? "warning" : "error";
    Result["files"] = std::move(Touched);
    return Result;
  }

  json::Array fix(const Fix &Edits) const {
    json::Array Result;
    for (const Edit &E : normalise(Edits))
      Result.push_back(json::Object{{"location", location(E.Range)},
                                    {"text", validUtf8(E.Text)}});
    return Result;
  }

  json::Object finding(const ReportedFinding &F, StringRef Print) const {
    json::Array Notes;
    for (const Note &N : F.Notes) {
      json::Object Entry = remark(N.Where, N.Message);
      Entry["fix"] = fix(N.Edits);
      Notes.push_back(std::move(Entry));
    }
    json::Object Result = remark(F.Where, F.Message);
    Result["check"] = F.Check;
    Result["severity"] = F.IsError ? "error" : "warning";
    Result["fingerprint"] = Print.str();
    Result["fix"] = fix(F.Edits);
    Result["notes"] = std::move(Notes);
    return Result;
  }
};

} // namespace

void printJson(const Report &Outcome, Sources &Files, StringRef Root,
               raw_ostream &OS) {
  JsonWriter Writer{Files, Root};
  std::vector<std::string> Prints = fingerprints(Outcome.Findings, Files, Root);
  json::Array Findings, Problems;
  for (auto [F, Print] : zip_equal(Outcome.Findings, Prints))
    Findings.push_back(Writer.finding(F, Print));
  for (const Problem &P : Outcome.Problems)
    Problems.push_back(Writer.problem(P));

  json::Object Summary{{"filesAnalysed", Outcome.FilesAnalysed},
                       {"filesAnalysedInPart", Outcome.FilesAnalysedInPart},
                       {"filesNotAnalysed", Outcome.FilesNotAnalysed},
                       {"hipFilesLeftOut", Outcome.HipFilesLeftOut},
                       {"suppressedByNoLint", Outcome.SuppressedByNoLint},
                       {"suppressedByBaseline", Outcome.SuppressedByBaseline}};
  OS << jsonDocument(json::Object{
      {"version", FormatVersion},
      {"tool", json::Object{{"name", ToolName}, {"version", toolVersion()}}},
      {"findings", std::move(Findings)},
      {"problems", std::move(Problems)},
      {"summary", std::move(Summary)}});
}

} // namespace cudalint::report
