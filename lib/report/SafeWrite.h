//===- SafeWrite.h - Writes files without damaging them ---------*- C++ -*-===//
//
// A file is either replaced whole or left alone, and keeps its mode, its owner
// and its links.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_SAFEWRITE_H
#define CUDALINT_REPORT_SAFEWRITE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace cudalint::report {

/// Fails, with the reason alone, if the existing file may not be changed. A
/// read-only file is respected even when the user is root.
llvm::Error checkWritable(llvm::StringRef File);

/// Creates or replaces a file. The error holds the reason alone.
llvm::Error writeFile(llvm::StringRef File, llvm::StringRef Contents);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_SAFEWRITE_H
