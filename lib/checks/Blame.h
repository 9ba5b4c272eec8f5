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

/// Whether one of the call's sizes has the wrong unit or the wrong `sizeof`.
bool hasWrongSize(const Context &C, const Call &Event);

/// Whether the buffer of a copy or a memset is `&p` where `p` was meant.
bool isAddressOfPointer(const Analysis &A, const Call &Event,
                        const Operand &Buffer);

/// Whether the way that the grid is computed shows it to be meant for all the
/// data, of which \p Run has left some uncovered.
bool isMeantToCover(const models::Replay &Run);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_BLAME_H
