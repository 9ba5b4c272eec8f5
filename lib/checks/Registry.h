//===- Registry.h - The checks ----------------------------------*- C++ -*-===//
//
// Each is defined in the file of its name, and documented in docs/checks.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_REGISTRY_H
#define CUDALINT_CHECKS_REGISTRY_H

#include "checks/Context.h"

namespace cudalint::checks {

void checkBufferOverflow(Context &C);
void checkCopyDirection(Context &C);
void checkHostDeref(Context &C);
void checkHostPointerOnDevice(Context &C);
void checkInvalidSymbol(Context &C);
void checkMemsetValue(Context &C);
void checkMismatchedFree(Context &C);
void checkMissingSizeof(Context &C);
void checkMissingSync(Context &C);
void checkPitchMisuse(Context &C);
void checkSymbolOnHost(Context &C);
void checkUnallocatedPointer(Context &C);
void checkUseAfterFree(Context &C);
void checkWidthInElements(Context &C);
void checkWrongSizeof(Context &C);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_REGISTRY_H
