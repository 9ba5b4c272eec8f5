//===- Heap.h - When memory is allocated and freed --------------*- C++ -*-===//
//
// Allocations are taken to succeed.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_HEAP_H
#define CUDALINT_MODELS_HEAP_H

#include "models/Spaces.h"

namespace cudalint::models {

/// The argument of the path's last cudaSetDevice; null for the first device.
const Polynomial *currentDevice(const State &S);

class Heap final : public CudaModel {
public:
  Heap(World &W, Spaces &Places) : CudaModel(W), Places(Places) {}

  /// The object for what \p Event allocates, on every path that runs it.
  Id<Object> addAllocation(const Call &Event, Id<ir::Type> Element);
  /// Begins the life of such an object on a path.
  void create(State &S, Id<Object> Target, Contents::Fill Rest,
              const Term *Extent);
  /// Frees the memory, unless \p By is the wrong call for it.
  void release(State &S, const Value &Pointer, const Call &By);
  /// Notes that the memory may be registered with CUDA.
  void markRegistered(State &S, const Value &Pointer);
  /// Forgets all that a kernel could have written. With \p NeedsAddress, it is
  /// a library's, which knows only the buffers whose address was given away.
  void forgetDeviceVisible(State &S, bool NeedsAddress = false);

  Snapshot snapshot(const State &S, const Value &Pointer) const;
  /// A snapshot that covers both.
  Snapshot join(const Snapshot &A, const Snapshot &B) const;
  /// What all the paths know of an operand.
  Snapshot agreedOperand(const Paths &P, const ir::Instruction &I,
                         unsigned Position) const;

  /// Whether the host's path has, since \p Start, taken a branch that only some
  /// rounds of a loop take. Those may not be the rounds that its state is from.
  bool picksRounds(const State &S, const symbolic::Path *Start = nullptr) const;

private:
  void onBranch(State &S, const Term &Condition, uint32_t Arm) override;
  void onEntryEnd() override { RoundTests.clear(); }
  void describeCall(Call &Event, const Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  bool keepsApart(Id<Object> Target, const Contents &Own,
                  const Contents *Other) override;
  void joinPaths(Facts &Into, const Facts &From) override;
  bool joinObjects(Facts &Into, const Facts &From) override;

  Value allocate(const Call &Own, Id<Object> New, State &S);
  void resetDevice(const Call &Event, State &S);
  void reviveGraphMemory(State &S);

  Spaces &Places;
  llvm::DenseSet<const Term *> RoundTests;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_HEAP_H
