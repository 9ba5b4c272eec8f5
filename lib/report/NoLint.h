//===- NoLint.h - NOLINT comments -------------------------------*- C++ -*-===//
//
// Asks clang-tidy's own code, so that a comment means the same everywhere.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_NOLINT_H
#define CUDALINT_REPORT_NOLINT_H

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "report/Report.h"

namespace cudalint::report {

class Sources;

class NoLintComments {
public:
  explicit NoLintComments(clang::DiagnosticsEngine &Diagnostics)
      : Diagnostics(Diagnostics) {}

  /// Returns whether the finding is suppressed. If it is not, cuts off its
  /// notes at the first that is, as clang-tidy does.
  bool
  suppress(Finding &F,
           llvm::function_ref<clang::SourceLocation(const FileRange &)> Locate);

  /// The NOLINTBEGIN and NOLINTEND comments without a partner that the calls
  /// so far have met. Their paths are the source manager's.
  std::vector<Problem> takeUnmatched() { return std::exchange(Unmatched, {}); }

private:
  bool covers(llvm::StringRef Check, clang::SourceLocation Where);

  clang::DiagnosticsEngine &Diagnostics;
  clang::tidy::NoLintDirectiveHandler Handler;
  std::vector<Problem> Unmatched;
};

/// Removes the findings that a comment suppresses.
void applyNoLint(Report &Outcome, Sources &Files);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_NOLINT_H
