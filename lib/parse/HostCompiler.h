//===- HostCompiler.h - Which compiler the user's code sees -----*- C++ -*-===//
//
// The user's code is written for nvcc over GCC, and tests for those. The system
// headers have to know that it is Clang that reads them.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_HOSTCOMPILER_H
#define CUDALINT_PARSE_HOSTCOMPILER_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint::parse {

/// In a file with our prelude, hides `__clang__` from the user's own code, and
/// gives `__GNUC__` the version of the standard library's GCC there.
void poseAsHostCompiler(clang::Preprocessor &Macros);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_HOSTCOMPILER_H
