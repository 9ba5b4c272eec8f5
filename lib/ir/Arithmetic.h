//===- Arithmetic.h - What operators do to numbers --------------*- C++ -*-===//
//
// Every number is held in an int64_t. An integer is extended by its sign or by
// zeros. A floating-point number is the integer with the same order and the
// same zero, so that comparing it needs no knowledge of its type.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_ARITHMETIC_H
#define CUDALINT_IR_ARITHMETIC_H

#include "ir/Module.h"
#include <optional>

namespace cudalint::ir {

/// How a type represents numbers.
struct Format {
  uint8_t Bits = 64;
  bool IsUnsigned = false;
  bool IsFloating = false;

  /// The integer of this format that has the low bits of \p Number.
  int64_t wrap(uint64_t Number) const;
  /// Whether it is an integer that is too short for every size in memory.
  bool isNarrow() const { return !IsFloating && Bits < 64; }
};

/// An address, and anything that has no type, is a signed 64-bit integer.
Format formatOf(const Module &M, Id<Type> T);

/// Nothing for a NaN, which has no place in the order.
std::optional<int64_t> encodeFloat(double Number);
double decodeFloat(int64_t Held);

struct Computed {
  int64_t Number;
  /// Whether the true result did not fit, so that Number is its low bits.
  bool HasWrapped = false;
};

/// Nothing where C++ gives no result, as for a division by zero. A signed
/// result wraps as it does on the hardware.
std::optional<Computed> compute(Operator Op, Format Of, int64_t Left,
                                int64_t Right);
std::optional<Computed> convert(int64_t Number, Format From, Format To);

/// Whether the result of \p Op is wrong if an operand has lost its high bits. A
/// mask or a remainder shows that they were not wanted.
bool keepsMagnitude(Operator Op);
/// Whether an operation that wrapped cannot have been meant to. Unsigned
/// numbers are wrapped on purpose to subtract, and to hash with a large factor.
bool isAccidentalWrap(Operator Op, Format Of, int64_t Left, int64_t Right);

} // namespace cudalint::ir

#endif // CUDALINT_IR_ARITHMETIC_H
