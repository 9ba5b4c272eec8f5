//===- Thread.h - Runs a kernel's IR for one thread -------------*- C++ -*-===//
//
// Where a branch cannot be decided, the thread takes one arm if its whole block
// would take the same, and otherwise runs both in turn. Either way, what it
// does there is less than certain, and so is every variable that the arms may
// change.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DEVICE_THREAD_H
#define CUDALINT_DEVICE_THREAD_H

#include "device/Code.h"
#include "device/Locals.h"
#include "device/Trace.h"

namespace cudalint::device {

struct ThreadLimits {
  uint64_t Steps;
  /// For each run of a loop, and for one that has a barrier.
  unsigned Rounds;
  unsigned BarrierRounds;
};

class Interpreter {
public:
  Interpreter(Code &Known, Setup &Launch);

  Trace run(const ThreadId &Which, const ThreadLimits &Granted);

private:
  /// What the open assumptions may have a bearing on.
  struct OpenGuards {
    /// The time of the latest.
    uint64_t Since = 0;
    /// A value with one of these may be kept in range by them.
    Trait Bounds = Trait::ByBlock | Trait::Tested;
    bool BoundsAnything = false;
    /// See Touch::IsPicked.
    bool PicksThreads = false;
  };
  /// An arm that was assumed to be taken, and that has not met the other yet.
  struct Assumption {
    uint32_t Block;
    const Flow::Branch *Of;
    Locals::Mark Start;
    Certainty Before;
    OpenGuards Outer;
    unsigned Rounds = 0;
  };
  struct RunningLoop {
    uint32_t Header;
    Locals::Mark Start;
    unsigned Rounds;
    uint32_t OuterRound;
  };
  struct Activation {
    const ir::Function &F;
    Flow &Graph;
    /// The branches whose arms are being run in turn.
    llvm::SmallVector<uint32_t> Doubts = {};
    llvm::SmallVector<RunningLoop, 4> Loops = {};
    /// Where the threads that have parted in this function all meet again.
    uint32_t Reunion = Flow::NoBlock;
  };

  // ThreadFlow.cpp. Each `run` returns false if the thread has stopped.
  bool runFunction(const ir::Function &F);
  bool runUntil(Activation &A, uint32_t Block, uint32_t Stop);
  uint32_t countRound(Activation &A, uint32_t Block);
  uint32_t branch(Activation &A, uint32_t Block, const Value &Condition,
                  llvm::SmallVectorImpl<Assumption> &Open);
  bool assume(const Flow::Branch &Arms, uint32_t Block, const Value &Condition,
              llvm::SmallVectorImpl<Assumption> &Open);
  void close(const Assumption &Made);
  uint32_t runBothArms(Activation &A, uint32_t Block, const Value &Condition);
  void forgetChanges(Locals::Mark Start, const Effects &Static);
  void skip(const Effects &Skipped);

  // Thread.cpp
  bool runBlock(const ir::Block &B);
  const Value &operand(const ir::Instruction &I, unsigned Position) const {
    return Registers[Base + I.Operands[Position]];
  }
  Value evaluate(const ir::Instruction &I);
  Value geometry(const ir::Instruction &I);
  Value addressOf(Id<ir::Variable> V);
  void noteMasking(const ir::Instruction &Binary);
  Value combine(Value Result, const Value &Left, const Value &Right);

  // ThreadMemory.cpp
  bool isPrivate(const Value &Address) const {
    return Address.Target &&
           Kinds[Address.Target.index()] == Region::Kind::Private;
  }
  Value load(const ir::Instruction &I, Id<ir::Syntax> Written,
             const Value &Address, Id<ir::Type> T);
  void store(const ir::Instruction &I, Id<ir::Syntax> Written,
             const Value &Address, Id<ir::Type> T, Value Stored);
  void copy(const ir::Instruction &I);
  void escape(const ir::Instruction &I, const Value &Address);
  void lose(Value &Held);
  void use(const Value &V, bool IsResult = false);
  Touch &touch(const ir::Instruction &I, Id<ir::Syntax> Written, Touch::Kind Is,
               const Value &Address, uint64_t Size);
  bool isSurelyReached(const Value &Address) const;
  void checkAccess(const ir::Instruction &I, Id<ir::Syntax> Written,
                   const Value &Address, Id<ir::Type> T, bool Writes);
  void addMisstep(const Misstep &Found);

  // ThreadCalls.cpp
  Value call(const ir::Instruction &I);
  Value enter(const ir::Instruction &I);
  std::optional<Value> calculate(const ir::Instruction &I);
  Value callOther(const ir::Instruction &I);
  Value atomic(const ir::Instruction &I);
  void checkMask(const ir::Instruction &I);
  void passBarrier(const ir::Instruction *At);

  Code &Known;
  const ir::Module &M;
  Setup &Launch;
  llvm::DenseMap<Id<ir::Variable>, Id<Region>> Variables;
  /// By region, for speed.
  std::vector<Region::Kind> Kinds;

  ThreadLimits Limits = {};
  Trace Out;
  Locals Own;
  std::vector<Value> Registers;
  size_t Base = 0;
  llvm::SmallVector<const ir::Instruction *> Calls;
  /// The regions that an unknown pointer may point into.
  llvm::SmallVector<Id<Region>> Lost;
  Certainty Sure = Certainty::Certain;
  OpenGuards Guards;
  uint32_t WarpEpoch = 0;
  uint32_t Round = 0;
  Id<ir::Statement> Gate;
  uint32_t Gates = 0;
  /// Whether the threads of the block are on different arms of a branch.
  bool HaveParted = false;
  bool HasStopped = false;
  bool IsAtEdge = false;
};

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_THREAD_H
