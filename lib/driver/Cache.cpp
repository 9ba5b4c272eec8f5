#include "driver/Cache.h"
#include "driver/BuildIdentity.h"
#include "report/Report.h"
#include "support/Digest.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <sys/time.h>

using namespace llvm;

namespace cudalint::driver {

/// The folder may hold the user's files too. Only these are ever removed.
constexpr StringLiteral Extension = ".cudalint-cache";
/// A file takes this much of the disk however small it is.
constexpr uint64_t BlockBytes = 4096;

std::string defaultCacheFolder() {
  // The XDG specification has an empty or relative value ignored.
  SmallString<128> Folder(sys::Process::GetEnv("XDG_CACHE_HOME").value_or(""));
  if (!sys::path::is_absolute(Folder)) {
    if (!sys::path::home_directory(Folder) || !sys::path::is_absolute(Folder))
      return {};
    sys::path::append(Folder, ".cache");
  }
  sys::path::append(Folder, report::ToolName);
  return std::string(Folder);
}

Cache::Cache(CacheOptions Given) : Options(std::move(Given)) {
  if (!isEnabled())
    return;
  // Entries quote the source, which may be private.
  IsWritable =
      !sys::fs::create_directories(Options.Folder, /*IgnoreExisting=*/true,
                                   sys::fs::owner_all) &&
      sys::fs::is_directory(Options.Folder) &&
      sys::fs::can_write(Options.Folder);
}

std::string Cache::pathOf(StringRef Key) const {
  return (Options.Folder + "/" + digest(buildIdentity() + Key.str()) +
          Extension)
      .str();
}

/// Also tells an entry from one that was copied over it.
static std::string checksum(StringRef Path, StringRef Bytes) {
  return digest(sys::path::filename(Path).str() + digest(Bytes));
}

bool Cache::contains(StringRef Key) const {
  return isEnabled() && sys::fs::is_regular_file(pathOf(Key));
}

std::unique_ptr<MemoryBuffer> Cache::load(StringRef Key) const {
  if (!contains(Key))
    return nullptr;
  std::string Path = pathOf(Key);
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return nullptr;
  StringRef Whole = (*File)->getBuffer();
  StringRef Bytes = Whole.drop_back(std::min(DigestLength, Whole.size()));
  if (!Whole.ends_with(checksum(Path, Bytes))) {
    sys::fs::remove(Path);
    return nullptr;
  }
  ::utimes(Path.c_str(), nullptr); // For prune().

  struct Entry : MemoryBuffer {
    Entry(std::unique_ptr<MemoryBuffer> File, StringRef Bytes)
        : File(std::move(File)) {
      init(Bytes.begin(), Bytes.end(), /*RequiresNullTerminator=*/false);
    }
    BufferKind getBufferKind() const override { return File->getBufferKind(); }
    std::unique_ptr<MemoryBuffer> File;
  };
  return std::make_unique<Entry>(std::move(*File), Bytes);
}

void Cache::store(StringRef Key, StringRef Bytes) const {
  if (!IsWritable || Bytes.size() > Options.MaxBytes)
    return;
  std::string Path = pathOf(Key);
  // What a killed run leaves under this name is pruned like any entry.
  std::string Partial = (Path + "." + Twine(sys::Process::GetRandomNumber()) +
                         "-" + Twine(sys::Process::getProcessId()) + Extension)
                            .str();
  std::error_code Failure;
  raw_fd_ostream OS(Partial, Failure, sys::fs::CD_CreateNew);
  if (Failure)
    return;
  OS << Bytes << checksum(Path, Bytes);
  OS.close();
  if (OS.has_error() || sys::fs::rename(Partial, Path))
    sys::fs::remove(Partial);
  OS.clear_error();
}

void Cache::prune() const {
  if (!IsWritable)
    return;
  std::vector<std::tuple<sys::TimePoint<>, uint64_t, std::string>> Entries;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Options.Folder, Failure), End;
       !Failure && It != End; It.increment(Failure))
    if (StringRef(It->path()).ends_with(Extension))
      if (ErrorOr<sys::fs::basic_file_status> Status = It->status())
        Entries.emplace_back(Status->getLastModificationTime(),
                             alignTo(Status->getSize(), BlockBytes),
                             It->path());
  sort(Entries);
  uint64_t Total = 0;
  for (const auto &[Used, Size, Path] : reverse(Entries)) {
    Total += Size;
    if (Total > Options.MaxBytes)
      sys::fs::remove(Path);
  }
}

} // namespace cudalint::driver
