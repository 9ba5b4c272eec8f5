//===- Code.h - What is known of device code without running it -*- C++ -*-===//
//
// A thread that cannot decide a branch, or cuts a loop short, has to know where
// the arms meet again, and what the code that it skips could have done.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DEVICE_CODE_H
#define CUDALINT_DEVICE_CODE_H

#include "api/Catalog.h"
#include "device/Intrinsics.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace cudalint::device {

/// What some blocks may do, with the functions that they call.
struct Effects {
  /// The function's own variables that may change.
  llvm::SmallVector<Id<ir::Variable>, 0> Changed;
  bool WritesMemory = false;
  bool HasBarrier = false;
  bool MayHaveBarrier = false;
};

class Code;

class Flow {
public:
  static constexpr uint32_t NoBlock = UINT32_MAX;

  struct Branch {
    /// Where the arms meet.
    uint32_t Join;
    std::array<Effects, 2> Arms;
    /// The arm that stays in the innermost loop, if the other leaves it.
    std::optional<unsigned> Stays;
  };
  struct Loop {
    /// Where all the ways out of it meet.
    uint32_t Exit;
    Effects Body;
  };

  Flow(Code &Owner, const ir::Function &F);

  /// Whether the function can return from \p Block.
  bool returnsFrom(uint32_t Block) const {
    return Block == F.ExitBlock || After[Block] != NoBlock;
  }
  bool isHeader(uint32_t Block) const { return Innermost[Block] == Block; }
  bool isInLoop(uint32_t Block, uint32_t Header) const;
  const Branch &branchAt(uint32_t Block);
  const Loop &loopAt(uint32_t Header);
  Effects effectsBetween(uint32_t From, uint32_t To);

private:
  void findPostDominators();

  Code &Owner;
  const ir::Function &F;
  /// By block, the nearest one that every way from there to the exit passes.
  std::vector<uint32_t> After;
  /// By block, the header of its innermost loop, and for a header that of the
  /// next.
  std::vector<uint32_t> Innermost, Outer;
  std::vector<std::unique_ptr<Branch>> Branches;
  std::vector<std::unique_ptr<Loop>> Loops;
};

/// Serves all the replays of a program.
class Code {
public:
  Code(const ir::Module &M, api::Catalog &Library) : M(M), Library(Library) {}

  Flow &flowOf(const ir::Function &F);
  Intrinsic intrinsicAt(const ir::Instruction &I);
  const Effects &effectsOf(const ir::Function &F);

  const ir::Module &M;
  api::Catalog &Library;

private:
  llvm::DenseMap<const ir::Function *, std::unique_ptr<Flow>> Flows;
  llvm::DenseMap<const ir::Function *, std::unique_ptr<Effects>> Summaries;
  llvm::DenseMap<const ir::Instruction *, Intrinsic> Intrinsics;
};

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_CODE_H
