//===- OwnedMembers.h - Members that nothing frees --------------*- C++ -*-===//
//
// One function allocates a member and another frees it, and a library has no
// `main` that calls both. So this compares what all the entry points do with
// the members of a class.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_OWNEDMEMBERS_H
#define CUDALINT_MODELS_OWNEDMEMBERS_H

#include "models/CudaModel.h"

#include "llvm/ADT/MapVector.h"

namespace cudalint::models {

class OwnedMembers {
public:
  /// An object and an offset in it.
  using Instance = std::pair<Id<Object>, int64_t>;

  OwnedMembers(const ir::Module &M, const Table<Object> &Objects)
      : M(M), Objects(Objects) {}

  void noteAllocation() { Allocates = true; }
  /// The member \p Field of \p Owner receives the block that \p Origin made.
  void noteStored(const Call &Origin, Id<ir::Variable> Field, Instance Owner);
  /// Someone else may free what \p Pointer points to.
  void noteHandedOn(const Value &Pointer);
  void noteFreed(const Value &Pointer, const Call &By);
  void noteUnknownFree() { FreesUnknown = true; }
  /// Null is stored in \p Slot.
  void noteCleared(Id<ir::Variable> Slot) { Freed.try_emplace(Slot, nullptr); }
  void endEntry();
  /// Adds the members that a destructor or a release function forgets.
  void conclude(std::vector<Leak> &Leaks) const;

private:
  using Fields = llvm::SmallSetVector<Id<ir::Variable>, 4>;
  struct Member {
    const Call *Origin = nullptr;
    /// The members that were allocated in the same object, and itself.
    Fields Siblings;
  };
  /// The members that an entry point frees, if it allocates nothing. One that
  /// it only sets to null has no call.
  using Release = llvm::MapVector<Id<ir::Variable>, const Call *>;

  Id<ir::Variable> fieldOf(Id<Object> Target) const;
  const Call *findRelease(const Member &Forgotten) const;

  const ir::Module &M;
  const Table<Object> &Objects;
  llvm::MapVector<Id<ir::Variable>, Member> Members;
  llvm::DenseSet<Id<ir::Variable>> Accounted;
  std::vector<Release> Releases;

  // Of the current entry point.
  llvm::DenseMap<Id<Object>, Id<ir::Variable>> StoredIn;
  llvm::DenseSet<Id<Object>> HandedOn;
  llvm::MapVector<Instance, Fields> Instances;
  Release Freed;
  bool Allocates = false;
  bool FreesUnknown = false;
};

bool isDestructor(const ir::Function &F);

} // namespace cudalint::models

#endif // CUDALINT_MODELS_OWNEDMEMBERS_H
