//===- Repairs.h - Supplies what a pasted program left out ------*- C++ -*-===//
//
// Clang drops the code around an undeclared name. Where the name's meaning is
// beyond doubt, the file is parsed again behind a few lines that declare it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_REPAIRS_H
#define CUDALINT_PARSE_REPAIRS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint::parse {

/// The directives or declarations that would give meaning to the undeclared
/// name at \p Offset of \p Source: its standard or CUDA header, or a macro
/// where nothing else fits. One that wraps a CUDA call, as checking macros do,
/// passes the call through.
std::vector<std::string> repairsFor(llvm::StringRef Source, size_t Offset,
                                    bool IsCxx);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_REPAIRS_H
