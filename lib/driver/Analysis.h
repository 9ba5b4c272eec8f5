//===- Analysis.h - Analyses every file of a plan ---------------*- C++ -*-===//
//
// Spreads the jobs over worker processes and gathers one report, which does not
// depend on the order in which they finish.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_ANALYSIS_H
#define CUDALINT_DRIVER_ANALYSIS_H

#include "driver/AnalyseFile.h"
#include "driver/Settings.h"
#include "driver/Workers.h"
#include "frontend/Exclusions.h"
#include "frontend/Project.h"
#include "report/Report.h"
#include <set>

namespace cudalint::report {
class Sources;
} // namespace cudalint::report

namespace cudalint::driver {

struct AnalysisOptions {
  WorkerLimits Limits;
  Extras Wanted;
  /// Uses no workers, for debuggers and profilers.
  bool InProcess = false;
  /// Whether to keep a line of progress on the standard error stream.
  bool ShowProgress = false;
};

struct Analysis {
  /// Its findings are sorted and have been through NOLINT.
  report::Report Outcome;
  std::set<std::string> Dependencies;
  std::string IR;
  /// Things worth telling that are not problems.
  std::vector<std::string> Remarks;
};

/// Findings in headers that are \p Excluded are left out.
Analysis analyse(const frontend::Plan &Plan, const SettingsReader &Reader,
                 const frontend::Exclusions &Excluded,
                 const AnalysisOptions &Options, report::Sources &Files);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_ANALYSIS_H
