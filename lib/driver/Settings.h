//===- Settings.h - The configuration of each file --------------*- C++ -*-===//
//
// Reads .clang-tidy files with clang-tidy's own code and lays the command line
// over them.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_SETTINGS_H
#define CUDALINT_DRIVER_SETTINGS_H

#include "checks/Checks.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint::driver {

struct Overrides {
  /// Globs that replace the configured ones or, if the first is negative, are
  /// added to them.
  std::string Checks;
  /// Each is Name=Value.
  std::vector<std::string> Options;
};

struct FileSettings {
  llvm::StringSet<> Enabled;
  llvm::StringSet<> Errors;
  checks::Options Engine;
  /// For the header filters and the extra compiler arguments.
  clang::tidy::ClangTidyOptions Tidy;
  /// The .clang-tidy files that these came from.
  std::vector<std::string> Files;
};

class SettingsReader {
public:
  /// Fails on a malformed option, or on a glob that matches no check.
  static llvm::Expected<SettingsReader> create(const Overrides &CommandLine);

  /// Fails if a .clang-tidy that applies to \p File is malformed.
  llvm::Expected<FileSettings> read(llvm::StringRef File) const;

private:
  SettingsReader() = default;

  std::string Checks;
  clang::tidy::ClangTidyOptions::OptionMap Options;
};

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_SETTINGS_H
