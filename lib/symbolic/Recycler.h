//===- Recycler.h - Storage that a sweep frees ------------------*- C++ -*-===//

#ifndef CUDALINT_SYMBOLIC_RECYCLER_H
#define CUDALINT_SYMBOLIC_RECYCLER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

namespace cudalint::symbolic {

/// Holds plain values of type \p T, which has a flag IsKept.
template <typename T> class Recycler {
public:
  T *add(const T &Value) {
    T *Room = Spare.empty() ? Arena.Allocate<T>() : Spare.pop_back_val();
    Young.push_back(Room);
    return new (Room) T(Value);
  }

  /// Those that were added since the last sweep.
  llvm::ArrayRef<T *> young() const { return Young; }

  void sweep() {
    for (T *Each : Young) {
      if (Each->IsKept)
        continue;
      // Whoever failed to keep it crashes at once.
      *Each = {};
      Spare.push_back(Each);
    }
    Young.clear();
  }

private:
  llvm::BumpPtrAllocator Arena;
  llvm::SmallVector<T *, 0> Young, Spare;
};

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_RECYCLER_H
