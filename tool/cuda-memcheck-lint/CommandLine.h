//===- CommandLine.h - The options of cuda-memcheck-lint --------*- C++ -*-===//
//
// docs/usage.md describes them. An option, once released, keeps its meaning.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_TOOL_COMMANDLINE_H
#define CUDALINT_TOOL_COMMANDLINE_H

#include "driver/Analysis.h"
#include "report/Fixes.h"

namespace cudalint::tool {

enum ExitStatus { Clean = 0, HasFindings = 1, Incomplete = 2 };

enum class Format { Text, Json, Sarif, GitHub, GitLab };

struct CommandLine {
  project::ProjectOptions Project;
  driver::Overrides Configuration;
  driver::AnalysisOptions Analysis;

  /// What the report calls the standard input, if that is read.
  std::string StdinName;

  Format Style = Format::Text;
  /// Empty for the standard output.
  std::string Output;
  std::string Root;
  std::optional<bool> UseColor;
  bool Quiet = false;

  /// The fixes to apply or, with Diff, to print.
  std::optional<report::FixLevel> Fixes;
  bool Diff = false;

  std::string Baseline;
  std::string WriteBaseline;
  std::string Stamp;
  std::string TimeTrace;
  /// If set, the run only parses this part, and writes it to Output.
  std::optional<driver::Shard> Shard;

  // Each of these is done in place of an analysis.
  bool ListChecks = false;
  bool ListOptions = false;
  bool PrintTidyModule = false;
  std::optional<std::string> Explain;
  std::optional<std::string> ExportCommands;
};

/// Exits after --help and --version.
llvm::Expected<CommandLine> parseCommandLine(int Argc, char **Argv);

} // namespace cudalint::tool

#endif // CUDALINT_TOOL_COMMANDLINE_H
