#include "parse/Observations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <ctime>
#include <map>
#include <sys/stat.h>

using namespace llvm;

namespace cudalint::parse {

using Kind = Observation::Kind;

/// Two writes within one tick of a file system's clock leave the same stamp.
constexpr time_t CoarsestTickSeconds = 2;

/// Never 0, which stands for no hash.
static uint64_t hashOf(StringRef Bytes) { return xxh3_64bits(Bytes) | 1; }

template <typename... Ts> static uint64_t hashOfNumbers(Ts... Values) {
  const uint64_t Numbers[] = {uint64_t(Values)...};
  return hashOf({reinterpret_cast<const char *>(Numbers), sizeof Numbers});
}

/// LLVM's own status lacks the time of the last change, which no tool can set.
static Observation lookAt(StringRef Path) {
  Observation Seen{Path.str()};
  struct stat Status;
  if (::stat(Seen.Path.c_str(), &Status) != 0)
    return Seen;
  Seen.Is = S_ISDIR(Status.st_mode)   ? Kind::Folder
            : S_ISREG(Status.st_mode) ? Kind::File
                                      : Kind::Unstable;
  Seen.Identity = hashOfNumbers(Status.st_dev, Status.st_ino);
  if (Status.st_ctime + CoarsestTickSeconds < std::time(nullptr))
    Seen.Stamp = hashOfNumbers(Seen.Identity, Status.st_size, Status.st_mtime,
                               Status.st_ctime, Status.st_ctim.tv_nsec);
  return Seen;
}

static uint64_t hashOfNames(StringRef Folder) {
  std::vector<std::string> Names;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure), End;
       !Failure && It != End; It.increment(Failure))
    Names.emplace_back(sys::path::filename(It->path()));
  sort(Names);
  return hashOf(join(Names, "/"));
}

static uint64_t hashOfContents(const Observation &Seen) {
  if (Seen.Is == Kind::Folder)
    return hashOfNames(Seen.Path);
  auto Buffer = MemoryBuffer::getFile(Seen.Path);
  return Buffer ? hashOf((*Buffer)->getBuffer()) : 0;
}

static uint64_t hashOfVariable(const std::string &Name) {
  const char *Value = std::getenv(Name.c_str());
  return Value ? hashOf(Value) : 0;
}

namespace {

/// Refers to an observation while others are added.
struct Record {
  Observations &Seen;
  size_t Index;

  Observation *operator->() const { return &Seen[Index]; }

  void setContents(uint64_t Hash) const {
    Observation &Own = Seen[Index];
    if (Own.Contents != 0 && Own.Contents != Hash)
      Own.Is = Kind::Unstable;
    Own.Contents = Hash;
  }
};

class ObservedFile : public vfs::File {
public:
  ObservedFile(std::unique_ptr<vfs::File> Base, Record Seen)
      : Base(std::move(Base)), Seen(Seen) {}

  ErrorOr<vfs::Status> status() override { return Base->status(); }
  ErrorOr<std::string> getName() override { return Base->getName(); }
  std::error_code close() override { return Base->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool RequiresNullTerminator,
                                                   bool) override {
    // A mapped file could change after it was hashed.
    auto Buffer = Base->getBuffer(Name, Size, RequiresNullTerminator,
                                  /*IsVolatile=*/true);
    if (Buffer)
      Seen.setContents(hashOf((*Buffer)->getBuffer()));
    else
      Seen->Is = Kind::Unstable;
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Base;
  Record Seen;
};

class ObservedFileSystem : public vfs::ProxyFileSystem {
public:
  explicit ObservedFileSystem(Observations &Seen)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()), Seen(Seen) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    Record Own = observe(Path);
    return confirm(Own, ProxyFileSystem::status(Path));
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    Record Own = observe(Path);
    auto File = confirm(Own, ProxyFileSystem::openFileForRead(Path));
    if (!File)
      return File;
    return std::make_unique<ObservedFile>(std::move(*File), Own);
  }

  vfs::directory_iterator dir_begin(const Twine &Path,
                                    std::error_code &Failure) override {
    if (Record Own = observe(Path); Own->Is == Kind::Folder)
      Own.setContents(hashOfNames(Own->Path));
    return ProxyFileSystem::dir_begin(Path, Failure);
  }

private:
  /// Comes before the access, so that a change in between spoils the stamp.
  Record observe(const Twine &Path) {
    SmallString<256> Absolute;
    Path.toVector(Absolute);
    makeAbsolute(Absolute);
    auto [Entry, IsNew] = Indices.try_emplace(Absolute, Seen.size());
    if (IsNew)
      Seen.push_back(lookAt(Absolute));
    return {Seen, Entry->second};
  }

  /// The access must fail just if the path was seen to be absent.
  template <typename T>
  static ErrorOr<T> confirm(Record Own, ErrorOr<T> Outcome) {
    if (bool(Outcome) == (Own->Is == Kind::Absent))
      Own->Is = Kind::Unstable;
    return Outcome;
  }

  Observations &Seen;
  StringMap<size_t> Indices;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
createObservedFileSystem(Observations &Seen) {
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                           "CLANG_NO_DEFAULT_CONFIG"})
    Seen.push_back({Name, Kind::Variable, hashOfVariable(Name)});
  return makeIntrusiveRefCnt<ObservedFileSystem>(Seen);
}

bool ObservationChecker::stillHold(ArrayRef<Observation> Seen) {
  // Files may be new copies, so long as the same names lead to the same file.
  std::map<uint64_t, uint64_t> NewIdentities, OldIdentities;
  return all_of(Seen, [&](const Observation &Then) {
    if (Then.Is == Kind::Variable)
      return Then.Contents == hashOfVariable(Then.Path);
    auto [Entry, IsNew] = Present.try_emplace(Then.Path);
    Observation &Now = Entry->second;
    if (IsNew)
      Now = lookAt(Then.Path);
    if (Then.Is != Now.Is || Then.Is == Kind::Unstable)
      return false;
    if (Then.Is == Kind::Absent)
      return true;
    if (NewIdentities.try_emplace(Then.Identity, Now.Identity).first->second !=
            Now.Identity ||
        OldIdentities.try_emplace(Now.Identity, Then.Identity).first->second !=
            Then.Identity)
      return false;
    if (Then.Contents == 0 || (Then.Stamp != 0 && Then.Stamp == Now.Stamp))
      return true;
    if (Now.Contents == 0)
      Now.Contents = hashOfContents(Now);
    return Then.Contents == Now.Contents;
  });
}

} // namespace cudalint::parse
