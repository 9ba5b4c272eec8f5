//===- Losses.h - Which lost pointers are leaks -----------------*- C++ -*-===//
//
// A path may lose a pointer only because it is infeasible, as where a block is
// allocated under one condition and freed under another that means the same. So
// losses are judged together, once the entry point has ended.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_LOSSES_H
#define CUDALINT_MODELS_LOSSES_H

#include "models/CudaModel.h"

#include "llvm/ADT/MapVector.h"

namespace cudalint::models {

/// Where the life of some variables ends: a run of a function, and the header
/// of one of its loops or else its exit block.
using Scope = std::pair<const Frame *, uint32_t>;
/// In place of a block, for the function's calls of `exit`.
inline constexpr uint32_t ProgramEnd = UINT32_MAX - 2;

class Losses {
public:
  /// One path's loss of the last pointer to a block.
  struct Loss {
    Leak Event;
    Scope Ends;
    /// The branches that the path had taken at the allocation.
    const symbolic::Path *Born;
  };

  explicit Losses(Terms &Make) : Make(Make) {}

  /// \p Status is not zero if CUDA has failed.
  void noteStatus(const Term &Status) { Statuses.insert(Status.Value); }
  /// Counts a path that leaves a block of code, before its losses are added.
  void noteDeparture(Scope From);
  void noteReturn(const Frame *Of) { Finished.insert(Of); }
  /// Some path frees the block, or hands it on.
  void noteSettled(Id<Object> Block) { Settled.insert(Block); }
  /// On some path the block outlives the scope.
  void noteSurvival(Id<Object> Block, Scope Of) {
    Survivors.insert({Block, Of});
  }
  /// What was seen of the block shows nothing.
  void withdraw(Id<Object> Block) { Withdrawn.insert(Block); }

  void addAtExit(const Loss &Found, const State &S);
  void addOverwritten(const Loss &Found, const State &S);
  /// Adds the leaks of the entry point, and starts afresh.
  void conclude(std::vector<Leak> &Leaks);

private:
  struct Candidate : Loss {
    size_t Departure;
    /// The allocation is sure to have run, and no call has failed since.
    bool IsSure;
  };
  enum class Trouble : uint8_t { None, Possible, Certain };

  Trouble troubleOf(const Loss &Found, const State &S) const;
  void concludeBlock(Id<Object> Block, llvm::ArrayRef<Candidate> All,
                     std::vector<Leak> &Leaks) const;

  Terms &Make;
  llvm::MapVector<Id<Object>, llvm::SmallVector<Candidate, 0>> Candidates;
  /// How many paths took each departure.
  std::vector<unsigned> Departures;
  Scope LastDeparture;
  llvm::DenseSet<const Polynomial *> Statuses;
  llvm::DenseSet<const Frame *> Finished;
  llvm::DenseSet<Id<Object>> Settled, Withdrawn;
  llvm::DenseSet<std::pair<Id<Object>, Scope>> Survivors;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_LOSSES_H
