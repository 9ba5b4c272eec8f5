//===- WrittenParts.h - Buffers that are written in part --------*- C++ -*-===//
//
// Keeps, for the program's default run, a superset of the bytes that copies and
// kernels have written to a new buffer. After any other write, and where paths
// disagree, all of it counts as written.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_WRITTENPARTS_H
#define CUDALINT_MODELS_WRITTENPARTS_H

#include "models/HostReads.h"
#include "models/KernelEvents.h"
#include "models/Launches.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint::models {

struct Parts {
  device::Stripes Set;
  Filler Last;
  /// For a copy, the buffer that has the gaps in the first place.
  Id<Object> CopyOf;
  /// When they were last brought up to date, and the branches taken by then.
  uint64_t Time = 0;
  const symbolic::Path *Taken = nullptr;
};

/// Null unless the buffer is written in part, and surely has gaps on this path.
const Parts *writtenParts(const engine::Machine &E, const Spaces &Places,
                          const State &S, Id<Object> Buffer);

class WrittenParts final : public CudaModel {
public:
  WrittenParts(World &W, const Spaces &Places, const Heap &Buffers,
               const Launches &Kernels, KernelEvents &Seen);

private:
  void before(const ir::Instruction &I, Paths &P) override;
  void onAccess(const Access &Event, const Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void onCall(const Call &Event, Paths &P) override;
  bool needsExactRound(const Contents &Before, const Contents &After) override;
  bool joinObjects(Facts &Into, const Facts &From) override;

  bool isFollowed(const State &S, Id<Object> Buffer) const;
  device::Stripe stripeOf(const Value &Address, int64_t Size, const State &S);
  void describe(State &S, Id<Object> Buffer, Parts New);
  void addWrite(State &S, Id<Object> Buffer, const device::Stripes &Bytes,
                Filler By);
  bool passOnGaps(State &S, const Call &Event);

  const Spaces &Places;
  const Heap &Buffers;
  const Launches &Kernels;
  KernelEvents &Seen;
  /// What the running kernel may write.
  llvm::MapVector<Id<Object>, device::Stripes> ByKernel;
  HostReads OnHost{W};
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_WRITTENPARTS_H
