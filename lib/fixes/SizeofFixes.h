//===- SizeofFixes.h - Mends a wrong sizeof ---------------------*- C++ -*-===//

#ifndef CUDALINT_FIXES_SIZEOFFIXES_H
#define CUDALINT_FIXES_SIZEOFFIXES_H

#include "fixes/FixBuilder.h"
#include "units/Sizeofs.h"

namespace cudalint::fixes {

/// Drops whichever of the two sizeofs no correct size depends on.
Fix dropOneSizeof(const Analysis &A, const units::Sizes &All,
                  const SizeUse &Use, units::WrongSizeof Found);

/// Measures the buffer's elements instead, here and where it is allocated.
Fix measureElements(const Analysis &A, const units::Sizes &All,
                    const SizeUse &Use, const units::WrongSizeof &Found);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_SIZEOFFIXES_H
