//===- Writers.h - Who writes each member and global ------------*- C++ -*-===//
//
// A function that is analysed without a caller knows nothing of members and
// globals, except what holds for all their writers: that a global is never
// written, or what a pointer may point to.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_WRITERS_H
#define CUDALINT_ENGINE_WRITERS_H

#include "engine/Value.h"
#include "ir/Module.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::engine {

class Writers {
public:
  /// Counts the sites: the instructions whose address is used for more than a
  /// load.
  explicit Writers(const ir::Module &M);

  /// Must precede the first run of \p F.
  void prepare(const ir::Function &F);

  /// Whether the global keeps the value that it starts with.
  bool isFixed(Id<ir::Variable> Global) const;

  /// Records that the address from \p Origin received a pointer to \p Target.
  void noteWrite(const ir::Instruction &Origin, Id<Object> Target);
  /// Records that it received null, or another pointer of the same variable.
  void noteHarmlessWrite(const ir::Instruction &Origin);
  void noteUnknownWrite(const ir::Instruction &Origin);

  /// For each pointer whose every write was seen, the objects that they stored.
  llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<Id<Object>, 0>>
  onlyTargets() const;

private:
  struct Seen {
    bool WasReached = false;
    bool IsUnknown = false;
  };

  llvm::SmallSetVector<const ir::Instruction *, 8>
  sitesIn(const ir::Function &F, const ir::Block &B) const;

  const ir::Module &M;
  llvm::DenseMap<Id<ir::Variable>, unsigned> SiteCounts;
  llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<Id<Object>, 0>> Targets;
  /// The sites of the functions that have run.
  llvm::DenseMap<const ir::Instruction *, Seen> Writes;
  /// Whether some writers may be missing from the IR.
  bool HasGaps;
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_WRITERS_H
