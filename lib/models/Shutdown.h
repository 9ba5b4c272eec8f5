//===- Shutdown.h - The destructors of static objects -----------*- C++ -*-===//
//
// The runtime registers its own shutdown at the first CUDA call. A static
// object that was constructed before that call is therefore destroyed after the
// shutdown, when every call fails. Its destructor is run so, once `main` has
// returned.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_SHUTDOWN_H
#define CUDALINT_MODELS_SHUTDOWN_H

#include "models/Heap.h"

namespace cudalint::models {

/// It takes over CUDA's calls, so it must be added before LibraryCalls.
class Shutdown final : public CudaModel {
public:
  Shutdown(World &W, const Spaces &Places, const Heap &Buffers)
      : CudaModel(W, {ir::Opcode::Address, ir::Opcode::Call}), Places(Places),
        Buffers(Buffers) {}

private:
  bool execute(const ir::Instruction &I, Paths &P) override;
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  void onCall(const Call &Event, Paths &P) override;
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void onReturn(State &S) override;
  void joinPaths(Facts &Into, const Facts &From) override;

  void startRuntime(State &S) const;
  bool isLive(const State &S, const Value &Pointer) const;
  void destroy(Id<ir::Variable> Owner, const State &S);

  const Spaces &Places;
  const Heap &Buffers;
  /// While a destructor runs, its owner and its first free.
  std::optional<LateFree> Running;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_SHUTDOWN_H
