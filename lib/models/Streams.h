//===- Streams.h - The work that is in flight -------------------*- C++ -*-===//
//
// Work leaves a path's list once something has certainly waited for it, and
// stays there as uncertain once something may have.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_STREAMS_H
#define CUDALINT_MODELS_STREAMS_H

#include "models/Heap.h"

namespace cudalint::models {

/// The oldest first.
llvm::ArrayRef<PendingWork> pendingWork(const State &S);
/// Whether work may be recorded into a graph instead of run.
bool mayBeCapturing(const State &S);

/// Whether an unknown callee could wait for the device. The C++ library cannot,
/// nor can a C function such as `sqrt` that is given no pointer.
bool mayWait(const ir::Module &M, const ir::CallSite &Site);
/// Whether the stream was created not to wait for the default stream.
bool isNonBlocking(const Placement &Stream);

class Streams final : public CudaModel {
public:
  Streams(World &W, const Spaces &Places, const Heap &Buffers)
      : CudaModel(W, ir::Opcode::Load), Places(Places), Buffers(Buffers) {}

private:
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  void onCall(const Call &Event, Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  void afterUnknownCall(const ir::Instruction &I, Paths &P) override;
  bool isBusy(const State &S, uint64_t Since) override;
  void joinPaths(Facts &Into, const Facts &From) override;

  Work &start(Site Where);
  bool leavesWork(const Call &Event) const;
  bool copiesWithin(const Call &Event,
                    std::initializer_list<api::Space> Allowed) const;
  bool isCertainlyAsync(const Call &Event) const;
  void synchronize(const Call &Own, State &S) const;
  void waitForTransfer(const Call &Own, const Value &Stream, State &S) const;
  void waitForStream(State &S, const Value &Stream, size_t Count) const;
  void waitForEvent(State &S, const Value &Event) const;

  const Spaces &Places;
  const Heap &Buffers;
  /// The work that the current library call leaves running, if any.
  const Work *Started = nullptr;
  uint64_t LastStart = 0;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_STREAMS_H
