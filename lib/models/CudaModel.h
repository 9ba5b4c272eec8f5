//===- CudaModel.h - A model that also observes CUDA ------------*- C++ -*-===//
//
// Beside the engine's hooks, a model has those for library calls, accesses and
// launches, which other models announce.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_CUDAMODEL_H
#define CUDALINT_MODELS_CUDAMODEL_H

#include "engine/Machine.h"
#include "models/Events.h"

namespace cudalint::models {

using engine::Contents;
using engine::Facts;
using engine::Memory;
using engine::Paths;
using engine::State;

class CudaModel;

/// What all the models share.
struct World {
  engine::Machine &Engine;
  api::Catalog &Library;
  Events &Seen;
  engine::ModelList<CudaModel> Models = {};
};

class CudaModel : public engine::Model {
public:
  /// Adds the model to \p W.
  explicit CudaModel(World &W, llvm::ArrayRef<ir::Opcode> Observed = {})
      : Model(Observed), W(W), E(W.Engine), M(E.M), Make(E.Make),
        Objects(E.Objects), Store(E.Store) {
    E.add(*this);
    W.Models.add(*this);
  }
  CudaModel(const CudaModel &) = delete;

  /// Adds to the event of a library call what only this model knows.
  virtual void describeCall(Call &, const Paths &) {}
  /// The event is complete, and the call has had no effect yet.
  virtual void onCall(const Call &, Paths &) {}
  /// Has the call's effect on one path, whose own operands are in \p Own.
  /// Returns the call's result, or what it stores through its Out operand.
  virtual std::optional<Value> applyCall(const Call & /*Own*/,
                                         const Call & /*Event*/, State &) {
    return std::nullopt;
  }
  /// Memory is about to be read or written. The host's own variables are left
  /// out, unless device work is in flight.
  virtual void onAccess(const Access &, const Paths &) {}
  /// The kernel has been run, and the host goes on.
  virtual void onLaunch(const Launch &, Paths &) {}

protected:
  World &W;
  engine::Machine &E;
  const ir::Module &M;
  Terms &Make;
  Table<Object> &Objects;
  Memory &Store;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_CUDAMODEL_H
