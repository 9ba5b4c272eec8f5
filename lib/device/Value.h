//===- Value.h - What a thread computes with --------------------*- C++ -*-===//
//
// A value is an unknown part plus a known number. Unknown parts that were
// computed alike have the same token, so `s[n + 1]` is one place in every
// thread although nobody knows `n`.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DEVICE_VALUE_H
#define CUDALINT_DEVICE_VALUE_H

#include "ir/Arithmetic.h"
#include "llvm/ADT/BitmaskEnum.h"

namespace cudalint::device {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

struct Region;

enum class Trait : uint16_t {
  None = 0,
  ByThread = 1 << 0,
  ByBlock = 1 << 1,
  /// It depends on what global memory holds.
  Data = 1 << 2,
  /// Its token says nothing: two such values may be equal, or not.
  Opaque = 1 << 3,
  /// It is what it is because some branch was assumed to be taken.
  Assumed = 1 << 4,
  /// It comes from a quotient, which neighbouring threads may have in common.
  Coarse = 1 << 5,
  /// It grows with the block's index, in a grid of several blocks.
  Spread = 1 << 6,
  /// It is a test that may turn away some threads of every block.
  Narrow = 1 << 7,
  /// It comes from a variable that changes, such as a loop's counter.
  Counted = 1 << 8,
  /// That variable had its value when a branch was assumed, which may bound it.
  Tested = 1 << 9,
  /// It is computed from the thread's index, and not just read by it.
  Placed = 1 << 10,
  /// The same, for an unknown number that the host gave.
  Given = 1 << 11,
  LLVM_MARK_AS_BITMASK_ENUM(Given)
};

struct Value {
  /// The number, or the offset into Target, or what is added to the unknown
  /// part.
  int64_t Number = 0;
  /// Zero if there is no unknown part.
  uint64_t Token = 0;
  /// The arithmetic that lost the high bits of this number.
  const ir::Instruction *Overflow = nullptr;
  /// Set for a pointer into known memory.
  Id<Region> Target;
  /// One more than the index of the Touch that read it, or 0.
  uint32_t Reading = 0;
  Trait Traits = Trait::None;
  /// For a comparison, its result if unknown sizes are large.
  std::optional<bool> Likely;

  static Value number(int64_t Number, Trait Traits = Trait::None) {
    Value Result;
    Result.Number = Number;
    Result.Traits = Traits;
    return Result;
  }
  static Value unknown(uint64_t Token, Trait Traits = Trait::None) {
    Value Result = number(0, Traits);
    Result.Token = Token | 1;
    return Result;
  }
  static Value pointer(Id<Region> Target) {
    Value Result;
    Result.Target = Target;
    return Result;
  }

  bool has(Trait Any) const { return (Traits & Any) != Trait::None; }
  bool isNumber() const { return Token == 0 && !Target; }
  /// The same for equal values that were computed alike.
  uint64_t identity() const;
};

/// A hash that is the same on every run, as results must be.
inline uint64_t mix(uint64_t A, uint64_t B) {
  const uint64_t Product =
      (A ^ (B + 0x9e3779b97f4a7c15U + (A << 6) + (A >> 2))) *
      0xff51afd7ed558ccdU;
  return Product ^ (Product >> 32);
}

/// \p By is the instruction, if an overflow can be blamed on one.
Value compute(ir::Operator Op, ir::Format Of, const Value &Left,
              const Value &Right, const ir::Instruction *By = nullptr);
Value convert(const Value &Given, ir::Format From, ir::Format To,
              const ir::Instruction *By = nullptr);
/// \p Pointer, \p Count times \p Stride bytes further on.
Value advance(const Value &Pointer, const Value &Count, int64_t Stride);

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_VALUE_H
