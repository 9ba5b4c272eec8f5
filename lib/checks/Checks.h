//===- Checks.h - Runs the checks over a module -----------------*- C++ -*-===//
//
// The engine's entry point, shared by every front end.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_CHECKS_H
#define CUDALINT_CHECKS_CHECKS_H

#include "checks/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace cudalint::ir {
struct Module;
} // namespace cudalint::ir

namespace cudalint::checks {

struct CheckInfo {
  llvm::StringRef Name;
  llvm::StringRef Summary;
};

/// Every check, sorted by name.
std::vector<CheckInfo> allChecks();

/// A setting of the analysis, which all the checks share.
struct OptionInfo {
  llvm::StringRef Name;
  llvm::StringRef Default;
  llvm::StringRef Help;
};

llvm::ArrayRef<OptionInfo> allOptions();

/// Values by OptionInfo::Name. An absent option has its default.
using Options = llvm::StringMap<std::string>;

/// How many of the functions that use CUDA, and of the launches, were followed
/// in full.
struct Statistics {
  unsigned Functions = 0;
  unsigned WholeFunctions = 0;
  unsigned Launches = 0;
  unsigned WholeLaunches = 0;
};

struct Results {
  /// Sorted by position, one per check and position.
  std::vector<Finding> Findings;
  /// Functions that were not analysed in full, each with the reason.
  std::vector<Note> Gaps;
  Statistics Followed;
  /// What the analysis saw, as text, if that was asked for.
  std::string Events;
};

/// Analyses the module once and runs every check. Fails only on a malformed
/// option.
llvm::Expected<Results> runChecks(const ir::Module &Module,
                                  const Options &Settings,
                                  bool WantsEvents = false);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_CHECKS_H
