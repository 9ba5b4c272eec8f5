//===- UnsetMemory.h - Memory that nothing has written ----------*- C++ -*-===//
//
// What is computed from such memory is followed from buffer to buffer, since
// timing code reads it too and is none the worse: it matters once the host
// looks at it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_UNSETMEMORY_H
#define CUDALINT_MODELS_UNSETMEMORY_H

#include "models/KernelEvents.h"
#include "models/Launches.h"

namespace cudalint::models {

/// Whether no write can have reached the allocation on this path.
bool isUnset(const engine::Machine &E, const Spaces &Places, const State &S,
             Id<Object> Target);

class UnsetMemory final : public CudaModel {
public:
  UnsetMemory(World &W, const Spaces &Places, const Launches &Kernels,
              KernelEvents &Seen);

private:
  void before(const ir::Instruction &I, Paths &P) override;
  void onCall(const Call &Event, Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  void onReturn(State &S) override;
  void joinPaths(Facts &Into, const Facts &From) override;

  Id<Object> nameFor(Id<Object> Buffer) const;
  llvm::SmallVector<UnsetRead *, 1> causesIn(const State &S,
                                             Id<Object> Buffer) const;
  void overwrite(State &S, Id<Object> Buffer,
                 llvm::ArrayRef<UnsetRead *> Causes) const;
  bool isWild(const Value &Pointer) const;
  void writeAnywhere(State &S);
  bool isUnsetOnAll(const Paths &P, const Value &Pointer) const;
  UnsetRead *record(const UnsetRead &New, const State &S);
  void look(const ir::Instruction &I, const Value &Pointer, const State &S);

  bool isCallersResult(Id<Object> Buffer) const;
  void deliver(const State &S, const Value &Pointer) const;
  llvm::SmallVector<UnsetRead *> unsetReadsOf(const Launch &Event,
                                              const Paths &P);
  void passOn(const Launch &Event, llvm::ArrayRef<UnsetRead *> Own,
              State &S) const;
  void readOnHost(const ir::Instruction &I, const Paths &P);
  void copy(const Call &Event, Paths &P);
  llvm::SmallVector<const Operand *> inputsOf(const Call &Event, State &S);
  void compute(const Call &Event, Paths &P);

  const Spaces &Places;
  const Launches &Kernels;
  KernelEvents &Seen;
  bool KernelWritesAnywhere = false;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_UNSETMEMORY_H
