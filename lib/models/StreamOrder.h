//===- StreamOrder.h - What orders the work of two streams ------*- C++ -*-===//
//
// A path lists the operations that are surely still unfinished, and for each
// the streams and events that come after it. Whatever may order them in a way
// that is out of sight empties the list.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_STREAMORDER_H
#define CUDALINT_MODELS_STREAMORDER_H

#include "models/Footprints.h"
#include "models/Heap.h"

namespace cudalint::models {

class StreamOrder final : public CudaModel {
public:
  StreamOrder(World &W, Spaces &Places, const Heap &Buffers,
              const Launches &Kernels);

private:
  /// A stream or an event: its object, or one of CUDA's own streams.
  using Timeline = int64_t;

  struct Operation {
    StreamRace::Side Side;
    Timeline Stream;
    llvm::SmallVector<Footprint, 2> Touches;
    /// The arguments, but for the stream.
    llvm::SmallVector<Value, 4> Arguments;
    uint64_t Time = 0;
  };
  struct Unfinished;
  /// A race that matters only if its result is looked at.
  struct Latent {
    StreamRace Race;
    bool NeedsCopy;
  };

  void onCall(const Call &Event, Paths &P) override;
  void onAccess(const Access &Event, const Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  bool isBusy(const State &S, uint64_t Since) override;
  void joinPaths(Facts &Into, const Facts &From) override;
  void onEntryEnd() override;

  std::optional<Timeline> timelineOf(const Value &Handle) const;
  std::optional<Timeline> streamOf(const Call &Event) const;
  bool isBlocking(Timeline Stream) const;
  void follow(State &S, Timeline Later, Timeline Earlier) const;
  void enter(State &S, Timeline Stream) const;
  void waitFor(State &S, Timeline Reached) const;
  void forget(State &S) const;
  void synchronize(const Call &Event, State &S) const;
  void transfer(const Call &Event, Paths &P);
  void enqueue(Operation New, Paths &P);
  bool judge(const Operation &Earlier, const Operation &Later, const State &S);
  void noteRead(Id<Object> Target, bool IsCopy);

  Spaces &Places;
  const Heap &Buffers;
  KernelFootprints InKernels;
  /// What the stream 0 means.
  const Timeline Default;
  std::deque<Operation> Operations;
  /// How many of them belong to earlier entry points.
  size_t Retired = 0;
  std::vector<Latent> Latents;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_STREAMORDER_H
