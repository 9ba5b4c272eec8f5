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

namespace cudalint::driver {

struct PrecompiledHeader {
  /// The cache entry with the header; empty if it could not be precompiled.
  std::string Key;
  frontend::Observations Seen;

  template <typename T> static auto members(T &X) {
    return std::tie(X.Key, X.Seen);
  }
};

struct HeadStart {
  frontend::Preamble Start;
  /// Null if the file is to be parsed in full.
  std::shared_ptr<const PrecompiledHeader> Header;
};

/// The best start for each job.
std::vector<HeadStart> preparePreambles(llvm::ArrayRef<frontend::Job> Jobs,
                                        const Cache &Stored,
                                        frontend::ObservationChecker &Disk,
                                        WorkerOptions Workers);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_PREAMBLES_H
