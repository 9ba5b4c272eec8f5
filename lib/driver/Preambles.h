//===- Preambles.h - Shares precompiled headers -----------------*- C++ -*-===//
//
// Decides which preambles are worth precompiling, and keeps them in the cache
// for other files and later runs.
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
