//===- UnseenWrites.h - Writes whose target is unknown ----------*- C++ -*-===//
//
// The engine ignores a write through a pointer that it knows nothing of.
// Whoever says that a buffer is unset has to reckon with those.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_UNSEENWRITES_H
#define CUDALINT_MODELS_UNSEENWRITES_H

#include "models/Launches.h"

namespace cudalint::models {

/// Whether code out of sight, or a write through an unknown pointer, may have
/// reached \p Target since the time \p Since.
bool mayBeWrittenUnseen(const engine::Machine &E, const Spaces &Places,
                        const State &S, Id<Object> Target, uint64_t Since);

class UnseenWrites final : public CudaModel {
public:
  UnseenWrites(World &W, const Spaces &Places, const Launches &Kernels);

private:
  void before(const ir::Instruction &I, Paths &P) override;
  void onCall(const Call &Event, Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  void joinPaths(Facts &Into, const Facts &From) override;

  bool isWild(const Value &Pointer) const;
  void writeAnywhere(State &S);

  const Spaces &Places;
  const Launches &Kernels;
  bool KernelWritesAnywhere = false;
};

/// Whether \p Given is a pointer that may lead to a buffer.
bool mayLeadToBuffer(const ir::Module &M, const ir::Argument &Given);

} // namespace cudalint::models

#endif // CUDALINT_MODELS_UNSEENWRITES_H
