//===- Footprints.h - Bytes that an operation surely touches ----*- C++ -*-===//
//
// A footprint may leave bytes out, but holds none that could stay untouched.
// For a kernel it is the elements that its first thread uses.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_FOOTPRINTS_H
#define CUDALINT_MODELS_FOOTPRINTS_H

#include "models/Launches.h"

namespace cudalint::models {

struct Footprint {
  Id<Object> Target;
  /// The pointer, as the call or the launch is given it.
  Id<ir::Syntax> Written;
  bool Writes = false;
  bool IsAtomic = false;
  /// Null for the whole object.
  const Polynomial *First = nullptr;
  /// Null if only the first byte is known.
  const Polynomial *Size = nullptr;
};

/// Whether the two surely share a byte, in a way that needs an order.
bool conflict(const Footprint &A, const Footprint &B, Terms &Make);

/// Those of a copy, a memset, or an allocation or a free in a stream.
llvm::SmallVector<Footprint, 2> footprintsOf(const Call &Event, Spaces &Places,
                                             Terms &Make);

/// Gathers the footprints of the kernel that is running.
class KernelFootprints {
public:
  KernelFootprints(Terms &Make, const ir::Module &M, const Launches &Kernels)
      : Make(Make), M(M), Kernels(Kernels) {}

  void add(const Access &Event, const Paths &P);
  /// The kernel has ended.
  llvm::SmallVector<Footprint, 2> take(const Launch &Event);

private:
  bool isTakenByFirstThread(const State &S) const;

  Terms &Make;
  const ir::Module &M;
  const Launches &Kernels;
  llvm::SmallVector<Footprint, 2> Found;
  /// The kernel may order itself against others, through a volatile flag or a
  /// lock.
  bool Signals = false;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_FOOTPRINTS_H
