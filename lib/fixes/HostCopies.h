//===- HostCopies.h - Gives the host a copy of a symbol ---------*- C++ -*-===//
//
// A statement that uses a device variable on the host is mended by having it
// work on a local, which is fetched before it and stored after it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FIXES_HOSTCOPIES_H
#define CUDALINT_FIXES_HOSTCOPIES_H

#include "fixes/FixBuilder.h"

namespace cudalint::fixes {

class HostCopies {
public:
  explicit HostCopies(const Analysis &A) : A(A), M(A.M) {}

  /// Mends the statement at \p Where; empty if no edit is sure to work.
  Fix fixFor(Site Where, Id<ir::Variable> Symbol);

private:
  std::string nameFor(Site Where, Id<ir::Variable> Symbol);

  const Analysis &A;
  const ir::Module &M;
  /// For a function and a symbol, the statements that have a copy.
  llvm::DenseMap<std::pair<const ir::Function *, Id<ir::Variable>>,
                 llvm::SmallVector<Id<ir::Statement>, 2>>
      Mended;
};

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_HOSTCOPIES_H
