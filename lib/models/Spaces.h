//===- Spaces.h - Where each object is --------------------------*- C++ -*-===//
//
// An object stays in its memory space for life, so none of this depends on the
// path. Paths that disagree on the space of a pointer are kept apart.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_SPACES_H
#define CUDALINT_MODELS_SPACES_H

#include "models/CudaModel.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint::models {

struct Placement {
  api::Space In = api::Space::Unknown;
  api::Family Of = api::Family::None;
  /// Whether a smart pointer with the right deleter was given it.
  bool IsOwned = false;
  /// Whether it is a handle in a table that a loop has filled.
  bool IsOneOfMany = false;
  /// The call that made it, or that gave its address.
  const Call *Origin = nullptr;
  /// For pitched memory.
  const Term *Pitch = nullptr;
};

class Spaces final : public CudaModel {
public:
  explicit Spaces(World &W) : CudaModel(W, ir::Opcode::String) {}

  const Placement &operator[](Id<Object> Target) const;
  Placement &edit(Id<Object> Target);
  api::Space spaceOf(const Value &Pointer) const {
    return Pointer.isPointer() ? (*this)[Pointer.Target].In
                               : api::Space::Unknown;
  }
  bool isCudaMemory(const Value &Pointer) const {
    return api::isCudaMemory(spaceOf(Pointer));
  }
  /// Whether it is CUDA memory, or a chain of pointers leads from there to
  /// some.
  bool leadsToCudaMemory(const State &S, const Value &Pointer) const;
  Id<Object> add(Object Row, const Placement &Where);
  /// Where a device variable really is.
  Id<Object> deviceCopyOf(Id<ir::Variable> V);
  /// Those that have been asked for so far.
  const auto &deviceCopies() const { return DeviceCopies; }

  /// If every writer of the member or the global stores a block of the host's
  /// from one family, such a block.
  Id<Object> hostBlockIn(Id<ir::Variable> Slot) const {
    return HostBlocks.lookup(Slot);
  }
  /// Notes that the program takes the memory for the host's.
  void noteHostUse(const Value &Pointer);

private:
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  void onParameter(const ir::Function &F, unsigned Position,
                   const Value &Given) override;
  bool caresAbout(const ir::Instruction &I, const State &S) override;
  void onVariable(Id<Object> Own, const ir::Variable &V) override;
  void onSummary(Id<Object> Summary, Id<Object> A, Id<Object> B) override;
  bool areAlike(Id<Object> A, Id<Object> B) override;
  bool changesUnseen(Id<Object> Target) override;
  bool wantsInvariant(Id<ir::Variable> Slot,
                      llvm::ArrayRef<Id<Object>> Targets) override;
  bool keepsApart(Id<Object> Target, const Contents &Own,
                  const Contents *Other) override;
  bool needsExactRound(const Contents &Before, const Contents &After) override;

  /// By object. Those past its end are in no known space.
  std::deque<Placement> Placed;
  llvm::MapVector<Id<ir::Variable>, Id<Object>> DeviceCopies;
  /// Members of which the program expects some instance to point to host
  /// memory. They have a writer out of sight.
  llvm::DenseSet<Id<ir::Variable>> OnHostToo;
  llvm::DenseMap<Id<ir::Variable>, Id<Object>> HostBlocks;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_SPACES_H
