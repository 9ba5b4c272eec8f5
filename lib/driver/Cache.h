//===- Cache.h - A bounded folder of results --------------------*- C++ -*-===//
//
// An entry appears in one step and carries a checksum, so runs need no locks
// and may be killed at any time. Every failure is merely a miss.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_CACHE_H
#define CUDALINT_DRIVER_CACHE_H

#include "support/Serialize.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudalint::driver {

inline constexpr unsigned DefaultCacheMebibytes = 1024;

struct CacheOptions {
  /// Empty for no cache.
  std::string Folder;
  uint64_t MaxBytes = uint64_t(DefaultCacheMebibytes) << 20;
};

/// Our folder in the user's cache folder, or empty if the user has none.
std::string defaultCacheFolder();

class Cache {
public:
  explicit Cache(CacheOptions Options);

  bool isEnabled() const { return !Options.Folder.empty(); }
  bool isWritable() const { return IsWritable; }

  /// \p Key is any bytes that tell the entry from all others of this build.
  bool contains(llvm::StringRef Key) const;
  std::unique_ptr<llvm::MemoryBuffer> load(llvm::StringRef Key) const;
  void store(llvm::StringRef Key, llvm::StringRef Bytes) const;

  template <typename T> std::optional<T> loadAs(llvm::StringRef Key) const {
    std::unique_ptr<llvm::MemoryBuffer> Entry = load(Key);
    if (!Entry)
      return std::nullopt;
    return llvm::expectedToOptional(deserialize<T>(Entry->getBuffer()));
  }

  /// Removes the entries that were used least recently, until the rest fit.
  void prune() const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  CacheOptions Options;
  bool IsWritable = false;
};

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_CACHE_H
