//===- Stripes.h - A set of a buffer's bytes --------------------*- C++ -*-===//

#ifndef CUDALINT_DEVICE_STRIPES_H
#define CUDALINT_DEVICE_STRIPES_H

#include "symbolic/Intervals.h"

namespace cudalint::device {

/// The bytes from First up to End or, with a Stride, the first Width of every
/// so many.
struct Stripe {
  int64_t First = 0;
  int64_t End = symbolic::Interval::Far;
  int64_t Stride = 1;
  int64_t Width = 1;

  /// What accesses of \p Size bytes cover, whose offsets lie in \p Reach and
  /// have the form of \p Offset.
  static Stripe of(const symbolic::Polynomial &Offset, symbolic::Interval Reach,
                   int64_t Size);

  bool isSolid() const { return Stride == 1; }
  bool meets(int64_t Offset, int64_t Size) const;
  friend bool operator==(const Stripe &A, const Stripe &B) {
    return std::tie(A.First, A.End, A.Stride, A.Width) ==
           std::tie(B.First, B.End, B.Stride, B.Width);
  }
};

/// It may hold more than it was given, but never less.
class Stripes {
public:
  void add(Stripe New);
  /// Adds the bytes of \p Other, each \p Shift further on.
  void add(const Stripes &Other, int64_t Shift = 0);

  bool empty() const { return All.empty(); }
  bool meets(int64_t Offset, int64_t Size) const;
  /// Whether it evidently holds all the bytes below \p End.
  bool covers(int64_t End) const;
  /// The lowest byte. There must be one.
  int64_t first() const { return All.front().First; }
  uint64_t identity() const;
  bool operator==(const Stripes &Other) const { return All == Other.All; }

private:
  /// By their first bytes. No two solid ones touch.
  llvm::SmallVector<Stripe, 0> All;
};

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_STRIPES_H
