//===- Configuration.h - What .clang-tidy means for our checks --*- C++ -*-===//
//
// The command, the module and the language server read one configuration, by
// these rules.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_TIDY_CONFIGURATION_H
#define CUDALINT_TIDY_CONFIGURATION_H

#include "checks/Checks.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Regex.h"

namespace cudalint::tidy {

/// The prefix of our keys in CheckOptions. The checks share one analysis, so
/// its options belong to no single check.
inline constexpr llvm::StringLiteral OptionPrefix = "cuda.";

/// Whether any of the globs, positive or negative, starts with "cuda".
bool mentionsOurChecks(llvm::StringRef Globs);

/// Extends a Checks list that does not ask for our checks by name, so that it
/// enables all those that it does not turn off by name.
std::string withOurChecks(llvm::StringRef Globs);

/// Our options, without the prefix. Fails on one that does not exist.
llvm::Expected<checks::Options>
engineOptions(const clang::tidy::ClangTidyOptions::OptionMap &CheckOptions);

/// HeaderFilterRegex and ExcludeHeaderFilterRegex.
class HeaderFilter {
public:
  explicit HeaderFilter(const clang::tidy::ClangTidyOptions &Options);

  /// As in clang-tidy, a note in a wanted file is enough to show a finding.
  bool shows(const Finding &F, llvm::StringRef MainFile) const;

private:
  llvm::Regex Include;
  llvm::Regex Exclude;
};

} // namespace cudalint::tidy

#endif // CUDALINT_TIDY_CONFIGURATION_H
