#include "driver/Programs.h"
#include "ir/Members.h"
#include "report/Report.h"
#include "support/Paths.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace cudalint::driver {
namespace {

/// One run of the checks. A program has one for each set of options among its
/// own files.
struct Run {
  /// Its modules are indices of files.
  link::Program Program;
  /// The own files that have this run's options.
  std::vector<size_t> Owners;
  /// False for a file that is checked as it is, as its program has failed.
  bool Links = true;
  CheckedFile Result;
};

class ProgramChecker {
public:
  ProgramChecker(ArrayRef<FileToCheck> Files, const Cache &Stored,
                 WorkerOptions Workers, bool WantsEvents)
      : Files(Files), Stored(Stored), Workers(Workers),
        WantsEvents(WantsEvents), Fingerprints(Files.size()),
        Sources(Files.size()) {
    All.Files.resize(Files.size());
  }

  CheckedPrograms check() &&;

private:
  std::vector<Run> formRuns();
  std::string keyOf(const Run &R) const;
  Expected<ir::Module> load(const Run &R) const;
  Expected<checks::Results> analyse(const Run &R) const;
  void perform(MutableArrayRef<Run> Runs);
  void handOut(const Run &R);
  void checkApart(const Run &Failed);

  ArrayRef<FileToCheck> Files;
  const Cache &Stored;
  WorkerOptions Workers;
  bool WantsEvents;
  /// For each file, the hash of its IR and the real paths that it points into.
  std::vector<uint64_t> Fingerprints;
  std::vector<std::vector<std::string>> Sources;
  CheckedPrograms All;
};

} // namespace

static std::string keyOfSettings(const checks::Options &Settings) {
  std::vector<std::string> Each;
  for (const auto &[Name, Value] : Settings)
    Each.push_back(serialize(Name.str(), Value));
  sort(Each);
  return serialize(Each);
}

std::vector<Run> ProgramChecker::formRuns() {
  const TimeTraceScope Phase("FormPrograms");
  std::vector<link::Summary> Summaries;
  std::vector<size_t> Indices;
  for (auto [Index, File] : enumerate(Files)) {
    All.Files[Index].Failure = File.Parsed->Failure;
    if (!File.Parsed->Failure.empty())
      continue;
    link::Summary &Summary = Summaries.emplace_back(File.Parsed->Summary);
    // Links may have changed since the file was parsed.
    Summary.Source = realPath(Summary.Source);
    for (StringRef Path : File.Parsed->Sources)
      Sources[Index].push_back(realPath(Path));
    Fingerprints[Index] = Summary.Fingerprint;
    Indices.push_back(Index);
  }

  std::vector<Run> Runs;
  for (link::Program &Program : link::formPrograms(Summaries)) {
    for (size_t &Module : Program.Modules)
      Module = Indices[Module];
    std::map<std::string, std::vector<size_t>> BySettings;
    for (size_t Own : ArrayRef(Program.Modules).take_front(Program.OwnCount))
      BySettings[keyOfSettings(*Files[Own].Settings)].push_back(Own);
    for (std::vector<size_t> &Owners : make_second_range(BySettings))
      Runs.push_back({Program, std::move(Owners)});
  }
  return Runs;
}

std::string ProgramChecker::keyOf(const Run &R) const {
  const link::Program &P = R.Program;
  std::string Key =
      "program" + serialize(keyOfSettings(*Files[R.Owners.front()].Settings),
                            WantsEvents, R.Links, P.OwnCount, P.IsClosed,
                            P.Ambiguous, P.Exposed);
  for (size_t Index : P.Modules)
    Key += serialize(Fingerprints[Index], Sources[Index]);
  return Key;
}

/// Packing costs time, so it is kept for programs that are large. A build with
/// assertions packs them all, so that the tests cover it.
static link::Layout layoutFor([[maybe_unused]] size_t StoredBytes) {
#ifdef NDEBUG
  constexpr size_t LargeProgramBytes = 32 << 20;
  if (StoredBytes < LargeProgramBytes)
    return link::Layout::Unpacked;
#endif
  return link::Layout::Packed;
}

Expected<ir::Module> ProgramChecker::load(const Run &R) const {
  const TimeTraceScope Phase("Link");
  std::vector<ir::Module> Modules(R.Program.Modules.size());
  size_t StoredBytes = 0;
  for (auto [Module, Index] : zip_equal(Modules, R.Program.Modules)) {
    const StringRef Bytes = Files[Index].Parsed->Module;
    if (Error Damaged = deserialize<ir::Module>(Bytes).moveInto(Module))
      return Damaged;
    StoredBytes += Bytes.size();
  }
  if (!R.Links)
    return std::move(Modules.front());
  return link::link(
      R.Program, to_vector_of<const ir::Module *>(make_pointer_range(Modules)),
      layoutFor(StoredBytes));
}

Expected<checks::Results> ProgramChecker::analyse(const Run &R) const {
  const TimeTraceScope Phase("CheckProgram", Files[R.Owners.front()].Name);
  Expected<ir::Module> Linked = load(R);
  if (!Linked)
    return Linked.takeError();
  return checks::runChecks(*Linked, *Files[R.Owners.front()].Settings,
                           WantsEvents);
}

void ProgramChecker::perform(MutableArrayRef<Run> Runs) {
  std::vector<Run *> Left;
  for (Run &R : Runs) {
    if (auto Cached = Stored.loadAs<CheckedFile>(keyOf(R)))
      R.Result = std::move(*Cached);
    else
      Left.push_back(&R);
  }
  All.FromCache += Runs.size() - Left.size();
  All.Analysed += Left.size();
  runInWorkers(
      "analysing", Left.size(), Workers,
      [&](size_t Index) {
        CheckedFile Result;
        if (Error Failure = analyse(*Left[Index]).moveInto(Result.Checks))
          Result.Failure = toString(std::move(Failure));
        return serialize(Result);
      },
      [&](size_t Index, Expected<std::string> Bytes) {
        Run &R = *Left[Index];
        R.Result = received<CheckedFile>(std::move(Bytes));
        if (R.Result.Failure.empty())
          Stored.store(keyOf(R), serialize(R.Result));
      });
}

/// Gives each result to the files that hold its place, since their
/// configuration decides whether it is shown.
void ProgramChecker::handOut(const Run &R) {
  All.Events += R.Result.Checks.Events;
  const checks::Statistics &Own = R.Result.Checks.Followed;
  All.Followed.Functions += Own.Functions;
  All.Followed.WholeFunctions += Own.WholeFunctions;
  All.Followed.Launches += Own.Launches;
  All.Followed.WholeLaunches += Own.WholeLaunches;
  // A place that lies only in own files with other options gets an empty list.
  StringMap<SmallVector<size_t, 1>> Holders;
  for (auto [Position, Index] : enumerate(R.Program.Modules)) {
    bool IsLent = Position >= R.Program.OwnCount;
    bool Receives = IsLent || is_contained(R.Owners, Index);
    for (StringRef Path : Sources[Index])
      if (auto [Entry, IsNew] = Holders.try_emplace(Path);
          Receives && (IsNew || !IsLent))
        Entry->second.push_back(Index);
  }
  auto HoldersOf = [&](const FileRange &Where) -> ArrayRef<size_t> {
    auto Entry = Holders.find(realPath(Where.File));
    if (Entry == Holders.end())
      return R.Owners;
    return Entry->second;
  };
  for (const Finding &F : R.Result.Checks.Findings)
    for (size_t Index : HoldersOf(F.Where))
      All.Files[Index].Checks.Findings.push_back(F);
  for (const Note &Gap : R.Result.Checks.Gaps)
    for (size_t Index : HoldersOf(Gap.Where))
      All.Files[Index].Checks.Gaps.push_back(Gap);
}

void ProgramChecker::checkApart(const Run &Failed) {
  std::vector<Run> Runs;
  for (size_t Index : Failed.Owners)
    Runs.push_back(
        {link::Program{{Index}, /*OwnCount=*/1}, {Index}, /*Links=*/false});
  perform(Runs);
  for (const Run &R : Runs) {
    All.Files[R.Owners.front()].Failure = R.Result.Failure;
    handOut(R);
  }
  if (any_of(Runs, [](const Run &R) { return R.Result.Failure.empty(); }))
    All.Problems.push_back(
        "the program of '" + Files[Failed.Owners.front()].Name + "' (" +
        report::counted(Failed.Program.Modules.size(), "file") +
        ") was analysed file by file, since as a whole " +
        Failed.Result.Failure);
}

CheckedPrograms ProgramChecker::check() && {
  std::vector<Run> Runs = formRuns();
  perform(Runs);
  for (const Run &R : Runs) {
    if (R.Result.Failure.empty())
      handOut(R);
    else if (R.Program.Modules.size() == 1)
      All.Files[R.Owners.front()].Failure = R.Result.Failure;
    else
      checkApart(R);
  }
  return std::move(All);
}

CheckedPrograms checkPrograms(ArrayRef<FileToCheck> Files, const Cache &Stored,
                              WorkerOptions Workers, bool WantsEvents) {
  const TimeTraceScope Phase("CheckPrograms");
  return ProgramChecker(Files, Stored, Workers, WantsEvents).check();
}

} // namespace cudalint::driver
