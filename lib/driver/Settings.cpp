#include "driver/Settings.h"
#include "clang-tidy/GlobList.h"
#include "support/TextFile.h"
#include "tidy/Configuration.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace clang::tidy;

namespace cudalint::driver {
namespace {

/// clang-tidy's search for .clang-tidy files, with a parser of the caller's.
struct TidyFileSearch : FileOptionsProvider {
  explicit TidyFileSearch(ConfigFileHandler::second_type Parse)
      : FileOptionsProvider({}, {}, {}, nullptr) {
    ConfigHandlers = {{".clang-tidy", std::move(Parse)}};
  }
};

} // namespace

static StringSet<> checksMatching(StringRef Globs) {
  GlobList List(Globs);
  StringSet<> Names;
  for (const checks::CheckInfo &Check : checks::allChecks())
    if (List.contains(Check.Name))
      Names.insert(Check.Name);
  return Names;
}

/// A misspelt name would otherwise look like a clean run.
static Error checkGlobs(StringRef Globs) {
  GlobList List(Globs);
  for (const auto &Glob : List.getItems())
    if (!Glob.Text.empty() && checksMatching(Glob.Text).empty())
      return createStringError("no check matches '" + Glob.Text +
                               "'; --list-checks shows their names");
  if (checksMatching("*," + Globs.str()).empty())
    return createStringError("--checks leaves no check enabled");
  return Error::success();
}

Expected<SettingsReader> SettingsReader::create(const Overrides &CommandLine) {
  SettingsReader Reader;
  Reader.Checks = StringRef(CommandLine.Checks).trim();
  if (Error Invalid = checkGlobs(Reader.Checks))
    return Invalid;

  for (StringRef Assignment : CommandLine.Options) {
    if (!Assignment.contains('='))
      return createStringError("--option takes NAME=VALUE, not '" + Assignment +
                               "'");
    auto [Name, Value] = Assignment.split('=');
    Name.consume_front(tidy::OptionPrefix);
    Reader.Options[(tidy::OptionPrefix + Name).str()] = Value;
  }
  if (Error Unknown = tidy::engineOptions(Reader.Options).takeError())
    return Unknown;
  return Reader;
}

/// clang-tidy skips a malformed file, which would silently change the results.
static Expected<ClangTidyOptions>
readTidyFiles(StringRef Source, std::vector<std::string> &FilesRead) {
  std::string Complaint;
  auto Parse = [&](MemoryBufferRef Buffer) -> ErrorOr<ClangTidyOptions> {
    FilesRead.push_back(Buffer.getBufferIdentifier().str());
    std::string Detail = "it is malformed";
    ErrorOr<ClangTidyOptions> Parsed =
        parseConfigurationWithDiags(Buffer, [&](const SMDiagnostic &D) {
          Detail = formatv("line {0}: {1}", D.getLineNo(), D.getMessage());
        });
    if (Parsed)
      return Parsed;
    if (Error NotUtf8 = checkIsUtf8(Buffer.getBuffer()))
      Detail = toString(std::move(NotUtf8));
    Complaint = "cannot read '" + FilesRead.back() + "': " + Detail;
    return ClangTidyOptions();
  };
  TidyFileSearch Provider(Parse);
  ClangTidyOptions Options = Provider.getOptions(Source);
  if (!Complaint.empty())
    return createStringError(Complaint);
  return Options;
}

Expected<FileSettings> SettingsReader::read(StringRef File) const {
  FileSettings Result;
  if (Error Malformed = readTidyFiles(File, Result.Files).moveInto(Result.Tidy))
    return Malformed;

  std::string Configured = Result.Tidy.Checks.value_or("");
  // Filters that were written for other checks must not hide our findings.
  if (!tidy::mentionsOurChecks(Configured)) {
    Result.Tidy.HeaderFilterRegex.reset();
    Result.Tidy.ExcludeHeaderFilterRegex.reset();
  }
  bool Amends = Checks.empty() || Checks.front() == '-';
  Result.Enabled = checksMatching(
      Amends ? tidy::withOurChecks(Configured) + "," + Checks : Checks);
  Result.Errors = checksMatching(Result.Tidy.WarningsAsErrors.value_or(""));

  for (const auto &[Key, Value] : Options)
    Result.Tidy.CheckOptions[Key] = Value;
  if (Error Unknown =
          tidy::engineOptions(Result.Tidy.CheckOptions).moveInto(Result.Engine))
    return Unknown;
  return Result;
}

} // namespace cudalint::driver
