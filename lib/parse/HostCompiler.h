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

/// Hides `__clang__` from the user's own code, and gives `__GNUC__` there the
/// version in CUDALINT_HOST_GCC or, in a CUDA file, that of the standard
/// library's GCC.
void poseAsHostCompiler(clang::Preprocessor &Macros);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_HOSTCOMPILER_H
