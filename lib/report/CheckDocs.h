//===- CheckDocs.h - The manual page of each check --------------*- C++ -*-===//
//
// The pages under docs/checks are compiled in, for --explain and for SARIF.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_CHECKDOCS_H
#define CUDALINT_REPORT_CHECKDOCS_H

#include "llvm/ADT/StringRef.h"

namespace cudalint::report {

/// The page in Markdown, or nothing if there is none by that name.
llvm::StringRef checkDocumentation(llvm::StringRef Check);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_CHECKDOCS_H
