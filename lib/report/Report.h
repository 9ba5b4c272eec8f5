//===- Report.h - The outcome of a run --------------------------*- C++ -*-===//
//
// Everything that a run has to tell the user, in the order it is told.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_REPORT_H
#define CUDALINT_REPORT_REPORT_H

#include "checks/Finding.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint::report {

inline constexpr llvm::StringLiteral ToolName = "cuda-memcheck-lint";

llvm::StringRef toolVersion();

struct ReportedFinding : Finding {
  /// Whether WarningsAsErrors covers the check.
  bool IsError = false;
};

/// A reason why the run does not vouch for all of the code.
struct Problem {
  /// Has no file if the message is not about a place in the source.
  FileRange Where;
  std::string Message;
  /// Whether the run passes all the same.
  bool IsWarning = false;
  /// The files that it kept from being analysed in full.
  std::vector<std::string> Files = {};
};

struct Report {
  std::vector<ReportedFinding> Findings;
  std::vector<Problem> Problems;
  unsigned FilesAnalysed = 0;
  /// How many of FilesAnalysed had code that was left out.
  unsigned FilesAnalysedInPart = 0;
  unsigned FilesNotAnalysed = 0;
  unsigned HipFilesLeftOut = 0;
  unsigned SuppressedByNoLint = 0;
  unsigned SuppressedByBaseline = 0;
};

/// Orders findings by place and check, and keeps one of each: a header's
/// finding arrives once from every file that includes it.
void sortAndMerge(std::vector<ReportedFinding> &Findings);

/// "1 finding", "2 findings".
std::string counted(size_t Count, llvm::StringRef Noun,
                    llvm::StringRef PluralEnding = "s");

/// The closing line, without a line break.
std::string summarise(const Report &Outcome);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_REPORT_H
