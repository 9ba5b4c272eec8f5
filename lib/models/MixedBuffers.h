//===- MixedBuffers.h - Leaks among buffers that look alike -----*- C++ -*-===//
//
// Once a loop has swapped two pointers, or has filled a table, nobody knows
// which buffer a free gets. But if they never leave the function's own
// variables, and there are no frees or too few, one of them leaks.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_MIXEDBUFFERS_H
#define CUDALINT_MODELS_MIXEDBUFFERS_H

#include "engine/Machine.h"
#include "models/Events.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::models {

class MixedBuffers {
public:
  explicit MixedBuffers(engine::Machine &E) : E(E), M(E.M) {}

  /// \p Born are the branches that the path has taken by then.
  void noteAllocation(const Call &Origin, const symbolic::Path *Born);
  /// \p Summary stands for either of \p A and \p B.
  void noteSummary(Id<Object> Summary, Id<Object> A, Id<Object> B);
  void noteStore(const Value &Address, const Value &Stored);
  void noteLoad(const Value &Address, const Value &Loaded);
  /// Someone else may free what \p Pointer points to, or what that holds.
  void noteHandedOn(const Value &Pointer);
  void noteFreed(const Value &Pointer, const Call &By);
  /// \p Storage holds the elements of the container \p Name.
  void nameTable(Id<Object> Storage, Id<ir::Variable> Name) {
    TableNames[Storage] = Name;
  }
  /// Any buffer may have been freed.
  void noteUnknownFree() { MayAllBeFreed = true; }
  void noteReturn(const Frame *Of) { Finished.insert(Of); }
  /// The function ends the program as it was meant to.
  void noteExit(const Frame *Of) { Exited.insert(Of); }

  /// Adds the leaks of the entry point, and starts afresh.
  void conclude(std::vector<Leak> &Leaks);

private:
  struct Allocation {
    const Call *Origin;
    const symbolic::Path *Born;
  };
  /// Buffers that may be taken for each other.
  struct Group {
    llvm::SmallVector<Allocation, 2> Buffers;
    llvm::SmallSetVector<Id<Object>, 4> Holders;
    llvm::SmallSetVector<const Call *, 2> Frees;
  };

  llvm::MapVector<Id<Object>, Group> formGroups();
  bool isPrivate(Id<Object> Holder, const Frame &Owner) const;
  bool areAllLive(const Group &Mixed) const;
  const Call *findUnfreed(const Group &Mixed) const;
  std::optional<Leak> findLeak(const Group &Mixed) const;

  engine::Machine &E;
  const ir::Module &M;
  llvm::MapVector<Id<Object>, Allocation> Allocations;
  llvm::EquivalenceClasses<Id<Object>> Confused;
  /// Pairs of a buffer and an object that has held its address.
  llvm::SetVector<std::pair<Id<Object>, Id<Object>>> Held;
  /// Those objects, each with the variable or member within it.
  llvm::DenseSet<std::pair<Id<Object>, Id<ir::Variable>>> Slots;
  llvm::SetVector<std::pair<Id<Object>, const Call *>> Frees;
  llvm::DenseMap<Id<Object>, Id<ir::Variable>> TableNames;
  llvm::DenseSet<Id<Object>> HandedOn;
  llvm::DenseSet<const Frame *> Finished, Exited;
  bool MayAllBeFreed = false;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_MIXEDBUFFERS_H
