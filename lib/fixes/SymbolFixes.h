//===- SymbolFixes.h - Rewrites calls of the symbol functions ---*- C++ -*-===//
//
// Each returns no edits where none is sure to work.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FIXES_SYMBOLFIXES_H
#define CUDALINT_FIXES_SYMBOLFIXES_H

#include "fixes/FixBuilder.h"

namespace cudalint::fixes {

/// Passes \p Symbol itself instead of an address in it, and moves any offset to
/// the offset argument.
Fix passSymbolItself(const Analysis &A, const Call &Event,
                     Id<ir::Variable> Symbol);

/// Turns the call into a cudaMemcpy, for the buffer that its argument points
/// to, with a size that fits there. \p IsSure is cleared if the size may not.
Fix copyToBuffer(const Analysis &A, const Call &Event, bool &IsSure);

/// Turns a cudaMemcpy with the device variable \p Buffer into a symbol copy.
Fix useSymbolCopy(const Analysis &A, const Call &Event, const Operand &Buffer);

/// A name for \p Symbol that finds it from anywhere.
std::string nameFromAnywhere(const ir::Module &M, Id<ir::Variable> Symbol);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_SYMBOLFIXES_H
