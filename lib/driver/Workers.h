//===- Workers.h - Runs tasks in processes of their own ---------*- C++ -*-===//
//
// A task that crashes, hangs or runs out of memory takes only itself down.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_WORKERS_H
#define CUDALINT_DRIVER_WORKERS_H

#include "support/Serialize.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <chrono>
#include <optional>
#include <string>

namespace cudalint::driver {

struct WorkerOptions {
  unsigned Parallelism = 1;
  /// The time that one task may take. Zero means no limit.
  unsigned TimeoutSeconds = 0;
  /// Uses no workers, for debuggers and profilers.
  bool InProcess = false;
  /// Whether to keep a line of progress on the standard error stream.
  bool ShowProgress = false;
  /// For a log, which cannot erase a line: the least time between two lines.
  std::optional<std::chrono::seconds> LogInterval = {};
};

/// Calls \p Task in a child process for each index below \p Count, and \p Done
/// in this process, in any order, with what it returned or why it did not.
/// The line of progress names the \p Activity. Forks, so no other thread may be
/// running.
void runInWorkers(
    llvm::StringRef Activity, size_t Count, WorkerOptions Options,
    llvm::function_ref<std::string(size_t)> Task,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

/// What a worker sent, or else a \p T whose Failure says why it sent nothing.
template <typename T> T received(llvm::Expected<std::string> Bytes) {
  T Result;
  if (!Bytes)
    Result.Failure = toString(Bytes.takeError());
  else if (llvm::errorToBool(deserialize<T>(*Bytes).moveInto(Result)))
    Result.Failure = "the analysis ended without a result";
  return Result;
}

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_WORKERS_H
