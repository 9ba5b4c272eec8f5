//===- ParseFiles.h - From jobs to their IR ---------------------*- C++ -*-===//
//
// The first half of a run, and the only one that needs Clang. Each file comes
// from a shard, from the cache or from a worker, and is the same whichever it
// was.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_PARSEFILES_H
#define CUDALINT_DRIVER_PARSEFILES_H

#include "driver/Cache.h"
#include "driver/Workers.h"
#include "link/Link.h"
#include "parse/Parse.h"
#include <map>

namespace cudalint::driver {

struct ParsedFile {
  /// Why the file was not parsed at all, or empty. A failure is never stored.
  std::string Failure;
  parse::ParseResult Parse;
  /// The serialized IR.
  std::string Module;
  link::Summary Summary;
  /// The user's files that the IR points into.
  std::vector<std::string> Sources;
  parse::Observations Seen;

  friend auto membersOf(ParsedFile &X) {
    return std::tie(X.Failure, X.Parse, X.Module, X.Summary, X.Sources, X.Seen);
  }
};

/// What other runs have parsed, which may be out of date.
using ParsedJobs = std::map<project::Job, ParsedFile>;

struct ParseStatistics {
  unsigned FromShards = 0;
  unsigned FromCache = 0;
  unsigned Parsed = 0;
  /// How many of those that were parsed started from a precompiled header.
  unsigned FromPrecompiled = 0;
};

/// The result of each job. Its observations, which are large, are dropped
/// unless \p KeepSeen is set.
std::vector<ParsedFile> parseFiles(llvm::ArrayRef<project::Job> Jobs,
                                   ParsedJobs Shards, const Cache &Stored,
                                   WorkerOptions Workers, bool KeepSeen,
                                   ParseStatistics &Counts);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_PARSEFILES_H
