//===- LibraryCode.h - Spares Clang the libraries' bodies -------*- C++ -*-===//
//
// Library code is never analysed. It matters only where it may be the one way
// to an instantiation of the user's templates, as with std::make_unique.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_LIBRARYCODE_H
#define CUDALINT_PARSE_LIBRARYCODE_H

namespace clang {
class Decl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace cudalint::parse {

/// Whether the parser may skip the body of \p Function.
bool canSkipBody(const clang::Decl &Function);

/// Takes back the request, just made, to instantiate the body of \p Function if
/// it is a library's and no template argument leads to the user's code.
void cancelNeedlessInstantiation(const clang::FunctionDecl &Function,
                                 clang::Sema &Analysis);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_LIBRARYCODE_H
