#include "CommandLine.h"
#include "flags/Language.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace cudalint::tool {
namespace {

constexpr StringLiteral Overview =
    R"(finds misuse of CUDA memory, without a GPU

  cuda-memcheck-lint                         the current folder
  cuda-memcheck-lint file.cu                 one file, a notebook, or - for stdin
  cuda-memcheck-lint src/ -- -Iinclude -DX   a folder, with compiler flags
  cuda-memcheck-lint -p build                a project's compile database

The exit status is 0 if the code is clean, 1 if there are findings, and 2 if
something could not be analysed.
)";

/// The options exist only during the parse, after LLVM's have been removed.
struct Flags {
  cl::OptionCategory Input{"Input options"};
  cl::list<std::string> Inputs{
      cl::Positional, cl::cat(Input),
      cl::desc("[<file or folder>...] [-- <compiler flag>...]")};
  cl::opt<std::string> Database{
      "p", cl::cat(Input), cl::value_desc("folder"),
      cl::desc("The build folder that holds compile_commands.json")};
  cl::list<std::string> Excludes{
      "exclude", cl::cat(Input), cl::value_desc("glob"),
      cl::desc("Leave out these files or folders; may be repeated")};
  cl::opt<std::string> StdinFilename{
      "stdin-filename", cl::cat(Input), cl::value_desc("file"),
      cl::desc("The file that the standard input, '-', stands for")};
  cl::list<std::string> ExtraArgs{
      "extra-arg", cl::cat(Input), cl::value_desc("flag"),
      cl::desc("A compiler flag, as after '--'; may be repeated")};
  cl::opt<std::string> CudaPath{
      "cuda-path", cl::cat(Input), cl::value_desc("folder"),
      cl::desc("The CUDA Toolkit, or its headers (default: search)")};
  cl::opt<unsigned> Jobs{
      "j", cl::cat(Input), cl::Prefix, cl::value_desc("count"),
      cl::desc("Analyse this many files at once (default: all cores)")};
  cl::opt<unsigned> Timeout{
      "timeout", cl::cat(Input), cl::init(600), cl::value_desc("seconds"),
      cl::desc("Give up on a file after this time (default: 600; 0: never)")};

  cl::OptionCategory Check{"Check options"};
  cl::list<std::string> Checks{
      "checks", cl::cat(Check), cl::value_desc("globs"),
      cl::desc("Run only these checks or, after a '-', all but these")};
  cl::list<std::string> Options{
      "option", cl::cat(Check), cl::value_desc("name=value"),
      cl::desc("Set an option of the analysis; may be repeated")};
  cl::opt<bool> ListChecks{"list-checks", cl::cat(Check),
                           cl::desc("List the enabled checks")};
  cl::opt<bool> ListOptions{"list-options", cl::cat(Check),
                            cl::desc("List the options of the analysis")};
  cl::opt<std::string> Explain{"explain", cl::cat(Check),
                               cl::value_desc("check"),
                               cl::desc("Print the manual page of a check")};

  cl::OptionCategory Fixing{"Fix options"};
  cl::opt<bool> Fix{"fix", cl::cat(Fixing),
                    cl::desc("Apply the fixes that are certainly right")};
  cl::opt<bool> FixNotes{
      "fix-notes", cl::cat(Fixing),
      cl::desc("Also apply the fixes on notes, which need your review")};
  cl::opt<bool> Diff{"diff", cl::cat(Fixing),
                     cl::desc("Print the fixes as a patch; change no file")};

  cl::OptionCategory Reporting{"Report options"};
  cl::opt<Format> Style{
      "format", cl::cat(Reporting), cl::desc("The format of the report"),
      cl::values(
          clEnumValN(Format::Text, "text", "Clang's (default)"),
          clEnumValN(Format::Json, "json", "For scripts"),
          clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
          clEnumValN(Format::GitHub, "github",
                     "Annotations for GitHub Actions"),
          clEnumValN(Format::GitLab, "gitlab", "GitLab's Code Quality"))};
  cl::opt<bool> AllowPartial{
      "allow-partial", cl::cat(Reporting),
      cl::desc("Only warn of files that were analysed in part")};
  cl::opt<std::string> Output{"output", cl::cat(Reporting),
                              cl::value_desc("file"),
                              cl::desc("Write the report to this file")};
  cl::opt<std::string> Root{
      "root", cl::cat(Reporting), cl::init("."), cl::value_desc("folder"),
      cl::desc("Where paths start in patches and in formats other than text")};
  cl::opt<std::string> Baseline{
      "baseline", cl::cat(Reporting), cl::value_desc("file"),
      cl::desc("Report only the findings that are not in this file")};
  cl::opt<std::string> WriteBaseline{
      "write-baseline", cl::cat(Reporting), cl::value_desc("file"),
      cl::desc("Accept the present findings by writing them to this file")};
  cl::opt<bool> UseColor{
      "use-color", cl::cat(Reporting),
      cl::desc("Use colour, or with =false do not (default: on a terminal)")};
  cl::opt<bool> Quiet{"quiet", cl::cat(Reporting),
                      cl::desc("Show neither progress nor the closing line")};
  cl::opt<bool> Stats{
      "stats", cl::cat(Reporting),
      cl::desc("Say how many functions and launches were followed in full")};
  cl::opt<std::string> TimeTrace{
      "time-trace", cl::cat(Reporting), cl::value_desc("file"),
      cl::desc("Write how long each phase took, in Chrome's trace format")};

  cl::OptionCategory Speed{"Cache and shard options"};
  cl::opt<bool> NoCache{"no-cache", cl::cat(Speed),
                        cl::desc("Neither read nor write the cache")};
  cl::opt<std::string> CacheDir{
      "cache-dir", cl::cat(Speed), cl::value_desc("folder"),
      cl::desc("Keep the cache here (default: ~/.cache/cuda-memcheck-lint)")};
  cl::opt<unsigned> CacheSize{
      "cache-size", cl::cat(Speed), cl::init(driver::DefaultCacheMebibytes),
      cl::value_desc("MiB"), cl::desc("The cache's limit (default: 1024)")};
  cl::opt<std::string> Shard{
      "shard", cl::cat(Speed), cl::value_desc("I/N"),
      cl::desc(
          "Only parse part I of N of the files, and write it to --output")};
  cl::list<std::string> MergeShards{
      "merge-shards", cl::cat(Speed), cl::value_desc("path"),
      cl::desc("Use this shard, or this folder's *.shard; may be repeated")};

  cl::OptionCategory Tidy{"Options for clang-tidy"};
  cl::opt<std::string> ExportCommands{
      "export-compile-commands", cl::cat(Tidy), cl::value_desc("folder"),
      cl::desc("Write a compile database that clang-tidy can read")};
  cl::opt<bool> PrintTidyModule{
      "print-tidy-module", cl::cat(Tidy),
      cl::desc("Print the path to give to clang-tidy's --load")};

  cl::opt<std::string> Stamp{
      "stamp", cl::Hidden, cl::value_desc("file"),
      cl::desc("For build systems: after a clean run, write this file, and in "
               "<file>.d the files that it depends on")};
  cl::opt<bool> DumpIR{"dump-ir", cl::Hidden,
                       cl::desc("Print the IR before the report")};
  cl::opt<bool> DumpEvents{
      "dump-events", cl::Hidden,
      cl::desc("Print what the analysis sees before the report")};
  cl::opt<bool> Statistics{
      "statistics", cl::Hidden,
      cl::desc("Say how much came from the cache and from shards")};
  cl::opt<bool> InProcess{
      "in-process", cl::Hidden,
      cl::desc("Use no worker processes, for a debugger or a profiler")};
};

} // namespace

/// Linking LLVM brings thousands of options, which would be accepted, listed
/// and suggested for a misspelt one.
static void removeLLVMOptions() {
  std::vector<cl::Option *> Foreign;
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (!is_contained({"h", "help", "help-hidden", "version"}, Name))
      Foreign.push_back(Option);
  for (cl::Option *Option : Foreign)
    Option->removeArgument();
}

template <typename T> static std::optional<T> ifGiven(const cl::opt<T> &Flag) {
  if (Flag.getNumOccurrences() == 0)
    return std::nullopt;
  return Flag.getValue();
}

static Error checkShard(const Flags &Given) {
  if (!driver::Shard::parse(Given.Shard))
    return createStringError("--shard takes I/N with I from 1 to N, not '" +
                             Given.Shard + "'");
  if (Given.Output.empty() || Given.Output == "-")
    return createStringError("--shard needs a file to write; give --output");
  for (const cl::Option *Other : std::initializer_list<const cl::Option *>{
           std::addressof(Given.MergeShards), &Given.Fix, &Given.FixNotes,
           &Given.Diff, &Given.Style, &Given.Baseline, &Given.WriteBaseline,
           &Given.Stamp})
    if (Other->getNumOccurrences() != 0)
      return createStringError("--shard reports nothing, so --" +
                               Other->ArgStr +
                               " belongs to the run that merges the shards");
  return Error::success();
}

static driver::AnalysisOptions analysisOptions(const Flags &Given) {
  driver::AnalysisOptions Result;
  Result.Workers.Parallelism =
      Given.Jobs != 0 ? Given.Jobs
                      : hardware_concurrency().compute_thread_count();
  Result.Workers.TimeoutSeconds = Given.Timeout;
  Result.Workers.InProcess = Given.InProcess;
  Result.Workers.ShowProgress = !Given.Quiet;
  if (!sys::Process::StandardErrIsDisplayed())
    Result.Workers.LogInterval = std::chrono::seconds(30);
  Result.AllowsPartial = Given.AllowPartial;
  if (!Given.NoCache)
    Result.Caching.Folder = Given.CacheDir.empty()
                                ? driver::defaultCacheFolder()
                                : Given.CacheDir.getValue();
  Result.Caching.MaxBytes = uint64_t(Given.CacheSize) << 20;
  Result.Shards.assign(Given.MergeShards.begin(), Given.MergeShards.end());
  Result.WantsDependencies = !Given.Stamp.empty();
  Result.WantsIR = Given.DumpIR;
  Result.WantsEvents = Given.DumpEvents;
  Result.WantsStatistics = Given.Statistics;
  Result.WantsCoverage = Given.Stats;
  return Result;
}

static Error checkCombination(const Flags &Given) {
  const bool ReadsStdin = is_contained(Given.Inputs, "-");
  if (!ReadsStdin && !Given.StdinFilename.empty())
    return createStringError("--stdin-filename needs '-' among the files");
  if (ReadsStdin && (Given.Fix || Given.FixNotes) && !Given.Diff)
    return createStringError("the standard input cannot be fixed in place; "
                             "--diff prints the fixes");
  if (ReadsStdin && Given.ExportCommands.getNumOccurrences() != 0)
    return createStringError("the standard input has no command to export");
  if (Given.Shard.getNumOccurrences() != 0)
    return checkShard(Given);
  bool WritesBaseline = !Given.WriteBaseline.empty();
  if (Given.Diff && Given.Style != Format::Text)
    return createStringError("--diff prints a patch, so it takes no --format");
  if (WritesBaseline && !Given.Baseline.empty())
    return createStringError("give --baseline or --write-baseline, not both");
  if (WritesBaseline && (Given.Fix || Given.FixNotes || Given.Diff))
    return createStringError("fix first, and then run --write-baseline");
  return Error::success();
}

static CommandLine collect(const Flags &Given) {
  CommandLine Result;
  Result.Project.Inputs.assign(Given.Inputs.begin(), Given.Inputs.end());
  Result.Project.Database = Given.Database;
  Result.Project.Excludes.assign(Given.Excludes.begin(), Given.Excludes.end());
  Result.Project.CudaPath = Given.CudaPath;

  Result.Configuration.Checks = join(Given.Checks, ",");
  Result.Configuration.Options.assign(Given.Options.begin(),
                                      Given.Options.end());

  Result.Analysis = analysisOptions(Given);
  Result.Shard = driver::Shard::parse(Given.Shard);

  Result.Style = Given.Style;
  Result.Output = Given.Output == "-" ? "" : Given.Output.getValue();
  Result.Root = Given.Root;
  Result.UseColor = ifGiven(Given.UseColor);
  Result.Quiet = Given.Quiet;

  if (Given.FixNotes)
    Result.Fixes = report::FixLevel::WithNotes;
  else if (Given.Fix || Given.Diff)
    Result.Fixes = report::FixLevel::Certain;
  Result.Diff = Given.Diff;

  Result.Baseline = Given.Baseline;
  Result.WriteBaseline = Given.WriteBaseline;
  Result.Stamp = Given.Stamp;
  Result.TimeTrace = Given.TimeTrace;

  Result.ListChecks = Given.ListChecks;
  Result.ListOptions = Given.ListOptions;
  Result.PrintTidyModule = Given.PrintTidyModule;
  Result.Explain = ifGiven(Given.Explain);
  Result.ExportCommands = ifGiven(Given.ExportCommands);
  return Result;
}

static Error readStdin(StringRef Filename, CommandLine &Into) {
  auto Refuse = [](const Twine &Reason) {
    return createStringError("cannot read the standard input: " + Reason);
  };
  auto Read = MemoryBuffer::getSTDIN();
  if (!Read)
    return Refuse(Read.getError().message());
  if (Error NotText = checkIsText((*Read)->getBuffer()))
    return Refuse(toString(std::move(NotText)));
  erase(Into.Project.Inputs, "-");
  Into.StdinName = Filename.empty() ? "<stdin>" : Filename;
  Into.Project.Unsaved = {realPath(Filename.empty() ? "<stdin>.cu" : Filename),
                          (*Read)->getBuffer().str()};
  return Error::success();
}

/// A hook puts its files last, and they must not give way to the whole folder.
static Error checkNoFileAmongFlags(ArrayRef<std::string> Words) {
  if (Words.empty() || StringRef(Words.back()).starts_with("-") ||
      (Words.size() > 1 && StringRef(Words.end()[-2]).ends_with("-include")) ||
      (!flags::languageOfSource(Words.back()) &&
       !flags::isHeader(Words.back())))
    return Error::success();
  return createStringError("'" + Words.back() +
                           "' comes after '--'; name files before it, or give "
                           "each flag with --extra-arg");
}

Expected<CommandLine> parseCommandLine(int Argc, char **Argv) {
  removeLLVMOptions();
  Flags Given;
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << report::ToolName << ' ' << report::toolVersion() << " (LLVM "
       << LLVM_VERSION_STRING << ")\n";
  });

  char **End = Argv + Argc;
  char **Dashes = std::find(Argv, End, StringRef("--"));
  if (!cl::ParseCommandLineOptions(Dashes - Argv, Argv, Overview, &errs()))
    return createStringError(
        "the command line is invalid; compiler flags go after '--'");
  if (Error Conflict = checkCombination(Given))
    return Conflict;

  CommandLine Result = collect(Given);
  project::ProjectOptions &Project = Result.Project;
  if (Dashes != End)
    Project.ExtraFlags.assign(Dashes + 1, End);
  if (Project.Inputs.empty() && Project.Database.empty()) {
    if (Error Misplaced = checkNoFileAmongFlags(Project.ExtraFlags))
      return Misplaced;
    Project.Inputs = {"."};
  }
  append_range(Project.ExtraFlags, Given.ExtraArgs);
  if (is_contained(Project.Inputs, "-"))
    if (Error Unreadable = readStdin(Given.StdinFilename, Result))
      return Unreadable;
  return Result;
}

} // namespace cudalint::tool
