//===- Sizes.h - Judges the numbers that must be bytes ----------*- C++ -*-===//
//
// Lists every size, width and pitch that the program hands to a library, finds
// the elements of its buffers, and says whether it counts those or bytes.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ANALYSIS_SIZES_H
#define CUDALINT_ANALYSIS_SIZES_H

#include "analysis/Analysis.h"

namespace cudalint::analysis {

struct SizeUse {
  enum class Verdict : uint8_t {
    Unknown,
    Bytes,
    Elements,
    /// As in `n + 1 * sizeof(T)`.
    ScalesOneTerm,
  };
  struct Buffer {
    Snapshot Pointer;
    /// The argument that is the pointer or, with IsOut, its address.
    Id<ir::Syntax> Written;
    bool IsOut = false;
  };

  Site Where;
  /// Null for a launch's shared memory.
  const Call *By = nullptr;
  api::Role Is = api::Role::Bytes;
  const Term *Size = nullptr;
  Id<ir::Syntax> Written;
  /// Written is a struct, of which the size is a member.
  bool IsMember = false;
  /// It is the extent of a cudaArray, which really is in elements.
  bool WantsElements = false;
  llvm::SmallVector<Buffer, 2> Buffers;

  Id<ir::Type> Element;
  /// False if the buffers' elements differ and no evidence picks one.
  bool IsElementCertain = true;
  Verdict Counts = Verdict::Unknown;
  Reason Why;

  /// Whether it is an argument of CUDA or of a declared wrapper.
  bool isForCuda() const;
  bool isWrong() const { return Counts >= Verdict::Elements; }
};

std::deque<SizeUse> judgeSizes(const Analysis &A);

/// The type of the elements that \p Pointer points to; unset if nothing shows
/// it.
Id<ir::Type> elementOf(const Analysis &A, const Snapshot &Pointer);

/// Whether A > B, given that counts are positive. Unset if it cannot be shown
/// either way.
std::optional<bool> exceeds(const Term &A, const Term &B, Terms &Make);

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_SIZES_H
