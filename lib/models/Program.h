//===- Program.h - A module, and what it does with CUDA ---------*- C++ -*-===//

#ifndef CUDALINT_MODELS_PROGRAM_H
#define CUDALINT_MODELS_PROGRAM_H

#include "engine/Entries.h"
#include "models/Batches.h"
#include "models/KernelEvents.h"
#include "models/Spaces.h"

namespace cudalint::models {

/// What all the runs over a module have in common.
struct Subject {
  Subject(const ir::Module &M, const api::Wrappers &Declared,
          engine::Budgets Limits = {}, bool AssumesLargeBuffers = false);

  const ir::Module &M;
  const api::Wrappers &Declared;
  const engine::Budgets Limits;
  const bool AssumesLargeBuffers;
  const engine::CallGraph Graph;
  const engine::Writers Unwritten;

  bool usesCuda() const { return Graph.anyIsRelevant(); }
};

/// Puts the engine and the models together, and holds what they find.
class Program {
public:
  /// With \p Only, just the entry points that launch its kernels run.
  Program(const Subject &Of, const Batch *Only);
  ~Program();

  const Object &operator[](Id<Object> Target) const {
    return Engine.Objects[Target];
  }
  const Placement &placeOf(Id<Object> Target) const { return Places[Target]; }
  api::Space spaceOf(const Value &Pointer) const {
    return Places.spaceOf(Pointer);
  }
  bool isCudaMemory(const Value &Pointer) const {
    return Places.isCudaMemory(Pointer);
  }
  /// The device variable whose stand-in on the host \p Pointer points into.
  Id<ir::Variable> symbolAt(const Value &Pointer) const;
  Id<Object> hostBlockIn(Id<ir::Variable> Slot) const {
    return Places.hostBlockIn(Slot);
  }
  const engine::LoopNest &nestOf(const ir::Function &F) const {
    return Engine.nestOf(F);
  }

  /// A further model that is made with this observes the run too.
  World &world() { return Shared; }
  /// Runs every host function, called or not.
  void run();

  const ir::Module &M;
  Events Seen;
  KernelEvents Witnessed;
  engine::Coverage Covered;

private:
  struct Others;

  api::Catalog Library;
  mutable engine::Machine Engine;
  World Shared;
  Spaces Places;
  const std::unique_ptr<Others> Models;

public:
  /// Reasoning about the results makes more terms, but changes none.
  Terms &Make = Engine.Make;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_PROGRAM_H
