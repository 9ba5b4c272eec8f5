//===- Writers.h - Who writes each member and global ------------*- C++ -*-===//
//
// A function that is analysed without a caller knows nothing of members and
// globals, except what holds for all their writers: that a global is never
// written, or that a pointer only ever receives one kind of CUDA memory.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ANALYSIS_WRITERS_H
#define CUDALINT_ANALYSIS_WRITERS_H

#include "analysis/Value.h"
#include "ir/Module.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::analysis {

class Writers {
public:
  /// Finds every instruction whose address is used for more than a load.
  explicit Writers(const ir::Module &M);

  /// Whether the global keeps the value that it starts with.
  bool isFixed(Id<ir::Variable> Global) const;

  /// Records that the address from \p Origin received a pointer to \p Target.
  void noteWrite(const ir::Instruction &Origin, Id<Object> Target);
  /// Records that it received null, or another pointer of the same variable.
  void noteHarmlessWrite(const ir::Instruction &Origin);
  void noteUnknownWrite(const ir::Instruction &Origin);
  /// Records that the program expects host memory in some instance of \p
  /// Member, which then has a writer out of sight.
  void noteHostInstance(Id<ir::Variable> Member) { OnHostToo.insert(Member); }

  /// For each variable whose every write was seen to store an allocation of one
  /// CUDA memory space, those allocations.
  llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<Id<Object>, 0>>
  invariants(const Table<Object> &Objects) const;

private:
  struct Seen {
    bool WasReached = false;
    bool IsUnknown = false;
    llvm::SmallVector<Id<Object>, 0> Targets;
  };

  void scan(const ir::Function &F, const ir::Block &B);

  const ir::Module &M;
  llvm::DenseMap<Id<ir::Variable>,
                 llvm::SmallVector<const ir::Instruction *, 2>>
      Sites;
  llvm::DenseMap<const ir::Instruction *, Seen> Writes;
  llvm::DenseSet<Id<ir::Variable>> OnHostToo;
  /// Whether some writers may be missing from the IR.
  bool HasGaps;
};

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_WRITERS_H
