//===- NoLint.h - NOLINT comments -------------------------------*- C++ -*-===//
//
// Asks clang-tidy's own code, so that a comment means the same everywhere.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_NOLINT_H
#define CUDALINT_REPORT_NOLINT_H

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "report/Report.h"
#include <set>

namespace cudalint::report {

class Sources;

/// For each use of a macro, the macro's body.
using MacroBodies = std::set<std::pair<FileRange, FileRange>>;

class NoLintComments {
public:
  using Locator = llvm::function_ref<clang::SourceLocation(const FileRange &)>;

  NoLintComments(clang::DiagnosticsEngine &Diagnostics, MacroBodies Macros)
      : Diagnostics(Diagnostics), Macros(std::move(Macros)) {}

  /// Returns whether the finding is suppressed. If it is not, cuts off its
  /// notes at the first that is, as clang-tidy does.
  bool suppress(Finding &F, Locator Locate);

  /// Whether the finding is in a macro whose definition has such a comment.
  bool isInSuppressedMacro(const Finding &F, Locator Locate);

  /// The NOLINTBEGIN and NOLINTEND comments without a partner that the calls
  /// so far have met. Their paths are the source manager's.
  std::vector<Problem> takeUnmatched() { return std::exchange(Unmatched, {}); }

private:
  bool covers(llvm::StringRef Check, clang::SourceLocation Where);

  clang::DiagnosticsEngine &Diagnostics;
  MacroBodies Macros;
  clang::tidy::NoLintDirectiveHandler Handler;
  std::vector<Problem> Unmatched;
};

/// Removes the findings that a comment suppresses.
void applyNoLint(Report &Outcome, Sources &Files, MacroBodies Macros = {});

} // namespace cudalint::report

#endif // CUDALINT_REPORT_NOLINT_H
