//===- TimeTrace.h - One time trace for many processes ----------*- C++ -*-===//
//
// llvm::TimeTraceScope records the phases of one thread. This gathers those of
// other threads and of forked processes on the same time line.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SUPPORT_TIMETRACE_H
#define CUDALINT_SUPPORT_TIMETRACE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/TimeProfiler.h"
#include <string>

namespace cudalint {

/// Starts an empty trace. A forked process calls this to drop its parent's.
void startTimeTrace(llvm::StringRef ProcessName);

/// Takes in what finishTimeTrace() returned in another process.
void addTimeTrace(llvm::StringRef Trace);

/// Ends the trace, and returns it in Chrome's trace format. No scope may be
/// open.
std::string finishTimeTrace();

/// Runs \p Task, on a new thread, as a part of the trace that another thread
/// has started.
void traceThread(llvm::function_ref<void()> Task);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_TIMETRACE_H
