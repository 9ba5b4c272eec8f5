#include "project/Project.h"
#include "project/Cells.h"
#include "project/Database.h"
#include "project/Exclusions.h"
#include "project/JobBuilder.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {
namespace {

/// Finds the commands for a file, loading each database once.
class CommandFinder {
public:
  explicit CommandFinder(StringRef Given) : Given(Given) {}

  /// The database that was given, or else the one nearest to \p Folder, if any.
  Expected<const Database *> databaseFor(StringRef Folder);

  /// The file's own entries, or else the one it borrows from, which may be
  /// null.
  Expected<std::vector<const Job *>> entriesFor(StringRef File);

private:
  StringRef Given;
  StringMap<std::optional<std::string>> PathsByFolder;
  StringMap<Database> DatabasesByPath;
};

class Planner {
public:
  Planner(const ProjectOptions &Options, const Resources &Installed,
          Exclusions Excluded)
      : Options(Options), Excluded(std::move(Excluded)),
        Commands(Options.Database), Builder(Options, Installed) {}

  Error addInput(StringRef Input);
  Error addUnsaved(const UnsavedFile &Input);
  Error addDatabase();
  Expected<Plan> finish();

private:
  /// How a file came to be considered, which decides whether it may be dropped.
  enum class Origin { Named, Listed, Found };

  Error addFile(StringRef File, Origin From,
                ArrayRef<UnsavedFile> Unsaved = {});
  Error addNotebook(StringRef File, StringRef Json, Origin From);
  Error addSaved(StringRef File, Origin From);
  void leaveOut(StringRef File, StringRef Language, Origin From);
  Error addFolder(StringRef Folder, StringRef Root);
  void addUnit(StringRef File, const Job *Entry, Origin From,
               ArrayRef<UnsavedFile> Unsaved = {});
  bool isExcluded(StringRef Path, StringRef Root);

  const ProjectOptions &Options;
  Exclusions Excluded;
  CommandFinder Commands;
  JobBuilder Builder;
  std::vector<std::pair<Unit, Origin>> Units;
  /// The real paths of the files that another one includes.
  StringSet<> Included;
  StringSet<> HipFiles;
  bool ExcludedAny = false;
  Plan Planned;
};

} // namespace

Expected<const Database *> CommandFinder::databaseFor(StringRef Folder) {
  std::optional<std::string> Path;
  if (!Given.empty())
    Path = Given;
  for (; !Path && !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    auto [Entry, IsNew] = PathsByFolder.try_emplace(Folder);
    if (IsNew)
      Entry->second = Database::findIn(Folder);
    Path = Entry->second;
  }
  if (!Path)
    return nullptr;
  if (!DatabasesByPath.contains(*Path)) {
    Expected<Database> Loaded = Database::load(*Path);
    if (!Loaded)
      return Loaded.takeError();
    DatabasesByPath[*Path] = std::move(*Loaded);
  }
  return &DatabasesByPath[*Path];
}

Expected<std::vector<const Job *>> CommandFinder::entriesFor(StringRef File) {
  Expected<const Database *> Found = databaseFor(sys::path::parent_path(File));
  if (!Found)
    return Found.takeError();
  if (!*Found)
    return std::vector<const Job *>{nullptr};
  if (const Job *Fixed = (*Found)->fixedEntry())
    return std::vector<const Job *>{Fixed};
  if (std::vector<const Job *> Own = (*Found)->entriesFor(File); !Own.empty())
    return Own;

  // A database that happens to lie above a CUDA file, and builds none itself,
  // belongs to something else.
  const Job *Lender = (*Found)->nearestEntry(File);
  if (Lender && Given.empty() &&
      flags::languageOfSource(File) == flags::Language::Cuda &&
      flags::languageOfSource(Lender->File) != flags::Language::Cuda)
    Lender = nullptr;
  return std::vector<const Job *>{Lender};
}

bool Planner::isExcluded(StringRef Path, StringRef Root) {
  bool Matches = Excluded.matches(Path, Root);
  ExcludedAny |= Matches;
  return Matches;
}

void Planner::leaveOut(StringRef File, StringRef Language, Origin From) {
  if (From != Origin::Named)
    HipFiles.insert(File);
  else
    Planned.Problems.push_back(("'" + File + "' is " + Language +
                                ", and only CUDA C++, C and C++ are read")
                                   .str());
}

void Planner::addUnit(StringRef File, const Job *Entry, Origin From,
                      ArrayRef<UnsavedFile> Unsaved) {
  if (StringRef Language = flags::foreignLanguageOf(File); !Language.empty())
    return leaveOut(File, Language, From);
  Expected<Unit> Described = Builder.describe(File, Entry, Unsaved);
  if (!Described)
    return Planned.Problems.push_back(toString(Described.takeError()));
  Builder.noteCompiler(*Described);
  // nvcc compiles HIP too, with headers that turn it into CUDA.
  if (Described->Scanned.Traits.isHip() && !Described->Settings.IsForNvcc &&
      !Options.KeepFilesWithoutCuda)
    return leaveOut(File, "HIP", From);
  // A source that cannot be read may use CUDA, for all we know.
  if (From != Origin::Named && !Options.KeepFilesWithoutCuda &&
      !Described->usesCuda() &&
      (flags::isHeader(File) || !Unsaved.empty() ||
       !errorToBool(readTextFile(File).takeError())))
    return;
  // Of files that include each other, the first must still be analysed.
  if (std::string Real = realPath(File); !Included.contains(Real))
    for (StringRef Header : Described->Scanned.Headers.keys())
      if (Header != Real)
        Included.insert(Header);
  Described->Scanned.Headers.clear();
  Units.emplace_back(std::move(*Described), From);
}

Error Planner::addFile(StringRef File, Origin From,
                       ArrayRef<UnsavedFile> Unsaved) {
  Expected<std::vector<const Job *>> Entries = Commands.entriesFor(File);
  if (!Entries)
    return Entries.takeError();
  for (const Job *Entry : *Entries) {
    bool IsListed = From == Origin::Found && Entry &&
                    sys::fs::equivalent(Entry->File, File);
    addUnit(File, Entry, IsListed ? Origin::Listed : From, Unsaved);
  }
  return Error::success();
}

Error Planner::addNotebook(StringRef File, StringRef Json, Origin From) {
  // Most of a project's notebooks hold only Python.
  if (From != Origin::Named && !Json.contains("%%"))
    return Error::success();
  Expected<SourceCells> Cells = findSourceCells(realPath(File), Json);
  if (!Cells) {
    Planned.Problems.push_back(("cannot read the notebook '" + File +
                                "': " + toString(Cells.takeError()))
                                   .str());
    return Error::success();
  }
  const size_t Before = Units.size();
  for (const std::string &Path : make_first_range(Cells->ByPath))
    if (Error Failure = addFile(Path, Origin::Found, Cells->Files))
      return Failure;
  Planned.Cells.merge(Cells->ByPath);
  if (Units.size() == Before && From == Origin::Named)
    Planned.Problems.push_back(
        ("'" + File + "' has no %%cuda or %%writefile cell that uses CUDA")
            .str());
  return Error::success();
}

Error Planner::addSaved(StringRef File, Origin From) {
  if (!flags::isNotebook(File))
    return addFile(File, From);
  // Other tools could not open a cell.
  if (Options.KeepFilesWithoutCuda)
    return Error::success();
  constexpr unsigned MaxMebibytes = 1024;
  auto Json = readTextFile(File, MaxMebibytes);
  if (Json)
    return addNotebook(File, (*Json)->getBuffer(), From);
  Planned.Problems.push_back(toString(Json.takeError()));
  return Error::success();
}

Error Planner::addUnsaved(const UnsavedFile &Input) {
  if (isExcluded(Input.Path, absolutePath(".")))
    return Error::success();
  if (flags::isNotebook(Input.Path))
    return addNotebook(Input.Path, Input.Text, Origin::Named);
  return addFile(Input.Path, Origin::Named, Input);
}

Error Planner::addFolder(StringRef Folder, StringRef Root) {
  // Links to folders are not followed, since they can form cycles.
  std::vector<std::string> Files, Folders;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure,
                                      /*follow_symlinks=*/false),
       End;
       !Failure && It != End; It.increment(Failure)) {
    const std::string &Path = It->path();
    if (sys::fs::get_file_type(Path, /*Follow=*/false) ==
        sys::fs::file_type::directory_file)
      Folders.push_back(Path);
    else if ((flags::languageOfSource(Path) || flags::isHeader(Path) ||
              flags::isNotebook(Path) ||
              flags::foreignLanguageOf(Path) == "HIP") &&
             !sys::path::filename(Path).starts_with("."))
      Files.push_back(Path);
  }
  if (Failure)
    Planned.Problems.push_back(
        ("cannot read the folder '" + Folder + "': " + Failure.message())
            .str());

  sort(Files);
  sort(Folders);
  for (const std::string &File : Files)
    if (!isExcluded(File, Root))
      if (Error Failed = addSaved(File, Origin::Found))
        return Failed;
  for (const std::string &Child : Folders)
    if (!isGenerated(Child) && !isExcluded(Child, Root))
      if (Error Failed = addFolder(Child, Root))
        return Failed;
  return Error::success();
}

Error Planner::addInput(StringRef Input) {
  std::string Path = absolutePath(Input);
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status)) {
    Planned.Problems.push_back(
        ("cannot read '" + Input + "': " + Failure.message()).str());
    return Error::success();
  }
  if (sys::fs::is_directory(Status))
    return addFolder(Path, Path);
  if (isExcluded(Path, absolutePath(".")))
    return Error::success();
  return addSaved(Path, Origin::Named);
}

Error Planner::addDatabase() {
  Expected<const Database *> Found = Commands.databaseFor(absolutePath("."));
  if (!Found)
    return Found.takeError();
  if (!*Found)
    return createStringError("nothing to analyse: name a file or a folder, or "
                             "a compile database with -p");
  ArrayRef<Job> Entries = (*Found)->entries();
  StringRef Root = Entries.empty() ? "" : StringRef(Entries.front().Directory);
  for (const Job &Entry : Entries)
    Root = commonAncestor(Root, Entry.File);

  for (const Job &Entry : Entries) {
    // Databases list Fortran and assembly too. nvcc compiles any name as CUDA
    // if it is given "-x cu".
    bool IsSource = flags::languageOfSource(Entry.File) ||
                    flags::foreignLanguageOf(Entry.File) == "HIP" ||
                    is_contained(Entry.CommandLine, "cu");
    if (IsSource && !isExcluded(Entry.File, Root))
      addUnit(Entry.File, &Entry, Origin::Listed);
  }
  return Error::success();
}

Expected<Plan> Planner::finish() {
  for (const auto &[Described, From] : Units) {
    // An included file is analysed in its context, and may not parse alone.
    if (From == Origin::Found && Included.contains(realPath(Described.File)))
      continue;
    Expected<Job> Built = Builder.build(Described);
    if (!Built)
      return Built.takeError();
    Planned.Jobs.push_back(std::move(*Built));
  }
  sort(Planned.Jobs);
  Planned.Jobs.erase(unique(Planned.Jobs), Planned.Jobs.end());

  Planned.HipFiles = HipFiles.size();

  // A hook that is handed only excluded files has nothing to complain of.
  if (!Planned.Jobs.empty() || !Planned.Problems.empty() || ExcludedAny)
    return std::move(Planned);
  return createStringError(
      (Options.Inputs.empty()
           ? "the compile database lists no file that uses CUDA"
           : "no file that uses CUDA was found in '" + Options.Inputs.front() +
                 "'") +
      (HipFiles.empty() ? "" : "; HIP is not read"));
}

Expected<Plan> planJobs(const ProjectOptions &Options,
                        const Resources &Installed) {
  Expected<Exclusions> Excluded = Exclusions::create(Options.Excludes);
  if (!Excluded)
    return Excluded.takeError();
  // A mistake in the user's flags is reported once, not for every file.
  flags::Flags Typed;
  if (Error Failure =
          flags::readUserFlags(Options.ExtraFlags, absolutePath("."), Typed))
    return Failure;

  Planner Planning(Options, Installed, std::move(*Excluded));
  if (Options.Unsaved || Options.Inputs.empty())
    if (Error Failure = Options.Unsaved ? Planning.addUnsaved(*Options.Unsaved)
                                        : Planning.addDatabase())
      return Failure;
  for (const std::string &Input : Options.Inputs)
    if (Error Failure = Planning.addInput(Input))
      return Failure;
  return Planning.finish();
}

static Expected<Job> buildJob(StringRef File, const Job *Entry,
                              const ProjectOptions &Options,
                              const Resources &Installed) {
  JobBuilder Builder(Options, Installed);
  Expected<Unit> Described = Builder.describe(File, Entry);
  if (!Described)
    return Described.takeError();
  return Builder.build(*Described);
}

Expected<Job> planJob(StringRef File, const ProjectOptions &Options,
                      const Resources &Installed) {
  std::string Path = absolutePath(File);
  CommandFinder Commands(Options.Database);
  Expected<std::vector<const Job *>> Entries = Commands.entriesFor(Path);
  if (!Entries)
    return Entries.takeError();
  return buildJob(Path, Entries->front(), Options, Installed);
}

Expected<Job> translateCommand(const Job &Original,
                               const ProjectOptions &Options,
                               const Resources &Installed) {
  Job Entry = Original;
  Entry.Directory = absolutePath(Entry.Directory);
  Entry.File = resolvePath(Entry.Directory, Entry.File);
  return buildJob(Entry.File, &Entry, Options, Installed);
}

} // namespace cudalint::project
