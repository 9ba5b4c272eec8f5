//===- Rewrite.h - Applies fixes to the user's files ------------*- C++ -*-===//
//
// A fix is made in all of its files or in none.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_REWRITE_H
#define CUDALINT_REPORT_REWRITE_H

#include "report/Fixes.h"
#include "report/Report.h"
#include "llvm/Support/Chrono.h"

namespace cudalint::report {

class Sources;

struct RewriteResult {
  unsigned Fixed = 0;
  unsigned Conflicting = 0;
  unsigned FilesChanged = 0;
};

/// Fixes the findings, and adds a problem for each file that it cannot change.
/// A file that was saved after \p AnalysisBegan is left alone, as the offsets
/// of its edits may be stale.
RewriteResult rewriteFiles(Report &Outcome, FixLevel Level, Sources &Files,
                           llvm::sys::TimePoint<> AnalysisBegan);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_REWRITE_H
