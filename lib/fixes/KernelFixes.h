//===- KernelFixes.h - Edits of guards, grids and products ------*- C++ -*-===//
//
// Each returns no edits where none is likely to work.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FIXES_KERNELFIXES_H
#define CUDALINT_FIXES_KERNELFIXES_H

#include "fixes/FixBuilder.h"

namespace cudalint::fixes {

/// Lets the threads return whose index passes the parameter that counts the
/// buffer's elements.
Fix guardIndex(const ir::Module &M, const models::Replay &Run,
               const ir::Instruction &Access, Id<ir::Syntax> Written,
               int64_t Count);
/// Rewrites `sum += x;` with atomicAdd.
Fix makeAtomic(const ir::Module &M, const device::Touch &Update);

/// Rewrites `n / block` as `(n + block - 1) / block`.
Fix roundUp(const ir::Module &M, const models::GridFormula &Formula);
/// Converts the first operand of a product, if the result is not cut to 32 bits
/// again.
Fix widenFirst(const ir::Module &M, Id<ir::Syntax> Product);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_KERNELFIXES_H
