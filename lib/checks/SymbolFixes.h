//===- SymbolFixes.h - Rewrites calls of the symbol functions ---*- C++ -*-===//
//
// Each returns no edits where none is sure to work.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_SYMBOLFIXES_H
#define CUDALINT_CHECKS_SYMBOLFIXES_H

#include "checks/Context.h"

namespace cudalint::checks {

/// Passes \p Symbol itself instead of an address in it, and moves any offset to
/// the offset argument.
Fix passSymbolItself(const analysis::Analysis &A, const analysis::Call &Event,
                     Id<ir::Variable> Symbol);

/// Turns the call into a cudaMemcpy, for the buffer that its argument points
/// to, with a size that fits there. \p IsSure is cleared if the size may not.
Fix copyToBuffer(const analysis::Analysis &A, const analysis::Call &Event,
                 bool &IsSure);

/// A name for \p Symbol that finds it from anywhere.
std::string nameFromAnywhere(const ir::Module &M, Id<ir::Variable> Symbol);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_SYMBOLFIXES_H
