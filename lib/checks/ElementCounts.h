//===- ElementCounts.h - A count that is given as bytes ---------*- C++ -*-===//

#ifndef CUDALINT_CHECKS_ELEMENTCOUNTS_H
#define CUDALINT_CHECKS_ELEMENTCOUNTS_H

#include "checks/Context.h"

namespace cudalint::checks {

/// Reports a size that counts elements. \p Wanted names what the callee takes,
/// and \p Outcome says what is then done to only a part of the data.
void reportElementCount(Context &C, const SizeUse &Use, llvm::StringRef Wanted,
                        llvm::StringRef Outcome);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_ELEMENTCOUNTS_H
