//===- Mistakes.h - Mistakes that several checks must know ------*- C++ -*-===//
//
// One mistake gets one warning. A wrong sizeof or a stray `&` also makes a copy
// overflow, so the check for overflows has to recognize them too.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_MISTAKES_H
#define CUDALINT_CHECKS_MISTAKES_H

#include "checks/Context.h"

namespace cudalint::checks {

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
  const analysis::Term *Culprit;
  /// Whether the size is nothing but that term.
  bool IsAlone;
  /// With Twice, the later of the two.
  const analysis::Term *Second = nullptr;
};

std::optional<WrongSizeof> findWrongSizeof(const analysis::Analysis &A,
                                           const analysis::SizeUse &Use);

/// Whether the buffer of a copy or a memset is `&p` where `p` was meant.
bool isAddressOfPointer(const analysis::Analysis &A,
                        const analysis::Call &Event,
                        const analysis::Operand &Buffer);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_MISTAKES_H
