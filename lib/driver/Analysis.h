//===- Analysis.h - Analyses every file of a plan ---------------*- C++ -*-===//
//
// Parses the files, checks the programs that they form and gathers one report,
// which does not depend on the order in which the workers finish.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_ANALYSIS_H
#define CUDALINT_DRIVER_ANALYSIS_H

#include "driver/Settings.h"
#include "driver/Shards.h"
#include "project/Exclusions.h"
#include "project/Project.h"
#include "report/Report.h"
#include <set>

namespace cudalint::report {
class Sources;
} // namespace cudalint::report

namespace cudalint::driver {

struct AnalysisOptions {
  WorkerOptions Workers;
  CacheOptions Caching;
  /// Where to find what other machines have parsed.
  std::vector<std::string> Shards;
  /// Whether what was analysed in part is only a warning.
  bool AllowsPartial = false;
  // What to return beside the findings.
  bool WantsDependencies = false;
  bool WantsIR = false;
  bool WantsEvents = false;
  bool WantsStatistics = false;
  bool WantsCoverage = false;
};

struct Analysis {
  /// Its findings are sorted and have been through NOLINT.
  report::Report Outcome;
  std::set<std::string> Dependencies;
  std::string IR;
  std::string Events;
  /// Things worth telling that are not problems.
  std::vector<std::string> Remarks;
};

/// Findings in headers that are \p Excluded are left out. Fails if a shard
/// cannot be read.
llvm::Expected<Analysis> analyse(const project::Plan &Plan,
                                 const SettingsReader &Reader,
                                 const project::Exclusions &Excluded,
                                 const AnalysisOptions &Options,
                                 report::Sources &Files);

/// Parses one part of the plan, and returns the shard's bytes. What cannot be
/// parsed is left for the merging run to report.
std::string parseShard(const project::Plan &Plan, const SettingsReader &Reader,
                       Shard Part, const AnalysisOptions &Options);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_ANALYSIS_H
