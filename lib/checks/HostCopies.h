//===- HostCopies.h - Gives the host a copy of a symbol ---------*- C++ -*-===//
//
// A statement that uses a device variable on the host is mended by having it
// work on a local, which is fetched before it and stored after it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_HOSTCOPIES_H
#define CUDALINT_CHECKS_HOSTCOPIES_H

#include "checks/Context.h"

namespace cudalint::checks {

class HostCopies {
public:
  explicit HostCopies(const analysis::Analysis &A) : A(A), M(A.M) {}

  /// Mends the statement at \p Where; empty if no edit is sure to work.
  Fix fixFor(analysis::Site Where, Id<ir::Variable> Symbol);

private:
  std::string nameFor(analysis::Site Where, Id<ir::Variable> Symbol);

  const analysis::Analysis &A;
  const ir::Module &M;
  /// For a function and a symbol, the statements that have a copy.
  llvm::DenseMap<std::pair<const ir::Function *, Id<ir::Variable>>,
                 llvm::SmallVector<Id<ir::Statement>, 2>>
      Mended;
};

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_HOSTCOPIES_H
