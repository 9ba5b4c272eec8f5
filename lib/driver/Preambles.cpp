#include "driver/Preambles.h"
#include "parse/Precompile.h"
#include "support/Digest.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TimeProfiler.h"
#include <map>

using namespace llvm;

namespace cudalint::driver {
namespace {

/// Precompiling costs somewhat more than a parse, and room in the cache. It
/// pays if this many files share the result, or if a cache keeps it and so few
/// are to be parsed that the user is likely to be editing them.
constexpr size_t MinSharers = 3;

struct Candidate {
  /// Each job that wants it, with its own version of the preamble.
  std::vector<std::pair<size_t, parse::Preamble>> Users;
  std::optional<PrecompiledHeader> Header;
};

/// What a worker sends back.
struct Product {
  PrecompiledHeader Header;
  /// Empty if they are in the cache.
  std::string Bytes;

  friend auto membersOf(Product &X) { return std::tie(X.Header, X.Bytes); }
};

} // namespace

/// Puts \p Bytes in a file without a name, which takes no memory of the
/// workers' and leaves nothing behind. Returns null if that fails.
static std::unique_ptr<MemoryBuffer> mapFromDisk(StringRef Bytes) {
  int Descriptor = -1;
  SmallString<128> Path;
  if (sys::fs::createTemporaryFile("cudalint", "pch", Descriptor, Path))
    return nullptr;
  sys::fs::remove(Path);
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  OS << Bytes;
  const bool IsWritten = !OS.has_error();
  OS.clear_error();
  auto Mapped = MemoryBuffer::getOpenFile(Descriptor, Path, Bytes.size(),
                                          /*RequiresNullTerminator=*/false);
  return IsWritten && Mapped ? std::move(*Mapped) : nullptr;
}

static std::string precompileInto(const Cache &Stored, StringRef Key,
                                  const parse::Preamble &Start) {
  const TimeTraceScope Phase("Precompile");
  PrecompiledHeader Header;
  std::string Precompiled = parse::precompile(Start, Header.Seen);
  // Named by its bytes, it cannot be replaced under a run that has checked it.
  if (!Precompiled.empty()) {
    Header.Key = "header" + digest(Precompiled);
    Stored.store(Header.Key, Precompiled);
  }
  Stored.store(Key, serialize(Header));
  return serialize(Product{std::move(Header),
                           Stored.isWritable() ? "" : std::move(Precompiled)});
}

static void findOrPrecompile(std::map<std::string, Candidate> &Candidates,
                             size_t Threshold, const Cache &Stored,
                             parse::ObservationChecker &Disk,
                             WorkerOptions Workers) {
  std::vector<std::pair<StringRef, Candidate *>> Wanted;
  for (auto &[Key, Each] : Candidates) {
    auto Header = Stored.loadAs<PrecompiledHeader>(Key);
    if (Header && (Header->Key.empty() || Stored.contains(Header->Key)) &&
        Disk.stillHold(Header->Seen))
      Each.Header = std::move(Header);
    else if (Each.Users.size() >= Threshold)
      Wanted.emplace_back(Key, &Each);
  }
  runInWorkers(
      "precompiling", Wanted.size(), Workers,
      [&](size_t Index) {
        auto [Key, Each] = Wanted[Index];
        return precompileInto(Stored, Key, Each->Users.front().second);
      },
      [&](size_t Index, Expected<std::string> Bytes) {
        // The parse will meet the same trouble, and report it.
        auto Sent = expectedToOptional(std::move(Bytes));
        auto Made = Sent ? expectedToOptional(deserialize<Product>(*Sent))
                         : std::nullopt;
        if (!Made)
          return;
        if (!Made->Bytes.empty())
          Made->Header.Held = mapFromDisk(Made->Bytes);
        Wanted[Index].second->Header = std::move(Made->Header);
      });
}

std::vector<HeadStart> preparePreambles(ArrayRef<project::Job> Jobs,
                                        const Cache &Stored,
                                        parse::ObservationChecker &Disk,
                                        WorkerOptions Workers) {
  std::vector<HeadStart> Starts(Jobs.size());
  const bool AreFew = Jobs.size() < MinSharers;
  if (AreFew && !Stored.isEnabled())
    return Starts;
  std::vector<std::vector<parse::Preamble>> Choices;
  for (const project::Job &Work : Jobs)
    Choices.push_back(parse::findPreambles(Work));

  // In each round, the jobs that are still without one try their next choice.
  for (size_t Round = 0;; ++Round) {
    std::map<std::string, Candidate> Candidates;
    for (auto [Index, Own] : enumerate(Choices))
      if (!Starts[Index].Header && Round < Own.size())
        Candidates["preamble" +
                   serialize(Own[Round].Command, Own[Round].Includes)]
            .Users.emplace_back(Index, Own[Round]);
    if (Candidates.empty())
      return Starts;

    findOrPrecompile(Candidates, AreFew && Stored.isWritable() ? 1 : MinSharers,
                     Stored, Disk, Workers);
    for (Candidate &Each : make_second_range(Candidates)) {
      if (!Each.Header || Each.Header->Key.empty())
        continue;
      auto Shared =
          std::make_shared<PrecompiledHeader>(std::move(*Each.Header));
      for (auto &[Index, Start] : Each.Users)
        if (parse::fitToUserFolders(Start, Shared->Seen))
          Starts[Index] = {std::move(Start), Shared};
    }
  }
}

} // namespace cudalint::driver
