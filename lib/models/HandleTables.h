//===- HandleTables.h - Streams and events that a loop creates --*- C++ -*-===//
//
// After a long loop, the engine knows only that each element of the table is
// one of those that the loop has made. But if nothing else writes the table, no
// two are the same, so an element gets an object of its own once it is read.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_HANDLETABLES_H
#define CUDALINT_MODELS_HANDLETABLES_H

#include "models/Spaces.h"

namespace cudalint::models {

class HandleTables final : public CudaModel {
public:
  HandleTables(World &W, Spaces &Places)
      : CudaModel(W, {ir::Opcode::Load, ir::Opcode::Store}), Places(Places) {}

private:
  void onCall(const Call &Event, Paths &P) override;
  void before(const ir::Instruction &I, Paths &P) override;
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  bool hasUnlikeRounds(uint64_t Since) override {
    return LastAnyElement > Since;
  }
  void onEntryEnd() override;

  const Call *loopThatFills(const Value &Address, const Value &Element) const;

  Spaces &Places;
  /// The objects in which a handle was created, and those in which one was
  /// stored, moved, or used under another identity.
  llvm::DenseSet<Id<Object>> Tables, Rearranged;
  /// By table and creation, the offset of the first round's element.
  llvm::DenseMap<std::pair<Id<Object>, const ir::Instruction *>, int64_t>
      Starts;
  /// By creation and offset, so that all paths agree.
  llvm::DenseMap<std::pair<const Call *, int64_t>, Id<Object>> Elements;
  /// When a handle was last read from a table at an unknown index.
  uint64_t LastAnyElement = 0;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_HANDLETABLES_H
