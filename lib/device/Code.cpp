//===- Code.cpp - What is known of device code without running it ---------===//

#include "device/Code.h"
#include "engine/LoopNest.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::device {

using ir::Opcode;

Flow::Flow(Code &Owner, const ir::Function &F)
    : Owner(Owner), F(F), After(F.Blocks.size(), NoBlock), Innermost(After),
      Outer(After), Branches(After.size()), Loops(After.size()) {
  const engine::LoopNest Nest(Owner.M, F);
  for (const uint32_t Header : llvm::seq<uint32_t>(After.size()))
    if (const engine::LoopNest::Region *Own = Nest.loopAt(Header))
      for (const uint32_t Block : Own->Blocks)
        (Block != Header && Nest.loopAt(Block) ? Outer : Innermost)[Block] =
            Header;
  findPostDominators();
}

/// Cooper, Harvey and Kennedy's algorithm, on the blocks that can return.
void Flow::findPostDominators() {
  std::vector<llvm::SmallVector<uint32_t, 2>> Predecessors(After.size());
  for (const auto &[Block, B] : llvm::enumerate(F.Blocks))
    for (const uint32_t Next : B.Successors)
      Predecessors[Next].push_back(Block);
  std::vector<uint32_t> PostOrder, Rank(After.size(), NoBlock);
  llvm::SmallVector<uint32_t> Stack = {F.ExitBlock};
  for (Rank[F.ExitBlock] = 0; !Stack.empty();) {
    if (auto &Left = Predecessors[Stack.back()]; Left.empty()) {
      Rank[Stack.back()] = PostOrder.size();
      PostOrder.push_back(Stack.pop_back_val());
    } else if (const uint32_t Next = Left.pop_back_val();
               Rank[Next] == NoBlock) {
      Rank[Next] = 0;
      Stack.push_back(Next);
    }
  }
  const auto Meet = [&](uint32_t A, uint32_t B) {
    while (A != B) {
      uint32_t &Further = Rank[A] < Rank[B] ? A : B;
      Further = After[Further];
    }
    return A;
  };
  for (bool HasChanged = true; std::exchange(HasChanged, false);) {
    for (const uint32_t Block : llvm::drop_begin(llvm::reverse(PostOrder))) {
      uint32_t Common = NoBlock;
      for (const uint32_t Next : F.Blocks[Block].Successors)
        if (returnsFrom(Next))
          Common = Common == NoBlock ? Next : Meet(Common, Next);
      HasChanged |= std::exchange(After[Block], Common) != Common;
    }
  }
}

bool Flow::isInLoop(uint32_t Block, uint32_t Header) const {
  uint32_t Own = Innermost[Block];
  while (Own != NoBlock && Own != Header)
    Own = Outer[Own];
  return Own == Header;
}

/// The local variable that the address in \p Address lies in, if it is plain to
/// see.
static Id<ir::Variable> localAt(const ir::Module &M, const ir::Block &B,
                                ir::Register Address) {
  const ir::Instruction *I = &B.Instructions[Address];
  while (I->Op == Opcode::Field || I->Op == Opcode::Offset ||
         I->Op == Opcode::View)
    I = &B.Instructions[I->Operands[0]];
  const bool IsLocal = (I->Op == Opcode::Address || I->Op == Opcode::Declare) &&
                       M[I->Subject].isOrdinary() &&
                       !M[I->Subject].isMemberOrGlobal();
  return IsLocal ? I->Subject : Id<ir::Variable>();
}

Effects Flow::effectsBetween(uint32_t From, uint32_t To) {
  const ir::Module &M = Owner.M;
  Effects Found;
  llvm::SetVector<Id<ir::Variable>> Changed;
  llvm::SetVector<uint32_t> Blocks;
  Blocks.insert(From);
  for (size_t Next = 0; Next != Blocks.size(); ++Next) {
    if (Blocks[Next] == To || !returnsFrom(Blocks[Next]))
      continue;
    const ir::Block &B = F.Blocks[Blocks[Next]];
    Blocks.insert_range(B.Successors);
    const auto Writes = [&](ir::Register Address) {
      if (const Id<ir::Variable> Local = localAt(M, B, Address))
        Changed.insert(Local);
      else
        Found.WritesMemory = true;
    };
    for (const ir::Instruction &I : B.Instructions) {
      if (llvm::is_contained(
              {Opcode::Store, Opcode::Copy, Opcode::Zero, Opcode::Forget},
              I.Op))
        Writes(I.Operands[0]);
      if (!I.Site && I.Op != Opcode::Assembly)
        continue;
      const Intrinsic Is = Owner.intrinsicAt(I);
      const Effects Inner = Is == Intrinsic::None
                                ? Owner.effectsOf(M[M[I.Site].Callee])
                                : Effects();
      Found.HasBarrier |= Is == Intrinsic::Barrier || Inner.HasBarrier;
      Found.MayHaveBarrier |= Is == Intrinsic::Barrier ||
                              Is == Intrinsic::PossibleBarrier ||
                              Is == Intrinsic::OwnOrder || Inner.MayHaveBarrier;
      Found.WritesMemory |=
          Inner.WritesMemory || Is == Intrinsic::PossibleBarrier || !I.Site;
      if (I.Site)
        for (const auto &[Given, Operand] :
             llvm::zip(M[I.Site].Arguments, I.Operands))
          if (M.is(Given.OfType, ir::Type::Kind::Pointer) && !Given.IsReadOnly)
            Writes(Operand);
    }
  }
  Found.Changed.assign(Changed.begin(), Changed.end());
  return Found;
}

const Flow::Branch &Flow::branchAt(uint32_t Block) {
  if (Branches[Block])
    return *Branches[Block];
  const auto &Arms = F.Blocks[Block].Successors;
  Branch Found{After[Block],
               {effectsBetween(Arms[0], After[Block]),
                effectsBetween(Arms[1], After[Block])}};
  if (const uint32_t Header = Innermost[Block];
      Header != NoBlock &&
      isInLoop(Arms[0], Header) != isInLoop(Arms[1], Header))
    Found.Stays = isInLoop(Arms[0], Header) ? 0 : 1;
  return *(Branches[Block] = std::make_unique<Branch>(std::move(Found)));
}

const Flow::Loop &Flow::loopAt(uint32_t Header) {
  if (Loops[Header])
    return *Loops[Header];
  uint32_t Exit = After[Header];
  while (Exit != NoBlock && isInLoop(Exit, Header))
    Exit = After[Exit];
  return *(Loops[Header] = std::make_unique<Loop>(
               Loop{Exit, effectsBetween(Header, Exit)}));
}

Flow &Code::flowOf(const ir::Function &F) {
  std::unique_ptr<Flow> &Known = Flows[&F];
  if (!Known)
    Known = std::make_unique<Flow>(*this, F);
  return *Known;
}

Intrinsic Code::intrinsicAt(const ir::Instruction &I) {
  const auto [Known, IsNew] = Intrinsics.try_emplace(&I);
  if (IsNew)
    Known->second = intrinsicOf(M, I);
  return Known->second;
}

const Effects &Code::effectsOf(const ir::Function &F) {
  const auto [Known, IsNew] = Summaries.try_emplace(&F);
  if (!IsNew)
    return *Known->second;
  // A recursive call finds this empty summary.
  Effects &Found = *(Known->second = std::make_unique<Effects>());
  Found = flowOf(F).effectsBetween(F.EntryBlock, F.ExitBlock);
  Found.Changed.clear();
  return Found;
}

} // namespace cudalint::device
