//===- Ownership.h - Who holds a pointer to each block ----------*- C++ -*-===//
//
// Each CUDA allocation knows the places that were given its address. It is lost
// when the last of them dies or is overwritten. If one of them turns out to
// hold something else, the engine has lost track of a copy, and the block is
// taken to be someone else's.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_OWNERSHIP_H
#define CUDALINT_MODELS_OWNERSHIP_H

#include "models/Borrowers.h"
#include "models/Launches.h"
#include "models/Losses.h"
#include "models/MixedBuffers.h"
#include "models/OwnedMembers.h"

namespace cudalint::models {

class Ownership final : public CudaModel {
public:
  Ownership(World &W, const Spaces &Places, const Launches &Kernels);

  /// Adds the leaks that only all the entry points together show.
  void conclude() const { Members.conclude(W.Seen.Leaks); }

private:
  struct Home;
  struct Holding;

  void before(const ir::Instruction &I, Paths &P) override;
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  void onCall(const Call &Event, Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  void onJump(State &S, uint32_t From, uint32_t To) override;
  void onReturn(State &S) override;
  void onSummary(Id<Object> Summary, Id<Object> A, Id<Object> B) override;
  void onEntryEnd() override;
  bool joinObjects(Facts &Into, const Facts &From) override;

  bool isFollowed(const State &S) const;
  bool isTracked(const Value &Pointer) const;
  const Holding *holdingOf(const State &S, Id<Object> Block) const;
  Holding &edit(State &S, Id<Object> Block);
  bool isPlainLocal(Id<Object> Target) const;
  bool stillHolds(const State &S, const Home &Place, Id<Object> Block);

  void settle(State &S, Id<Object> Block, const Call *FreedBy = nullptr);
  void handOn(State &S, const Value &Pointer);
  void handOnContents(State &S, const Value &Pointer);
  void lend(const State &S, const Value &Pointer);
  void addHome(State &S, const Value &Address, Id<ir::Variable> Name,
               const Value &Pointer);
  std::optional<Home>
  removeHomes(State &S, Id<Object> Block,
              llvm::function_ref<bool(const Home &)> IsGone);
  void vacate(State &S, const Value &Address, uint64_t Size,
              const ir::Instruction *Blamed = nullptr, Id<Object> Kept = {});
  void write(State &S, const ir::Instruction &I, const Value &Address,
             const Value &Stored);
  void copy(State &S, const Value &To, const Value &From, uint64_t Size);
  bool passThroughWrapper(State &S, const Call &Event);
  void addView(State &S, const Value &Place, const Value &Pointer);
  void handOnTables(const State &S, const ir::Instruction &Call);
  void dropViews(State &S, const Call &Event);
  Value viewedBy(State &S, const Call &Event);
  void release(State &S, const Value &Pointer, const Call &By);
  void endLives(State &S, llvm::ArrayRef<Id<Object>> Dying, Scope Ends,
                Id<ir::Syntax> Exit);
  void endProgram(State &S, const ir::Instruction &I);
  void endScope(State &S, llvm::ArrayRef<Id<ir::Variable>> Variables,
                uint32_t Header, Id<ir::Syntax> Exit);

  const Spaces &Places;
  const Launches &Kernels;
  Losses Lost;
  OwnedMembers Members;
  MixedBuffers Mixed;
  Borrowers Harmless;
  /// The blocks of this entry point, and when each was last put in a
  /// descriptor.
  llvm::MapVector<Id<Object>, uint64_t> Blocks;
  /// For an object, the blocks that it has held on some path.
  llvm::DenseMap<Id<Object>, llvm::SmallSetVector<Id<Object>, 2>> Residents;
  /// The variables among those objects.
  llvm::DenseMap<Id<ir::Variable>, Id<Object>> Holders;
  /// Objects that are also reached under another identity.
  llvm::DenseSet<Id<Object>> Summarized;
  /// When a descriptor or a handle was last destroyed.
  uint64_t LastDestruction = 0;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_OWNERSHIP_H
