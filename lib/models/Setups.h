//===- Setups.h - A launch's arguments, as a witness sees them --*- C++ -*-===//

#ifndef CUDALINT_MODELS_SETUPS_H
#define CUDALINT_MODELS_SETUPS_H

#include "models/Heap.h"
#include "models/KernelEvents.h"
#include "models/UnsetMemory.h"
#include "symbolic/Witness.h"

namespace cudalint::models {

class SetupBuilder {
public:
  SetupBuilder(engine::Machine &E, const Spaces &Places, const Heap &Buffers,
               const State &S, symbolic::Witness &Values)
      : E(E), Places(Places), Buffers(Buffers), S(S), Values(Values) {}

  /// Fills in the arguments and the regions of \p Into.
  void build(const ir::Instruction &Launch, Replay &Into);

  /// The sizes of the buffers that the witness leaves open.
  llvm::SmallVector<const Term *> OpenExtents;
  /// The regions whose size the witness has chosen, with that size.
  llvm::SmallDenseMap<Id<device::Region>, const Term *> ChosenRegions;
  /// The same for launches that would replay alike.
  uint64_t Signature = 0;

private:
  device::Value translate(const Value &Given);
  device::Value translate(const Term &Number);
  device::Value copyOf(const Value &Address, uint64_t Size);
  Id<device::Region> regionOf(const Value &Pointer);
  const Term *extentOf(Id<Object> Buffer) const;
  void setExtent(Id<device::Region> Target, const Term *Bytes);
  void addConstants();
  device::Value unknown(const void *Identity);

  engine::Machine &E;
  const Spaces &Places;
  const Heap &Buffers;
  const State &S;
  symbolic::Witness &Values;
  Replay *Built = nullptr;
  llvm::DenseMap<Id<Object>, Id<device::Region>> Regions;
  llvm::DenseMap<const void *, uint64_t> Tokens;
  uint64_t LastToken = 0;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_SETUPS_H
