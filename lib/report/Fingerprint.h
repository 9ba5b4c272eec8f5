//===- Fingerprint.h - Names a finding across edits -------------*- C++ -*-===//
//
// Baselines and code-scanning services store these values, so the recipe must
// never change. A new recipe needs a new version in both formats.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_FINGERPRINT_H
#define CUDALINT_REPORT_FINGERPRINT_H

#include "report/Report.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint::report {

class Sources;

/// One value for each of the sorted findings: a hash of the check, the path
/// from \p Root and the text of the line without white space, followed by a
/// count that tells equal hashes apart. Lines may move and messages may be
/// reworded.
std::vector<std::string> fingerprints(llvm::ArrayRef<ReportedFinding> Findings,
                                      Sources &Files, llvm::StringRef Root);

/// GitHub's primaryLocationLineHash for each line of \p Text. Its upload action
/// computes the same, and warns of a value that differs.
std::vector<std::string> lineHashes(llvm::StringRef Text);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_FINGERPRINT_H
