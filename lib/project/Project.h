//===- Project.h - From the user's inputs to jobs ---------------*- C++ -*-===//
//
// Decides which files are analysed and with which flags.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_PROJECT_H
#define CUDALINT_PROJECT_PROJECT_H

#include "project/Job.h"
#include "project/Resources.h"
#include "support/Notebook.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <functional>
#include <map>
#include <optional>

namespace cudalint::project {

/// Relative paths start from the current directory.
struct ProjectOptions {
  /// Files and folders. With none, the database's files are taken.
  std::vector<std::string> Inputs;
  /// One more input, which is not read from the disk.
  std::optional<UnsavedFile> Unsaved;
  /// A compile database or its folder. If empty, each input uses the one
  /// nearest to it, if there is any.
  std::string Database;
  /// Globs for files and folders to leave out.
  std::vector<std::string> Excludes;
  /// Flags for every file, spelled for nvcc, Clang or GCC.
  std::vector<std::string> ExtraFlags;
  /// If set, gives the words to take out of a file's flags.
  std::function<std::vector<std::string>(llvm::StringRef File)> RemovedFlags;
  /// The toolkit to use. If empty, it is searched for.
  std::string CudaPath;
  /// Whether the C and C++ files of a folder or database are taken even if they
  /// do not use CUDA, as a database that is written for other tools needs.
  bool KeepFilesWithoutCuda = false;
};

struct Plan {
  /// Sorted. A file that is built in several ways has a job for each.
  std::vector<Job> Jobs;
  /// A message for each input that has no job although it should.
  std::vector<std::string> Problems;
  /// The notebooks' cells, by the paths that jobs know them by.
  std::map<std::string, NotebookCell> Cells;
  /// How many files of a folder or a database were left out because they are
  /// HIP.
  unsigned HipFiles = 0;
};

/// Fails if nothing can be analysed: there is no toolkit, the database is
/// malformed, or the inputs hold no CUDA code.
llvm::Expected<Plan> planJobs(const ProjectOptions &Options,
                              const Resources &Installed);

/// The job for one file, which need not exist yet, as an editor needs it.
/// Ignores the inputs and exclusions of \p Options. Thread-safe.
llvm::Expected<Job> planJob(llvm::StringRef File, const ProjectOptions &Options,
                            const Resources &Installed);

/// The job for a command of nvcc, Clang or GCC that the caller has found by
/// itself. Uses the flags and the toolkit of \p Options. Thread-safe.
llvm::Expected<Job> translateCommand(const Job &Original,
                                     const ProjectOptions &Options,
                                     const Resources &Installed);

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_PROJECT_H
