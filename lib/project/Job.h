//===- Job.h - One file and how to parse it ---------------------*- C++ -*-===//
//
// A job is plain data and is all that a parse depends on, so it can be sent to
// another process or serve as a cache key.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_JOB_H
#define CUDALINT_PROJECT_JOB_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <string>
#include <tuple>
#include <vector>

namespace cudalint::project {

/// Source that is in no file of its own: the standard input, or a notebook's
/// cell. It hides any file at its path.
struct UnsavedFile {
  std::string Path;
  std::string Text;

  friend auto membersOf(UnsavedFile &X) { return std::tie(X.Path, X.Text); }

  friend bool operator==(const UnsavedFile &A, const UnsavedFile &B) {
    return std::tie(A.Path, A.Text) == std::tie(B.Path, B.Text);
  }
  friend bool operator<(const UnsavedFile &A, const UnsavedFile &B) {
    return std::tie(A.Path, A.Text) < std::tie(B.Path, B.Text);
  }
};

struct Job {
  /// An absolute path.
  std::string File;
  /// The absolute folder that relative paths in the command start from.
  std::string Directory;
  /// A whole command for Clang's driver: the compiler, the flags and, last, the
  /// file. It works as it is in a compile database for clang-tidy or clangd.
  std::vector<std::string> CommandLine;
  std::vector<UnsavedFile> Unsaved = {};

  friend auto membersOf(Job &X) {
    return std::tie(X.File, X.Directory, X.CommandLine, X.Unsaved);
  }

  friend bool operator==(const Job &A, const Job &B) {
    return std::tie(A.File, A.Directory, A.CommandLine, A.Unsaved) ==
           std::tie(B.File, B.Directory, B.CommandLine, B.Unsaved);
  }
  friend bool operator<(const Job &A, const Job &B) {
    return std::tie(A.File, A.Directory, A.CommandLine, A.Unsaved) <
           std::tie(B.File, B.Directory, B.CommandLine, B.Unsaved);
  }
};

/// The text of the job's file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readSource(const Job &Work);

/// The job for a CUDA file as nvcc's pass for the newest of its GPUs sees it.
Job forDevicePass(Job Work);

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_JOB_H
