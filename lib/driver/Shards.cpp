#include "driver/Shards.h"
#include "driver/BuildIdentity.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace cudalint::driver {
namespace {

/// A shard is this line, the build's identity and the serialized entries.
constexpr StringLiteral Magic = "cuda-memcheck-lint shard 1\n";

struct Entry {
  project::Job Work;
  ParsedFile Parsed;

  friend auto membersOf(Entry &X) { return std::tie(X.Work, X.Parsed); }
};

} // namespace

std::optional<Shard> Shard::parse(StringRef Text) {
  auto [Index, Count] = Text.split('/');
  Shard Part;
  if (Index.getAsInteger(10, Part.Index) ||
      Count.getAsInteger(10, Part.Count) || Part.Index == 0 ||
      Part.Index > Part.Count)
    return std::nullopt;
  return Part;
}

std::string formatShard(ArrayRef<project::Job> Jobs,
                        std::vector<ParsedFile> Files) {
  std::vector<Entry> Entries;
  for (auto [Work, Parsed] : zip_equal(Jobs, Files)) {
    // Another machine's inodes and times prove nothing.
    for (parse::Observation &Seen : Parsed.Seen)
      Seen.Stamp = 0;
    if (Parsed.Failure.empty())
      Entries.push_back({Work, std::move(Parsed)});
  }
  // The entries are freed before their bytes are copied.
  const std::string Bytes = serialize(std::exchange(Entries, {}));
  return Magic.str() + buildIdentity() + Bytes;
}

static Error readShard(StringRef Path, ParsedJobs &Into) {
  auto Refuse = [&](const Twine &Reason) {
    return createStringError("cannot merge '" + Path + "': " + Reason);
  };
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return Refuse(File.getError().message());
  StringRef Bytes = (*File)->getBuffer();
  if (!Bytes.consume_front(Magic))
    return Refuse("it is not a shard; --shard writes those");
  if (!Bytes.consume_front(buildIdentity()))
    return Refuse("another build of the tool wrote it; use one for all steps");
  auto Entries = expectedToOptional(deserialize<std::vector<Entry>>(Bytes));
  if (!Entries)
    return Refuse("it is damaged");
  for (Entry &Each : *Entries)
    Into.emplace(std::move(Each.Work), std::move(Each.Parsed));
  return Error::success();
}

static Error readFolder(StringRef Folder, ParsedJobs &Into) {
  std::vector<std::string> Paths;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           It(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && It != End; It.increment(Failure))
    if (StringRef(It->path()).ends_with(".shard") &&
        !sys::fs::is_directory(It->path()))
      Paths.push_back(It->path());
  if (Failure)
    return createFileError(Folder, Failure);
  if (Paths.empty())
    return createStringError("'" + Folder + "' holds no file named *.shard");
  sort(Paths);
  for (StringRef Path : Paths)
    if (Error Unreadable = readShard(Path, Into))
      return Unreadable;
  return Error::success();
}

Expected<ParsedJobs> readShards(ArrayRef<std::string> Paths) {
  const TimeTraceScope Phase("ReadShards");
  ParsedJobs All;
  for (StringRef Path : Paths)
    if (Error Failure = sys::fs::is_directory(Path) ? readFolder(Path, All)
                                                    : readShard(Path, All))
      return Failure;
  return All;
}

} // namespace cudalint::driver
