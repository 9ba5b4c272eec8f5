#include "report/Baseline.h"
#include "report/Fingerprint.h"
#include "report/JsonText.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::report {

constexpr StringLiteral FormatName = "cuda-memcheck-lint-baseline";
constexpr int64_t FormatVersion = 1;

static std::string folderOf(StringRef File) {
  return sys::path::parent_path(realPath(File)).str();
}

/// Unknown members are ignored, so that a later release may add some.
static Expected<StringSet<>> parseFingerprints(StringRef Text) {
  if (Error NotUtf8 = checkIsUtf8(Text))
    return NotUtf8;
  Expected<json::Value> Document = parseJson(Text);
  if (!Document)
    return createStringError("it is not JSON: " +
                             toString(Document.takeError()));
  const json::Object *Top = Document->getAsObject();
  if (!Top || Top->getString("format") != StringRef(FormatName))
    return createStringError("it was not written by --write-baseline");
  int64_t Version = Top->getInteger("version").value_or(0);
  if (Version > FormatVersion)
    return createStringError("its format, version " + Twine(Version) +
                             ", needs a newer " + ToolName);
  const json::Array *Findings = Top->getArray("findings");
  if (Version < 1 || !Findings)
    return createStringError("it lacks 'version' or 'findings'");

  StringSet<> Result;
  for (const json::Value &Entry : *Findings) {
    const json::Object *Fields = Entry.getAsObject();
    if (!Fields || !Fields->getString("fingerprint"))
      return createStringError("one of its findings has no 'fingerprint'");
    Result.insert(*Fields->getString("fingerprint"));
  }
  return Result;
}

Expected<Baseline> Baseline::read(StringRef File) {
  auto Refuse = [&](const Twine &Reason) {
    return createStringError("cannot read the baseline '" + File +
                             "': " + Reason);
  };
  auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return Refuse(Buffer.getError().message() +
                  "; create it with --write-baseline");
  Expected<StringSet<>> Accepted = parseFingerprints((*Buffer)->getBuffer());
  if (!Accepted)
    return Refuse(toString(Accepted.takeError()));

  Baseline Result;
  Result.Root = folderOf(File);
  Result.Accepted = std::move(*Accepted);
  return Result;
}

std::string Baseline::format(StringRef File, const Report &Outcome,
                             Sources &Files) {
  std::string Root = folderOf(File);
  std::vector<std::string> Prints = fingerprints(Outcome.Findings, Files, Root);
  json::Array Entries;
  // Only the fingerprint is read back. The rest is for those who review it.
  for (auto [F, Print] : zip_equal(Outcome.Findings, Prints))
    Entries.push_back(json::Object{
        {"check", F.Check},
        {"file", validUtf8(relativePath(Files.storedFile(F.Where.File), Root))},
        {"fingerprint", Print},
        {"message", validUtf8(F.Message)}});
  return jsonDocument(json::Object{{"format", FormatName},
                                   {"version", FormatVersion},
                                   {"findings", std::move(Entries)}});
}

void Baseline::apply(Report &Outcome, Sources &Files) const {
  std::vector<std::string> Prints = fingerprints(Outcome.Findings, Files, Root);
  std::vector<ReportedFinding> New;
  for (auto [F, Print] : zip_equal(Outcome.Findings, Prints)) {
    if (Accepted.contains(Print))
      ++Outcome.SuppressedByBaseline;
    else
      New.push_back(std::move(F));
  }
  Outcome.Findings = std::move(New);
}

} // namespace cudalint::report
