//===- SwitchedOff.h - CUDA code that a macro turns off ---------*- C++ -*-===//
//
// A file whose CUDA code is all behind "#ifdef USE_CUDA" is clean for a reason
// that the user should know.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_SWITCHEDOFF_H
#define CUDALINT_PARSE_SWITCHEDOFF_H

#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint::parse {

/// If conditions hide all the CUDA code of the main file, sets \p Directive to
/// the first of them, as it is written, when the file ends.
void watchForSwitchedOffCode(clang::Preprocessor &Macros,
                             std::string &Directive);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_SWITCHEDOFF_H
