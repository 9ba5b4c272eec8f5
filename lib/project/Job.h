//===- Job.h - One file and how to parse it ---------------------*- C++ -*-===//
//
// A job is plain data and is all that a parse depends on, so it can be sent to
// another process or serve as a cache key.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_JOB_H
#define CUDALINT_PROJECT_JOB_H

#include <string>
#include <tuple>
#include <vector>

namespace cudalint::project {

struct Job {
  /// An absolute path.
  std::string File;
  /// The absolute folder that relative paths in the command start from.
  std::string Directory;
  /// A whole command for Clang's driver: the compiler, the flags and, last, the
  /// file. It works as it is in a compile database for clang-tidy or clangd.
  std::vector<std::string> CommandLine;

  friend auto membersOf(Job &X) {
    return std::tie(X.File, X.Directory, X.CommandLine);
  }

  friend bool operator==(const Job &A, const Job &B) {
    return std::tie(A.File, A.Directory, A.CommandLine) ==
           std::tie(B.File, B.Directory, B.CommandLine);
  }
  friend bool operator<(const Job &A, const Job &B) {
    return std::tie(A.File, A.Directory, A.CommandLine) <
           std::tie(B.File, B.Directory, B.CommandLine);
  }
};

/// The job for a CUDA file as nvcc's pass for the newest of its GPUs sees it.
Job forDevicePass(Job Work);

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_JOB_H
