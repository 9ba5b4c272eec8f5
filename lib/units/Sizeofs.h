//===- Sizeofs.h - Sizes that measure the wrong thing -----------*- C++ -*-===//

#ifndef CUDALINT_UNITS_SIZEOFS_H
#define CUDALINT_UNITS_SIZEOFS_H

#include "units/Sizes.h"

namespace cudalint::units {

struct WrongSizeof {
  enum class Kind : uint8_t {
    OfPointer,
    OfContainer,
    OfNumber,
    OfNarrowerType,
    Twice
  };

  Kind Is;
  /// The SizeOf term that is wrong.
  const Term *Culprit;
  /// Whether the size is nothing but that term.
  bool IsAlone;
  /// With Twice, the later of the two.
  const Term *Second = nullptr;
};

std::optional<WrongSizeof> findWrongSizeof(const Analysis &A,
                                           const SizeUse &Use);

} // namespace cudalint::units

#endif // CUDALINT_UNITS_SIZEOFS_H
