//===- Formats.h - Prints a report ------------------------------*- C++ -*-===//
//
// docs/ci.md describes the formats. Programs read them, so members may be added
// but never changed or removed.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_FORMATS_H
#define CUDALINT_REPORT_FORMATS_H

#include "report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint::report {

class Sources;

/// The findings as Clang prints diagnostics, in colour if the stream has it.
void printText(const Report &Outcome, Sources &Files, llvm::raw_ostream &OS);

/// The problems, one to a line.
void printProblems(const Report &Outcome, Sources &Files,
                   llvm::raw_ostream &OS);

// These hold both findings and problems. Paths start from the folder Root.
void printJson(const Report &Outcome, Sources &Files, llvm::StringRef Root,
               llvm::raw_ostream &OS);
void printSarif(const Report &Outcome, Sources &Files, llvm::StringRef Root,
                llvm::raw_ostream &OS);
void printGitHub(const Report &Outcome, Sources &Files, llvm::StringRef Root,
                 llvm::raw_ostream &OS);
void printGitLab(const Report &Outcome, Sources &Files, llvm::StringRef Root,
                 llvm::raw_ostream &OS);

} // namespace cudalint::report

#endif // CUDALINT_REPORT_FORMATS_H
