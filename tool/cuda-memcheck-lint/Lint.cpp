// The main command: analyses, then fixes and reports.

#include "Commands.h"
#include "report/Baseline.h"
#include "report/Formats.h"
#include "report/Patch.h"
#include "report/Rewrite.h"
#include "report/SafeWrite.h"
#include "report/Sources.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "support/TimeTrace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cudalint::tool {

/// `--output *.cu` must not cost the user a file.
static Error checkNotSource(StringRef File) {
  std::string Extension = sys::path::extension(realPath(File)).lower();
  bool IsSource = is_contained({".c", ".cc", ".cpp", ".cu", ".cuh", ".cxx",
                                ".h", ".hh", ".hpp", ".hxx", ".inl", ".ipynb"},
                               Extension);
  if (IsSource && sys::fs::exists(File))
    return createStringError("'" + File +
                             "' is a source file and is not overwritten");
  return Error::success();
}

static Error writeOutput(StringRef File, StringRef Contents) {
  if (Error Failure = report::writeFile(File, Contents))
    return createStringError("cannot write '" + File +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

static std::string escapeForMake(StringRef Path) {
  std::string Result;
  for (char C : Path) {
    if (C == ' ' || C == '#')
      Result += '\\';
    else if (C == '$')
      Result += '$';
    Result += C;
  }
  return Result;
}

namespace {

class LintRun {
public:
  explicit LintRun(const CommandLine &Options)
      : Options(Options), Root(realPath(Options.Root)) {
    for (const std::string &Input : Options.Project.Inputs)
      Files.showAs(Input);
    if (const auto &Stdin = Options.Project.Unsaved)
      Files.provide(Stdin->Path, Stdin->Text, Options.StdinName);
  }

  ExitStatus run(StringRef Executable) {
    // A run that cannot start still writes its report: a CI job would
    // otherwise upload none, or the one of an earlier run.
    if (Error Failure = analyse(Executable))
      complain(toString(std::move(Failure)));
    else if (!Options.WriteBaseline.empty())
      writeBaseline();
    else if (Options.Fixes && !Options.Diff)
      fix();

    printReport();
    if (!Options.Stamp.empty() && status() == Clean)
      writeStamp();
    printClosing();
    return status();
  }

private:
  ExitStatus status() const {
    if (!all_of(Outcome.Problems, std::mem_fn(&report::Problem::IsWarning)))
      return Incomplete;
    return Outcome.Findings.empty() ? Clean : HasFindings;
  }

  void complain(std::string Message) {
    Outcome.Problems.push_back({{}, std::move(Message)});
  }

  bool write(StringRef File, StringRef Contents) {
    Error Failure = writeOutput(File, Contents);
    if (!Failure)
      return true;
    complain(toString(std::move(Failure)));
    return false;
  }

  bool useColor(const raw_ostream &Terminal) const {
    bool IsUnwanted = !sys::Process::GetEnv("NO_COLOR").value_or("").empty();
    return Options.UseColor.value_or(!IsUnwanted && Terminal.is_displayed() &&
                                     Terminal.has_colors());
  }

  Error analyse(StringRef Executable) {
    auto Reader = driver::SettingsReader::create(Options.Configuration);
    if (!Reader)
      return Reader.takeError();
    std::optional<report::Baseline> Accepted;
    if (!Options.Baseline.empty())
      if (Error Failure =
              report::Baseline::read(Options.Baseline).moveInto(Accepted))
        return Failure;
    Expected<project::Plan> Plan = plan(Options.Project, Executable);
    if (!Plan)
      return Plan.takeError();

    for (const auto &[Path, Cell] : Plan->Cells)
      Files.provide(Path, Cell);

    auto Excluded = project::Exclusions::create(Options.Project.Excludes);
    if (!Excluded)
      return Excluded.takeError();

    driver::Analysis Result;
    if (Error Failure =
            driver::analyse(*Plan, *Reader, *Excluded, Options.Analysis, Files)
                .moveInto(Result))
      return Failure;
    outs() << Result.IR << Result.Events;
    Outcome = std::move(Result.Outcome);
    Dependencies = std::move(Result.Dependencies);
    Remarks = std::move(Result.Remarks);
    HasAnalysed = true;
    if (Accepted) {
      Accepted->apply(Outcome, Files);
      Dependencies.insert(realPath(Options.Baseline));
    }
    if (Options.Fixes || Options.Style != Format::Text)
      withdrawFixesToCells();
    return Error::success();
  }

  /// Such a fix can be shown, but its offsets are not those of any file.
  void withdrawFixesToCells() {
    bool Withdrew = false;
    auto Withdraw = [&](Fix &Edits) {
      if (none_of(Edits,
                  [&](const Edit &E) { return Files.cellAt(E.Range.File); }))
        return;
      Edits.clear();
      Withdrew = true;
    };
    for (Finding &F : Outcome.Findings) {
      Withdraw(F.Edits);
      for (Note &N : F.Notes)
        Withdraw(N.Edits);
    }
    if (Withdrew && Options.Fixes)
      Remarks.emplace_back("notebooks are never changed; a run without --fix "
                           "or --diff shows their fixes");
  }

  void writeBaseline() {
    const std::string &File = Options.WriteBaseline;
    if (Outcome.FilesAnalysed == 0 && !Outcome.Problems.empty())
      return complain("no file was analysed, so '" + File + "' is not written");
    if (!write(File, report::Baseline::format(File, Outcome, Files)))
      return;
    Outcome.SuppressedByBaseline = Outcome.Findings.size();
    Outcome.Findings.clear();
  }

  void fix() {
    const TimeTraceScope Phase("Fix");
    report::RewriteResult Done =
        report::rewriteFiles(Outcome, *Options.Fixes, Files, Began);
    if (Outcome.Findings.empty())
      return;
    Remarks.push_back("fixed " + std::to_string(Done.Fixed) + " of " +
                      report::counted(Outcome.Findings.size(), "finding") +
                      " in " + report::counted(Done.FilesChanged, "file"));
    remarkOnFixesLeft(Done.Conflicting);
  }

  void remarkOnFixesLeft(unsigned Conflicting) {
    if (Conflicting != 0)
      Remarks.push_back("left out " +
                        report::counted(Conflicting, "fix", "es") +
                        " that overlapped another; run again for the rest");
    size_t OnNotes = count_if(Outcome.Findings, [&](const Finding &F) {
      return report::fixOf(F, *Options.Fixes).empty() &&
             !report::fixOf(F, report::FixLevel::WithNotes).empty();
    });
    if (OnNotes != 0)
      Remarks.push_back("--fix-notes adds " +
                        report::counted(OnNotes, "fix", "es") +
                        " for you to review");
  }

  void printPatch(raw_ostream &OS) {
    std::vector<const Finding *> Findings;
    for (const Finding &F : Outcome.Findings)
      Findings.push_back(&F);
    report::FixPlan Plan = report::planFixes(Findings, *Options.Fixes);
    for (const auto &[File, Edits] : Plan.Edits.byFile())
      report::printPatch(relativePath(File, Root), Files.text(File), Edits, OS);
    remarkOnFixesLeft(Plan.Conflicting);
  }

  void printReportTo(raw_ostream &OS) {
    if (Options.Diff)
      return printPatch(OS);
    switch (Options.Style) {
    case Format::Text:
      return report::printText(Outcome, Files, OS);
    case Format::Json:
      return report::printJson(Outcome, Files, Root, OS);
    case Format::Sarif:
      return report::printSarif(Outcome, Files, Root, OS);
    case Format::GitHub:
      return report::printGitHub(Outcome, Files, Root, OS);
    case Format::GitLab:
      return report::printGitLab(Outcome, Files, Root, OS);
    }
  }

  void printReport() {
    const TimeTraceScope Phase("Report");
    if (Options.Output.empty()) {
      outs().enable_colors(useColor(outs()));
      printReportTo(outs());
      outs().flush();
      return;
    }
    std::string Text;
    raw_string_ostream OS(Text);
    OS.enable_colors(Options.UseColor.value_or(false));
    printReportTo(OS);
    write(Options.Output, Text);
  }

  void writeStamp() {
    std::string Rule = escapeForMake(Options.Stamp) + ":";
    for (const std::string &File : Dependencies)
      Rule += " \\\n  " + escapeForMake(File);
    if (write(Options.Stamp + ".d", Rule + "\n"))
      write(Options.Stamp, "");
  }

  void printClosing() {
    errs().enable_colors(useColor(errs()));
    report::printProblems(Outcome, Files, errs());
    if (Options.Quiet || !HasAnalysed)
      return;
    for (const std::string &Remark : Remarks)
      errs() << printable(Remark) << '\n';
    errs() << report::summarise(Outcome) << '\n';
  }

  const CommandLine &Options;
  const std::string Root;
  const sys::TimePoint<> Began = std::chrono::system_clock::now();
  report::Sources Files;
  report::Report Outcome;
  bool HasAnalysed = false;
  std::set<std::string> Dependencies;
  std::vector<std::string> Remarks;
};

} // namespace

static Expected<ExitStatus> writeShard(const CommandLine &Options,
                                       StringRef Executable) {
  auto Reader = driver::SettingsReader::create(Options.Configuration);
  if (!Reader)
    return Reader.takeError();
  Expected<project::Plan> Plan = plan(Options.Project, Executable);
  if (!Plan)
    return Plan.takeError();
  if (Error Failure = writeOutput(
          Options.Output,
          driver::parseShard(*Plan, *Reader, *Options.Shard, Options.Analysis)))
    return Failure;
  return Clean;
}

static Expected<ExitStatus> run(const CommandLine &Options,
                                StringRef Executable) {
  if (Options.Shard)
    return writeShard(Options, Executable);
  if (!sys::fs::is_directory(Options.Root))
    return createStringError("--root: '" + Options.Root + "' is not a folder");
  return LintRun(Options).run(Executable);
}

Expected<ExitStatus> lint(const CommandLine &Options, StringRef Executable) {
  for (StringRef File : {Options.Output, Options.WriteBaseline, Options.Stamp,
                         Options.TimeTrace})
    if (Error Refusal = checkNotSource(File))
      return Refusal;
  if (Options.TimeTrace.empty())
    return run(Options, Executable);

  startTimeTrace(report::ToolName);
  Expected<ExitStatus> Status = run(Options, Executable);
  if (Error Failure = writeOutput(Options.TimeTrace, finishTimeTrace()))
    return joinErrors(Status.takeError(), std::move(Failure));
  return Status;
}

} // namespace cudalint::tool
