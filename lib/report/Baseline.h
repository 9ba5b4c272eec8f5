//===- Baseline.h - The findings that a team has accepted -------*- C++ -*-===//
//
// A baseline lets a project adopt the tool and fail only on new findings. Its
// paths start from the folder that holds it, so it works in any checkout.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_BASELINE_H
#define CUDALINT_REPORT_BASELINE_H

#include "report/Report.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace cudalint::report {

class Sources;

class Baseline {
public:
  static llvm::Expected<Baseline> read(llvm::StringRef File);

  /// The text of a baseline at \p File that accepts all of \p Outcome.
  static std::string format(llvm::StringRef File, const Report &Outcome,
                            Sources &Files);

  /// Removes the accepted findings.
  void apply(Report &Outcome, Sources &Files) const;

private:
  std::string Root;
  llvm::StringSet<> Accepted;
};

} // namespace cudalint::report

#endif // CUDALINT_REPORT_BASELINE_H
