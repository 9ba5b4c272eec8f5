//===- Machine.cpp - What the parts of a run share ------------------------===//

#include "engine/Machine.h"

namespace cudalint::engine {

void Machine::add(Model &New) {
  Models.add(New);
  for (const ir::Opcode Op : New.Observed)
    ByOpcode[llvm::to_underlying(Op)].add(New);
}

Id<Object> Machine::objectOf(const ir::Instruction &I, Object Row) {
  Id<Object> &Known = OwnObjects[&I];
  if (!Known)
    Known = Objects.add(std::move(Row));
  return Known;
}

const LoopNest &Machine::nestOf(const ir::Function &F) {
  std::unique_ptr<LoopNest> &Known = Nests[&F];
  if (!Known) {
    Known = std::make_unique<LoopNest>(M, F);
    Written.prepare(F);
  }
  return *Known;
}

} // namespace cudalint::engine
