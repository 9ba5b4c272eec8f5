//===- Patch.h - Fixes as a unified diff ------------------------*- C++ -*-===//
//
// The patch suits both 'git apply' and 'patch -p1'.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_PATCH_H
#define CUDALINT_REPORT_PATCH_H

#include "checks/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint::report {

/// Prints what the sorted \p Edits do to \p Text, the file at the relative
/// \p Path.
void printPatch(llvm::StringRef Path, llvm::StringRef Text,
                llvm::ArrayRef<Edit> Edits, llvm::raw_ostream &OS);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_PATCH_H
