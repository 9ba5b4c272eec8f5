//===- Analysis.h - Analyses a module ---------------------------*- C++ -*-===//
//
// Runs every host function, called or not, and keeps what the checks need: the
// events, the objects that they speak of, and the evidence about units.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ANALYSIS_ANALYSIS_H
#define CUDALINT_ANALYSIS_ANALYSIS_H

#include "analysis/CallGraph.h"
#include "analysis/Events.h"
#include "analysis/Evidence.h"

namespace cudalint::analysis {

/// Counted in steps, one per instruction and path, so that results are the same
/// on every machine.
struct Budgets {
  /// For the calls of one entry point. A call gets half of what is left, and is
  /// unknown if it needs more.
  uint64_t CallSteps = 300'000;
  /// The same, for an entry point that also runs within its callers.
  uint64_t InnerCallSteps = 60'000;
  /// For a function that uses no CUDA and is given no CUDA memory. It only
  /// supplies values and evidence.
  uint64_t PlainSteps = 8'000;
  /// For an entry point itself, which is abandoned past it.
  uint64_t EntrySteps = 20'000'000;
  /// Further instantiations of a template would mostly repeat these, so as
  /// entry points they follow only short calls.
  unsigned FullInstantiations = 8;
  unsigned CallDepth = 32;
  /// For the paths that are kept apart at one point.
  unsigned PathCount = 4;
};

class Analysis {
public:
  Analysis(const ir::Module &M, const api::Wrappers &Declared,
           Budgets Limits = {});

  const Object &operator[](Id<Object> Row) const { return Objects[Row]; }
  api::Space spaceOf(const Value &Pointer) const {
    return Pointer.isPointer() ? Objects[Pointer.Target].In
                               : api::Space::Unknown;
  }

  const ir::Module &M;
  api::Catalog Library;
  const CallGraph Graph;
  /// Reasoning about the results makes more terms, but changes none.
  mutable Terms Make;
  Table<Object> Objects;
  Events Seen;
  Evidence Uses;
  /// The entry points that ran out of steps.
  std::vector<const ir::Function *> Abandoned;
};

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_ANALYSIS_H
