//===- Entries.h - Runs a whole module --------------------------*- C++ -*-===//
//
// Every entry point runs, called or not, with unknown arguments.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_ENTRIES_H
#define CUDALINT_ENGINE_ENTRIES_H

#include "engine/Machine.h"

namespace cudalint::engine {

/// Returns the entry points that ran out of steps.
std::vector<const ir::Function *> runEntries(Machine &E);

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_ENTRIES_H
