//===- Entries.h - Runs a whole module --------------------------*- C++ -*-===//
//
// Every entry point runs, called or not, with unknown arguments.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_ENTRIES_H
#define CUDALINT_ENGINE_ENTRIES_H

#include "engine/Machine.h"

namespace cudalint::engine {

struct Coverage {
  /// The entry points that are of interest to the models.
  unsigned Entries = 0;
  /// The functions that ran out of steps.
  std::vector<const ir::Function *> Abandoned;
};

Coverage runEntries(Machine &E);

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_ENTRIES_H
