//===- Registry.h - The checks ----------------------------------*- C++ -*-===//
//
// Each is defined in the file of its name, and documented in docs/checks.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_REGISTRY_H
#define CUDALINT_CHECKS_REGISTRY_H

namespace cudalint::checks {

class Context;

void checkHostDeref(Context &C);
void checkInvalidSymbol(Context &C);
void checkMissingSizeof(Context &C);
void checkWidthInElements(Context &C);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_REGISTRY_H
