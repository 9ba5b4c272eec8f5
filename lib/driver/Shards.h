//===- Shards.h - Parsing on several machines -------------------*- C++ -*-===//
//
// A shard holds the IR of some files, with what their parses saw of the disk.
// The merging run uses a file's IR only if it sees the same, as it does for the
// cache.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_SHARDS_H
#define CUDALINT_DRIVER_SHARDS_H

#include "driver/ParseFiles.h"

namespace cudalint::driver {

struct Shard {
  /// Counted from 1.
  unsigned Index = 1;
  unsigned Count = 1;

  /// Reads "I/N".
  static std::optional<Shard> parse(llvm::StringRef Text);

  /// Neighbours cost about the same, so they are dealt out in turn.
  bool takes(size_t Position) const { return Position % Count == Index - 1; }
};

std::string formatShard(llvm::ArrayRef<project::Job> Jobs,
                        std::vector<ParsedFile> Files);

/// Each path is a shard, or a folder that holds files named *.shard at any
/// depth.
llvm::Expected<ParsedJobs> readShards(llvm::ArrayRef<std::string> Paths);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_SHARDS_H
