//===- Preambles.h - Shares precompiled headers -----------------*- C++ -*-===//
//
// Decides which preambles are worth precompiling. They are kept in the cache
// for later runs or, without one, until this run ends.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_PREAMBLES_H
#define CUDALINT_DRIVER_PREAMBLES_H

#include "driver/Cache.h"
#include "driver/Workers.h"
#include "parse/Preamble.h"

namespace cudalint::driver {

struct PrecompiledHeader {
  /// The cache entry with the header; empty if it could not be precompiled.
  std::string Key;
  parse::Observations Seen;
  /// The header, if the cache cannot take it.
  std::shared_ptr<const llvm::MemoryBuffer> Held;

  friend auto membersOf(PrecompiledHeader &X) {
    return std::tie(X.Key, X.Seen);
  }
};

struct HeadStart {
  parse::Preamble Start;
  /// Null if the file is to be parsed in full.
  std::shared_ptr<const PrecompiledHeader> Header;
};

/// The best start for each job.
std::vector<HeadStart> preparePreambles(llvm::ArrayRef<project::Job> Jobs,
                                        const Cache &Stored,
                                        parse::ObservationChecker &Disk,
                                        WorkerOptions Workers);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_PREAMBLES_H
