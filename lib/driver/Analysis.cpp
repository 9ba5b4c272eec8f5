#include "driver/Analysis.h"
#include "report/NoLint.h"
#include "report/Paths.h"
#include "report/Sources.h"
#include "tidy/Configuration.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace cudalint::driver {
namespace {

/// One mistake often causes many errors, and the first ones tell the cause.
constexpr unsigned MaxErrorsPerFile = 5;

struct Task {
  frontend::Job Work;
  FileSettings Settings;
  FileResult Result;
};

/// In rising order of concern. A file with several jobs gets the worst.
enum class Coverage { Whole, Part, None };

class Gatherer {
public:
  Gatherer(const frontend::Exclusions &Excluded, report::Sources &Files)
      : Excluded(Excluded), Files(Files) {}

  /// Adds a problem unless another file has already led to the same one.
  void complain(FileRange Where, std::string Message) {
    if (Told.emplace(Where, Message).second)
      All.Outcome.Problems.push_back({std::move(Where), std::move(Message)});
  }

  void cover(StringRef File, Coverage Reached) {
    Coverage &Worst = Covered[report::realPath(File)];
    Worst = std::max(Worst, Reached);
  }

  void skip(StringRef File) { Skipped.insert(File); }

  void add(Task &Done) {
    std::string File = report::realPath(Done.Work.File);
    FileResult &Result = Done.Result;
    All.IR += Result.IR;
    All.Dependencies.insert(Result.Dependencies.begin(),
                            Result.Dependencies.end());
    All.Dependencies.insert(Done.Settings.Files.begin(),
                            Done.Settings.Files.end());
    if (!Result.Failure.empty()) {
      complain({}, formatv("'{0}' was not analysed: {1}",
                           Files.displayName(File), Result.Failure));
      cover(File, Coverage::None);
      return;
    }

    if (Result.Parse.IsEmpty)
      All.Remarks.push_back("'" + Files.displayName(File) + "' is empty");
    dropExcluded(File, Result.Checks);
    addFindings(File, Done.Settings, std::move(Result.Checks.Findings));
    addParseProblems(File, Result.Parse);
    for (const Note &Gap : Result.Checks.Gaps)
      complain(Gap.Where, "analysed in part: " + Gap.Message);
    bool IsWhole = Result.Parse.isComplete() && Result.Checks.Gaps.empty();
    cover(File, IsWhole ? Coverage::Whole : Coverage::Part);
  }

  Analysis finish() && {
    report::Report &Outcome = All.Outcome;
    for (const auto &[File, Reached] : Covered) {
      ++(Reached == Coverage::None ? Outcome.FilesNotAnalysed
                                   : Outcome.FilesAnalysed);
      Outcome.FilesAnalysedInPart += Reached == Coverage::Part;
    }
    if (!Skipped.empty())
      All.Remarks.push_back("skipped " +
                            report::counted(Skipped.size(), "file") +
                            " for which no check is enabled");
    report::sortAndMerge(Outcome.Findings);
    report::applyNoLint(Outcome, Files);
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

  void addParseProblems(StringRef File, const frontend::ParseResult &Parse) {
    if (Parse.isComplete())
      return;
    unsigned Errors = 0;
    for (const frontend::ParseProblem &P : Parse.Problems) {
      bool IsHeader = P.What == frontend::ParseProblem::Kind::MissingHeader;
      if (IsHeader ? MissingHeaders.insert(P.Message).second
                   : ++Errors <= MaxErrorsPerFile)
        complain({P.File, P.Offset, P.Offset}, P.Message);
    }
    std::string Hidden;
    if (Errors > MaxErrorsPerFile)
      Hidden =
          formatv(" ({0} not shown)",
                  report::counted(Errors - MaxErrorsPerFile, "more error"));
    complain({}, formatv("'{0}' was analysed in part, as it does not "
                         "compile{1}; mend it, or give its compiler flags "
                         "with -p or after '--'",
                         Files.displayName(File), Hidden));
  }

  const frontend::Exclusions &Excluded;
  report::Sources &Files;
  const std::string CurrentFolder = report::realPath(".");
  Analysis All;
  std::set<std::pair<FileRange, std::string>> Told;
  StringSet<> MissingHeaders;
  StringSet<> Skipped;
  std::map<std::string, Coverage> Covered;
};

} // namespace

static frontend::Job withExtraArgs(frontend::Job Work,
                                   const clang::tidy::ClangTidyOptions &Tidy) {
  std::vector<std::string> &Command = Work.CommandLine;
  if (const auto &Before = Tidy.ExtraArgsBefore)
    Command.insert(Command.begin() + 1, Before->begin(), Before->end());
  if (const auto &After = Tidy.ExtraArgs)
    Command.insert(std::find(Command.begin(), Command.end() - 1, "--"),
                   After->begin(), After->end());
  return Work;
}

static FileResult received(Expected<std::string> Bytes) {
  FileResult Failed;
  if (!Bytes)
    Failed.Failure = toString(Bytes.takeError());
  else if (std::optional<FileResult> Result = decode(*Bytes))
    return std::move(*Result);
  else
    Failed.Failure = "the analysis ended without a result";
  return Failed;
}

static void runTasks(MutableArrayRef<Task> Tasks,
                     const AnalysisOptions &Options) {
  auto Run = [&](const Task &T) {
    return analyseFile(T.Work, T.Settings.Engine, Options.Wanted);
  };
  if (Options.InProcess) {
    for (Task &T : Tasks)
      T.Result = Run(T);
    return;
  }

  size_t Finished = 0;
  auto ShowProgress = [&] {
    if (!Options.ShowProgress || Tasks.size() < 2)
      return;
    errs() << "\r\x1b[K"; // Erases the line.
    if (Finished < Tasks.size())
      errs() << "analysing: " << Finished << " of " << Tasks.size() << " done";
  };
  ShowProgress();
  runInWorkers(
      Tasks.size(), Options.Limits,
      [&](size_t Index) { return encode(Run(Tasks[Index])); },
      [&](size_t Index, Expected<std::string> Bytes) {
        Tasks[Index].Result = received(std::move(Bytes));
        ++Finished;
        ShowProgress();
      });
}

Analysis analyse(const frontend::Plan &Plan, const SettingsReader &Reader,
                 const frontend::Exclusions &Excluded,
                 const AnalysisOptions &Options, report::Sources &Files) {
  Gatherer Results(Excluded, Files);
  for (const std::string &Problem : Plan.Problems)
    Results.complain({}, Problem);

  std::vector<Task> Tasks;
  for (const frontend::Job &Work : Plan.Jobs) {
    Expected<FileSettings> Settings = Reader.read(Work.File);
    if (!Settings) {
      Results.complain({}, toString(Settings.takeError()));
      Results.cover(Work.File, Coverage::None);
    } else if (Settings->Enabled.empty()) {
      Results.skip(Work.File);
    } else {
      Tasks.push_back(
          {withExtraArgs(Work, Settings->Tidy), std::move(*Settings), {}});
    }
  }

  runTasks(Tasks, Options);
  for (Task &Done : Tasks)
    Results.add(Done);
  return std::move(Results).finish();
}

} // namespace cudalint::driver
