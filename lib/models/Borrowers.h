//===- Borrowers.h - Functions that keep no pointer -------------*- C++ -*-===//
//
// A call that is past its budget is unknown, and might free or keep what it is
// given. A look at its body, without running it, mostly shows that it cannot.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_BORROWERS_H
#define CUDALINT_MODELS_BORROWERS_H

#include "api/Catalog.h"
#include "llvm/ADT/DenseMap.h"

namespace cudalint::models {

/// Whether the row tells all that becomes of the pointers that it is given.
bool keepsNothing(const api::Function &Row);

class Borrowers {
public:
  Borrowers(const ir::Module &M, api::Catalog &Library)
      : M(M), Library(Library) {}

  /// Whether \p F, with all that it calls, surely frees nothing, and lets no
  /// copy of a pointer outlive the call.
  bool contains(const ir::Function &F);

private:
  bool isHarmless(const ir::Function &F, const ir::Block &B,
                  const ir::Instruction &I);
  bool isHarmlessCall(const ir::Block &B, const ir::Instruction &I);

  const ir::Module &M;
  api::Catalog &Library;
  llvm::DenseMap<const ir::Function *, bool> Verdicts;
  unsigned Depth = 0;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_BORROWERS_H
