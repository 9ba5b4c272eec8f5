#include "project/Database.h"
#include "flags/Flags.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {

static constexpr StringRef FileName = "compile_commands.json";
static constexpr StringRef FlagsFileName = "compile_flags.txt";
static constexpr unsigned MaxMebibytes = 1024;

static Expected<Job> readEntry(const json::Value &Value, StringRef Folder) {
  const json::Object *Fields = Value.getAsObject();
  if (!Fields)
    return createStringError("is not an object");
  std::optional<StringRef> Directory = Fields->getString("directory");
  std::optional<StringRef> File = Fields->getString("file");
  if (!Directory || !File)
    return createStringError("has no \"%s\"", File ? "directory" : "file");

  Job Entry;
  Entry.Directory = resolvePath(Folder, *Directory);
  Entry.File = resolvePath(Entry.Directory, *File);
  if (const json::Array *Arguments = Fields->getArray("arguments")) {
    for (const json::Value &Argument : *Arguments) {
      if (!Argument.getAsString())
        return createStringError("has an argument that is not a string");
      Entry.CommandLine.emplace_back(*Argument.getAsString());
    }
  } else if (std::optional<StringRef> Command = Fields->getString("command")) {
    Entry.CommandLine = flags::splitWords(*Command);
  }
  if (Entry.CommandLine.empty())
    return createStringError("has no \"command\" or \"arguments\"");
  return Entry;
}

/// The file holds one word to a line. nvcc's reader knows Clang's flags too.
static Job readFixedEntry(StringRef Path, StringRef Text) {
  Job Entry{Path.str(), sys::path::parent_path(Path).str(), {"nvcc"}};
  SmallVector<StringRef> Lines;
  SplitString(withoutByteOrderMark(Text), Lines, "\r\n");
  for (StringRef Line : Lines)
    if (!Line.trim().empty())
      Entry.CommandLine.emplace_back(Line.trim());
  return Entry;
}

Expected<Database> Database::load(StringRef Given) {
  std::string Path = absolutePath(Given);
  if (sys::fs::is_directory(Path)) {
    const bool HasOnlyFlags = !sys::fs::exists(resolvePath(Path, FileName)) &&
                              sys::fs::exists(resolvePath(Path, FlagsFileName));
    Path = resolvePath(Path, HasOnlyFlags ? FlagsFileName : FileName);
  }
  if (!sys::fs::exists(Path))
    return createStringError(
        "there is no compile database at '" + Path +
        "'; CMake writes one if given -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  auto Buffer = readTextFile(Path, MaxMebibytes);
  if (!Buffer)
    return Buffer.takeError();

  Database Loaded;
  if (sys::path::filename(Path) == FlagsFileName) {
    Loaded.Fixed = readFixedEntry(Path, (*Buffer)->getBuffer());
    return Loaded;
  }

  auto Malformed = [&](const Twine &Reason) {
    return createStringError("the compile database '" + Path +
                             "' is malformed: " + Reason +
                             "; generate it again");
  };
  Expected<json::Value> Root = parseJson((*Buffer)->getBuffer());
  if (!Root)
    return Malformed(toString(Root.takeError()));
  if (!Root->getAsArray())
    return Malformed("it is not a list of commands");

  for (auto [Index, Value] : enumerate(*Root->getAsArray())) {
    Expected<Job> Entry = readEntry(Value, sys::path::parent_path(Path));
    if (!Entry)
      return Malformed("entry " + Twine(Index + 1) + " " +
                       toString(Entry.takeError()));
    Loaded.RealPaths.push_back(realPath(Entry->File));
    Loaded.IndicesByRealPath[Loaded.RealPaths.back()].push_back(Index);
    Loaded.Entries.push_back(std::move(*Entry));
  }
  return Loaded;
}

std::optional<std::string> Database::findIn(StringRef Folder) {
  std::vector<std::string> Places = {Folder.str()};
  for (const std::string &Child : subfolders(Folder)) {
    StringRef Name = sys::path::filename(Child);
    if (Name.ltrim('_').starts_with("build") ||
        Name.starts_with("cmake-build") || Name == "out")
      Places.push_back(Child);
  }
  for (const std::string &Place : Places)
    if (std::string Path = resolvePath(Place, FileName); sys::fs::exists(Path))
      return Path;
  if (std::string Path = resolvePath(Folder, FlagsFileName);
      sys::fs::exists(Path))
    return Path;
  return std::nullopt;
}

std::vector<const Job *> Database::entriesFor(StringRef File) const {
  std::vector<const Job *> Found;
  for (size_t Index : IndicesByRealPath.lookup(realPath(File)))
    Found.push_back(&Entries[Index]);
  return Found;
}

const Job *Database::nearestEntry(StringRef File) const {
  std::string Real = realPath(File);
  std::optional<flags::Language> Wanted = flags::languageOfSource(File);
  if (File.ends_with_insensitive(".cuh"))
    Wanted = flags::Language::Cuda;

  const Job *Best = nullptr;
  std::tuple<bool, size_t, bool, bool> BestScore;
  for (auto [Entry, Path] : zip(Entries, RealPaths)) {
    std::optional<flags::Language> Has = flags::languageOfSource(Path);
    if (!Has)
      continue;
    std::tuple Score(Has == Wanted, commonAncestor(Real, Path).size(),
                     sys::path::stem(Real) == sys::path::stem(Path),
                     Has == flags::Language::Cuda);
    if (!Best || Score > BestScore) {
      Best = &Entry;
      BestScore = Score;
    }
  }
  return Best;
}

} // namespace cudalint::project
