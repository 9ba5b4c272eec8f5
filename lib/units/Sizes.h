//===- Sizes.h - Judges the numbers that must be bytes ----------*- C++ -*-===//
//
// Lists every size, width and pitch that the program hands to a library, finds
// the elements of its buffers, and says whether it counts those or bytes.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_UNITS_SIZES_H
#define CUDALINT_UNITS_SIZES_H

#include "units/Analysis.h"

namespace cudalint::units {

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
  bool isWrong() const {
    return Counts == Verdict::Elements || Counts == Verdict::ScalesOneTerm;
  }
};

/// All the sizes of a program.
class Sizes {
public:
  explicit Sizes(const Analysis &A);

  auto begin() const { return All.begin(); }
  auto end() const { return All.end(); }
  /// The use of one of a call's numbers as a size, or null.
  const SizeUse *find(const Call &Event, api::Role Is) const {
    return ByCall.lookup({&Event, Is});
  }

private:
  std::deque<SizeUse> All;
  llvm::DenseMap<std::pair<const Call *, api::Role>, const SizeUse *> ByCall;
};

/// The type of the elements that \p Pointer points to; unset if nothing shows
/// it.
Id<ir::Type> elementOf(const Analysis &A, const Snapshot &Pointer);

/// Whether A > B, given that counts are positive. Unset if it cannot be shown
/// either way.
std::optional<bool> exceeds(const Term &A, const Term &B, Terms &Make);

} // namespace cudalint::units

#endif // CUDALINT_UNITS_SIZES_H
