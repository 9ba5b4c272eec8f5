//===- LoadUses.h - What the host does with a loaded value ------*- C++ -*-===//
//
// The engine keeps no elements of buffers, so this is read off the instructions
// that follow the load in its block.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_LOADUSES_H
#define CUDALINT_MODELS_LOADUSES_H

#include "engine/Frame.h"

namespace cudalint::models {

/// The index of the block that \p I is in.
uint32_t blockOf(const ir::Function &F, const ir::Instruction &I);

/// Whether the value is at once printed, summed up, returned by the entry
/// point, or tested for a verdict.
bool isUsedAtOnce(const ir::Module &M, const engine::Frame &In,
                  const ir::Instruction &Load);

/// Whether the value is just returned, to a caller that drops it.
bool isDropped(const ir::Module &M, const engine::Frame &In,
               const ir::Instruction &Load);

} // namespace cudalint::models

#endif // CUDALINT_MODELS_LOADUSES_H
