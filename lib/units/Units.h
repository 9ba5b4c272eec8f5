//===- Units.h - Does a number count bytes or elements? ---------*- C++ -*-===//
//
// Classifies a term by its derivation and by the evidence about its parts. How
// a number is used outweighs its name.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_UNITS_UNITS_H
#define CUDALINT_UNITS_UNITS_H

#include "units/Evidence.h"

namespace cudalint::units {

enum class Unit : uint8_t {
  /// It has a sizeof or a pitch in it, or is divided by a sizeof.
  Bytes,
  /// It has a factor equal to the element's size, or is divided by one.
  ProbablyBytes,
  Unknown,
  /// Only its name says that it is a count.
  NamedLikeCount,
  /// A constant whose whole derivation is in sight.
  Bare,
  Count,
};

inline bool suggestsBytes(Unit U) {
  return U == Unit::Bytes || U == Unit::ProbablyBytes;
}
inline bool suggestsElements(Unit U) {
  return U != Unit::Unknown && !suggestsBytes(U);
}

struct Classification {
  Unit Is = Unit::Unknown;
  Reason Why;
  bool HasName = false;
  bool HasCountName = false;
};

Classification classify(const Term &T, uint64_t ElementSize,
                        const ir::Module &M, const Evidence &Uses);

enum class NameHint : uint8_t { None, Bytes, Count };

/// What the words of a name such as `numRows` or `ws_bytes` suggest.
NameHint hintOf(llvm::StringRef Name);

} // namespace cudalint::units

#endif // CUDALINT_UNITS_UNITS_H
