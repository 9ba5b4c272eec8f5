#include "driver/Analysis.h"
#include "driver/Causes.h"
#include "driver/Programs.h"
#include "ir/Members.h"
#include "report/NoLint.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "tidy/Configuration.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace cudalint::driver {
namespace {

struct Task {
  project::Job Work;
  FileSettings Settings;
  ParsedFile Parsed;
  CheckedFile Checked;
};

/// In rising order of concern. A file with several jobs gets the worst.
enum class Coverage { Whole, Part, None };

class Gatherer {
public:
  Gatherer(const project::Exclusions &Excluded, report::Sources &Files,
           bool AllowsPartial)
      : Excluded(Excluded), Files(Files), AllowsPartial(AllowsPartial) {}

  /// Adds a problem unless another file has already led to the same one.
  void complain(FileRange Where, std::string Message,
                Coverage Reached = Coverage::None) {
    if (Told.emplace(Where, Message).second)
      All.Outcome.Problems.push_back(
          {std::move(Where), std::move(Message),
           AllowsPartial && Reached == Coverage::Part});
  }

  void cover(StringRef File, Coverage Reached) {
    Coverage &Worst = Covered[realPath(File)];
    Worst = std::max(Worst, Reached);
  }

  void skip(StringRef File) { Skipped.insert(File); }

  void add(Task &Done) {
    std::string File = realPath(Done.Work.File);
    parse::ParseResult &Parse = Done.Parsed.Parse;
    CheckedFile &Result = Done.Checked;
    All.Dependencies.insert(Done.Settings.Files.begin(),
                            Done.Settings.Files.end());
    if (!Result.Failure.empty()) {
      complain({}, formatv("'{0}' was not analysed: {1}",
                           Files.displayName(File), Result.Failure));
      cover(File, Coverage::None);
      return;
    }

    if (Parse.IsEmpty)
      All.Remarks.push_back("'" + Files.displayName(File) + "' is empty");
    dropExcluded(File, Result.Checks);
    addFindings(File, Done.Settings, std::move(Result.Checks.Findings));
    if (!Parse.SwitchedOffBy.empty())
      SwitchedOff[Parse.SwitchedOffBy].push_back(Files.displayName(File));
    for (const auto &[Use, Definition] : Parse.MacroUses)
      Macros.emplace(Use, Definition);
    if (!Parse.isComplete())
      Broken.add(File, Parse);
    for (const Note &Gap : Result.Checks.Gaps)
      complain(Gap.Where, "analysed in part: " + Gap.Message, Coverage::Part);
    bool IsWhole = Parse.isComplete() && Result.Checks.Gaps.empty();
    cover(File, IsWhole ? Coverage::Whole : Coverage::Part);
  }

  Analysis finish() && {
    report::Report &Outcome = All.Outcome;
    for (const auto &[File, Reached] : Covered) {
      ++(Reached == Coverage::None ? Outcome.FilesNotAnalysed
                                   : Outcome.FilesAnalysed);
      Outcome.FilesAnalysedInPart += Reached == Coverage::Part;
    }
    for (report::Problem &Cause : Broken.explain(Files)) {
      Cause.IsWarning = AllowsPartial;
      Outcome.Problems.push_back(std::move(Cause));
    }
    for (auto &[Directive, Names] : SwitchedOff) {
      Names.erase(unique(Names), Names.end());
      All.Remarks.push_back(
          formatv("'{0}' switches off all the CUDA code of {1}; "
                  "set the macro with -D or -U after '--'",
                  Directive, listed(Names)));
    }
    if (!Skipped.empty())
      All.Remarks.push_back("skipped " +
                            report::counted(Skipped.size(), "file") +
                            " for which no check is enabled");
    report::sortAndMerge(Outcome.Findings);
    report::applyNoLint(Outcome, Files, std::move(Macros));
    return std::move(All);
  }

private:
  void dropExcluded(StringRef File, checks::Results &Results) const {
    // A glob that covers the file itself names a folder above the project.
    if (Excluded.matches(File, CurrentFolder))
      return;
    auto IsExcluded = [&](const auto &Remark) {
      return Excluded.matches(Remark.Where.File, CurrentFolder);
    };
    erase_if(Results.Findings, IsExcluded);
    erase_if(Results.Gaps, IsExcluded);
  }

  void addFindings(StringRef File, const FileSettings &Settings,
                   std::vector<Finding> Findings) {
    tidy::HeaderFilter Headers(Settings.Tidy);
    for (Finding &F : Findings) {
      bool IsError = Settings.Errors.contains(F.Check);
      if (Settings.Enabled.contains(F.Check) && Headers.shows(F, File))
        All.Outcome.Findings.push_back({std::move(F), IsError});
    }
  }

  const project::Exclusions &Excluded;
  report::Sources &Files;
  const bool AllowsPartial;
  const std::string CurrentFolder = realPath(".");
  Analysis All;
  std::set<std::pair<FileRange, std::string>> Told;
  Causes Broken;
  /// The files, by the directive that hides their CUDA code.
  std::map<std::string, std::vector<std::string>> SwitchedOff;
  report::MacroBodies Macros;
  StringSet<> Skipped;
  std::map<std::string, Coverage> Covered;
};

} // namespace

static project::Job withExtraArgs(project::Job Work,
                                  const clang::tidy::ClangTidyOptions &Tidy) {
  std::vector<std::string> &Command = Work.CommandLine;
  if (const auto &Before = Tidy.ExtraArgsBefore)
    Command.insert(Command.begin() + 1, Before->begin(), Before->end());
  if (const auto &After = Tidy.ExtraArgs)
    Command.insert(std::find(Command.begin(), Command.end() - 1, "--"),
                   After->begin(), After->end());
  return Work;
}

using SplicesByFile = StringMap<ArrayRef<parse::Splice>>;

/// Gives a file one name in all results, and a fragment its own offsets. Links
/// may change while results are in the cache, so this comes after it.
static void useRealPlaces(Task &Done, const SplicesByFile &Fragments) {
  auto Resolve = [&](FileRange &Place) {
    Place.File = realPath(Place.File);
    for (unsigned *Offset : {&Place.Begin, &Place.End})
      *Offset =
          parse::offsetBeforeSplices(*Offset, Fragments.lookup(Place.File));
  };
  auto ResolveAll = [&](auto &Remark) {
    Resolve(Remark.Where);
    for (Edit &E : Remark.Edits)
      Resolve(E.Range);
    // The fix was made for the program that the fragment was turned into.
    if (any_of(Remark.Edits,
               [&](const Edit &E) { return Fragments.contains(E.Range.File); }))
      Remark.Edits.clear();
  };
  for (Finding &F : Done.Checked.Checks.Findings) {
    ResolveAll(F);
    for_each(F.Notes, ResolveAll);
  }
  for_each(Done.Checked.Checks.Gaps, ResolveAll);
  for (auto &[Use, Definition] : Done.Parsed.Parse.MacroUses) {
    Resolve(Use);
    Resolve(Definition);
  }
  for (parse::ParseProblem &Problem : Done.Parsed.Parse.Problems)
    Problem.File = realPath(Problem.File);
}

static void addExtras(const ParsedFile &Parsed, const AnalysisOptions &Options,
                      Analysis &All) {
  for (const parse::Observation &Seen : Parsed.Seen)
    if (Seen.Is == parse::Observation::Kind::File && Seen.Contents != 0)
      All.Dependencies.insert(realPath(Seen.Path));
  if (!Options.WantsIR)
    return;
  raw_string_ostream OS(All.IR);
  for (const parse::ParseProblem &Problem : Parsed.Parse.Problems)
    OS << "; " << printable(Problem.File) << ':' << Problem.Line << ": "
       << printable(Problem.Message) << '\n';
  if (auto Module = expectedToOptional(deserialize<ir::Module>(Parsed.Module)))
    ir::print(*Module, OS);
}

static std::vector<Task> makeTasks(const project::Plan &Plan,
                                   const SettingsReader &Reader,
                                   Gatherer &Results) {
  for (const std::string &Problem : Plan.Problems)
    Results.complain({}, Problem);

  std::vector<Task> Tasks;
  for (const project::Job &Work : Plan.Jobs) {
    Expected<FileSettings> Settings = Reader.read(Work.File);
    if (!Settings) {
      Results.complain({}, toString(Settings.takeError()));
      Results.cover(Work.File, Coverage::None);
    } else if (Settings->Enabled.empty()) {
      Results.skip(Work.File);
    } else {
      Tasks.push_back(
          {withExtraArgs(Work, Settings->Tidy), std::move(*Settings)});
    }
  }
  return Tasks;
}

Expected<Analysis> analyse(const project::Plan &Plan,
                           const SettingsReader &Reader,
                           const project::Exclusions &Excluded,
                           const AnalysisOptions &Options,
                           report::Sources &Files) {
  Expected<ParsedJobs> Shards = readShards(Options.Shards);
  if (!Shards)
    return Shards.takeError();
  Gatherer Results(Excluded, Files, Options.AllowsPartial);
  std::vector<Task> Tasks = makeTasks(Plan, Reader, Results);
  std::vector<project::Job> Jobs;
  for (const Task &T : Tasks)
    Jobs.push_back(T.Work);

  const Cache Stored(Options.Caching);
  ParseStatistics Counts;
  std::vector<ParsedFile> Parsed =
      parseFiles(Jobs, std::move(*Shards), Stored, Options.Workers,
                 Options.WantsDependencies, Counts);
  std::vector<FileToCheck> ToCheck;
  for (auto [T, File] : zip_equal(Tasks, Parsed)) {
    T.Parsed = std::move(File);
    ToCheck.push_back({Files.displayName(realPath(T.Work.File)), &T.Parsed,
                       &T.Settings.Engine});
  }
  CheckedPrograms Programs =
      checkPrograms(ToCheck, Stored, Options.Workers, Options.WantsEvents);
  if (Counts.Parsed + Programs.Analysed != 0)
    Stored.prune();

  SplicesByFile Fragments;
  for (const Task &T : Tasks)
    if (!T.Parsed.Parse.Splices.empty())
      Fragments[realPath(T.Work.File)] = T.Parsed.Parse.Splices;
  for (auto [T, Checked] : zip_equal(Tasks, Programs.Files)) {
    T.Checked = std::move(Checked);
    useRealPlaces(T, Fragments);
    Results.add(T);
  }
  for (const std::string &Problem : Programs.Problems)
    Results.complain({}, Problem, Coverage::Part);

  Analysis All = std::move(Results).finish();
  for (const Task &T : Tasks)
    addExtras(T.Parsed, Options, All);
  All.Outcome.HipFilesLeftOut = Plan.HipFiles;
  All.Events = std::move(Programs.Events);
  if (size_t Lacking = Tasks.size() - Counts.FromShards;
      Lacking != 0 && !Options.Shards.empty())
    All.Remarks.push_back(
        "the shards lacked " + report::counted(Lacking, "file") +
        " with these paths, flags and contents, so this run made up for it");
  if (const checks::Statistics &Followed = Programs.Followed;
      Options.WantsCoverage)
    All.Remarks.push_back(formatv("followed in full: {0} of {1} functions that "
                                  "use CUDA, and {2} of {3} launches",
                                  Followed.WholeFunctions, Followed.Functions,
                                  Followed.WholeLaunches, Followed.Launches));
  if (Options.WantsStatistics)
    All.Remarks.push_back(formatv(
        "files: {0} from shards, {1} from the cache, {2} parsed ({3} from "
        "precompiled headers); programs: {4} from the cache, {5} analysed",
        Counts.FromShards, Counts.FromCache, Counts.Parsed,
        Counts.FromPrecompiled, Programs.FromCache, Programs.Analysed));
  return All;
}

std::string parseShard(const project::Plan &Plan, const SettingsReader &Reader,
                       Shard Part, const AnalysisOptions &Options) {
  std::vector<project::Job> Jobs;
  for (auto [Position, Work] : enumerate(Plan.Jobs)) {
    if (!Part.takes(Position))
      continue;
    auto Settings = expectedToOptional(Reader.read(Work.File));
    if (Settings && !Settings->Enabled.empty())
      Jobs.push_back(withExtraArgs(Work, Settings->Tidy));
  }
  const Cache Stored(Options.Caching);
  ParseStatistics Counts;
  std::vector<ParsedFile> Parsed = parseFiles(
      Jobs, /*Shards=*/{}, Stored, Options.Workers, /*KeepSeen=*/true, Counts);
  Stored.prune();
  return formatShard(Jobs, std::move(Parsed));
}

} // namespace cudalint::driver
