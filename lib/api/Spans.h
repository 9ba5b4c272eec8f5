//===- Spans.h - How much of a buffer a function uses -----------*- C++ -*-===//
//
// Most libraries take no size in bytes. What they touch follows from dimensions
// and strides, which each family names in the same way throughout.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_API_SPANS_H
#define CUDALINT_API_SPANS_H

#include "ir/Module.h"
#include <optional>

namespace cudalint::api {

/// Runs of Length elements that start Stride elements apart. Each number is the
/// argument at that position, or else 1.
struct BoundSpan {
  using Number = std::optional<unsigned>;
  enum class Kind : uint8_t {
    Runs,
    /// Length is the end of a range.
    Range,
    /// Length is the plan of a transform, all of whose points are covered.
    Signal,
    /// The same, with n/2+1 points in the last dimension.
    HalfSpectrum,
  };
  Kind Is = Kind::Runs;
  /// The second of each counts if the Transposes argument is not zero.
  std::array<Number, 2> Length, Runs;
  Number Stride, Transposes;
  /// The size of an element, where the pointer's type does not give it.
  unsigned Bytes = 0;
  Number BytesArgument, NcclType;
};

/// That of the parameter at \p Position of the function that the user calls \p
/// Name.
std::optional<BoundSpan> findSpan(const ir::Module &M,
                                  const ir::Function &Callee,
                                  llvm::StringRef Name, unsigned Position);

} // namespace cudalint::api

#endif // CUDALINT_API_SPANS_H
