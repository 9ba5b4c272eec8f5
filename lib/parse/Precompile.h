//===- Precompile.h - Precompiles a preamble --------------------*- C++ -*-===//
//
// The result is a Clang precompiled header, which parse() can start from.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_PRECOMPILE_H
#define CUDALINT_PARSE_PRECOMPILE_H

#include "parse/Observations.h"
#include "parse/Preamble.h"

namespace cudalint::parse {

/// Returns nothing if a header is missing, has errors or is the user's own: the
/// file must then be parsed in full. Adds what the result depends on to \p
/// Seen.
std::string precompile(const Preamble &Start, Observations &Seen);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_PRECOMPILE_H
