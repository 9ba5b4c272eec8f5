//===- Blame.h - Whose mistake it is ----------------------------*- C++ -*-===//
//
// One mistake gets one warning, at the place where it can be mended. So a check
// has to recognize the causes that another check reports.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_BLAME_H
#define CUDALINT_CHECKS_BLAME_H

#include "checks/Context.h"

namespace cudalint::checks {

/// Where host code hands memory to the code that accesses it.
struct Handover {
  Site Where;
  /// The argument that is the pointer or, if there is none, the whole launch.
  Id<ir::Syntax> Written;
  bool IsDirect;
};

/// For a kernel's access, the launch; for any other, the access itself.
Handover handoverOf(const Analysis &A, const Access &Event);

/// Whether Clang dropped code on the way there, so that the absence of
/// something shows nothing.
bool isInBrokenCode(Site Where);

/// Whether the number is one of the cudaMemcpyKind enumerators.
bool isKind(const ir::Module &M, const Term &Number);

/// Whether a copy of elements is told another size than both its buffers have.
bool hasWrongItemSize(const Analysis &A, const Call &Event);

/// Whether the buffer of a copy or a memset is `&p` where `p` was meant.
bool isAddressOfPointer(const Analysis &A, const Call &Event,
                        const Operand &Buffer);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_BLAME_H
