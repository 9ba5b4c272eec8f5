//===- Replays.h - Chooses the witnesses for a launch -----------*- C++ -*-===//
//
// Each launch is replayed with the values of the program's default run, and
// with the rest unknown. Sizes that the run leaves open are chosen only where
// the code's own expressions can then be seen to disagree.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_REPLAYS_H
#define CUDALINT_MODELS_REPLAYS_H

#include "device/Code.h"
#include "models/Precautions.h"
#include "models/Setups.h"

namespace cudalint::models {

class Replays final : public CudaModel {
public:
  Replays(World &W, const Spaces &Places, const Heap &Buffers,
          const Precautions &Host, KernelEvents &Seen)
      : CudaModel(W), Places(Places), Buffers(Buffers), Host(Host), Seen(Seen),
        Known(M, W.Library) {}

private:
  /// A launch on one path.
  struct Request {
    const LaunchShape &Shape;
    const State &S;
    Launch::Dimensions Grid, Block;
    symbolic::Witness Default;
  };
  /// A replay that has not run yet.
  struct Prepared {
    Replay Run;
    llvm::SmallVector<const Term *> OpenExtents;
    llvm::SmallDenseMap<Id<device::Region>, const Term *> ChosenRegions;
    uint64_t Signature;
  };

  using PrepareForSize = llvm::function_ref<std::optional<Prepared>(int64_t)>;

  void onLaunch(const Launch &Event, Paths &P) override;

  std::optional<Prepared> prepare(const Request &R, symbolic::Witness &Values);
  /// The first of \p Candidates that suits the path as the value of all the \p
  /// Free symbols.
  std::optional<Prepared> prepare(const Request &R,
                                  const symbolic::Symbols &Free,
                                  llvm::ArrayRef<int64_t> Candidates);
  bool admit(const Prepared &Next);
  void recall(Prepared Next);
  void runInFull(Prepared &Next);
  void replayDefault(Request &R);
  std::optional<Replay> replayBlockOf(const Request &R,
                                      const symbolic::Symbols &Size,
                                      llvm::ArrayRef<int64_t> Candidates);
  void replayAnyBlock(Request &R);
  void replayLibraryGuard(Request &R);
  void replayLooseGuard(PrepareForSize PrepareFor);
  void replayMissingGuard(PrepareForSize PrepareFor);
  void replayAnySize(Request &R, const Term &Extent);
  void replayAnyGrid(Request &R);
  void record(Replay Run);

  const Spaces &Places;
  const Heap &Buffers;
  const Precautions &Host;
  KernelEvents &Seen;
  device::Code Known;
  /// By kernel and signature. With each, its reads of the host's unset buffers,
  /// which a like launch makes of other buffers, and with other consequences.
  llvm::DenseMap<std::pair<const ir::Function *, uint64_t>, device::Faults>
      Done;
  /// The replays of each launch as it is written, over all its instantiations
  /// and callers.
  llvm::DenseMap<std::pair<Id<ir::File>, unsigned>, unsigned> Counts;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_REPLAYS_H
