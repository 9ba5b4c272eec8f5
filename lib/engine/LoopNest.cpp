//===- LoopNest.cpp - The order in which blocks are run -------------------===//

#include "engine/LoopNest.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::engine {

static constexpr uint32_t NoBlock = UINT32_MAX;

using Edges = std::vector<llvm::SmallVector<uint32_t, 2>>;

/// By block, where a branch or an exception may lead.
static Edges edgesOf(const ir::Function &F) {
  Edges All;
  for (const ir::Block &B : F.Blocks) {
    All.push_back(B.Successors);
    for (const ir::Instruction &I : B.Instructions)
      if (I.Handler != 0 && !llvm::is_contained(All.back(), I.Handler))
        All.back().push_back(I.Handler);
  }
  return All;
}

static void classify(const ir::Module &M, const ir::Block &B,
                     LoopNest::Region &Loop) {
  for (const ir::Instruction &I : B.Instructions) {
    const bool Writes =
        llvm::is_contained({ir::Opcode::Store, ir::Opcode::Copy}, I.Op);
    const ir::Instruction *Place =
        Writes ? &B.Instructions[I.Operands[0]] : nullptr;
    while (Place && Place->Op == ir::Opcode::Field)
      Place = &B.Instructions[Place->Operands[0]];
    Loop.IsScalar &=
        !I.Site &&
        (!Place || (Place->Subject && !M[Place->Subject].isMemberOrGlobal()));
    if (I.Op != ir::Opcode::Store)
      continue;
    const ir::Instruction &Stored = B.Instructions[I.Operands[1]];
    Loop.Doubles |=
        Stored.Op == ir::Opcode::Binary &&
        llvm::is_contained({ir::Operator::Multiply, ir::Operator::ShiftLeft},
                           Stored.Operation) &&
        B.Instructions[Stored.Operands[1]].Op == ir::Opcode::Literal &&
        M.is(I.OfType, ir::Type::Kind::Integer);
  }
}

static std::vector<uint32_t> reversePostOrder(const ir::Function &F,
                                              const Edges &Successors) {
  std::vector<uint32_t> Order;
  std::vector<bool> IsSeen(F.Blocks.size());
  std::vector<std::pair<uint32_t, size_t>> Stack;
  const auto Visit = [&](uint32_t Block) {
    if (!IsSeen[Block])
      Stack.emplace_back(Block, Successors[Block].size());
    IsSeen[Block] = true;
  };
  for (Visit(F.EntryBlock); !Stack.empty();) {
    auto &[Block, Remaining] = Stack.back();
    if (Remaining != 0) {
      Visit(Successors[Block][--Remaining]);
    } else {
      Order.push_back(Block);
      Stack.pop_back();
    }
  }
  std::reverse(Order.begin(), Order.end());
  return Order;
}

bool LoopNest::isInLoop(uint32_t Block, uint32_t Header) const {
  return Loops[Header] &&
         llvm::any_of(Loops[Header]->Blocks, [&](uint32_t Own) {
           return Own == Block || (Own != Header && isInLoop(Block, Own));
         });
}

LoopNest::LoopNest(const ir::Module &M, const ir::Function &F)
    : Loops(F.Blocks.size()), Rank(F.Blocks.size(), NoBlock) {
  const Edges Successors = edgesOf(F);
  const std::vector<uint32_t> Order = reversePostOrder(F, Successors);
  std::vector<llvm::SmallVector<uint32_t, 2>> Predecessors(F.Blocks.size());
  for (const auto &[Place, Block] : llvm::enumerate(Order)) {
    Rank[Block] = Place;
    for (const uint32_t Next : Successors[Block])
      Predecessors[Next].push_back(Block);
  }

  // Inner loops come first, and each claims the blocks that reach its back
  // edges.
  std::vector<uint32_t> Enclosing(F.Blocks.size(), NoBlock);
  for (const uint32_t Header : llvm::reverse(Order)) {
    llvm::SmallVector<uint32_t> Open;
    llvm::copy_if(Predecessors[Header], std::back_inserter(Open),
                  [&](uint32_t From) { return isBackEdge(From, Header); });
    if (!Open.empty())
      Loops[Header] = std::make_unique<Region>(Region{{Header}, {}});
    while (!Open.empty()) {
      uint32_t Block = Open.pop_back_val();
      while (Enclosing[Block] != NoBlock)
        Block = Enclosing[Block];
      if (Rank[Block] <= Rank[Header])
        continue;
      Enclosing[Block] = Header;
      llvm::append_range(Open, Predecessors[Block]);
    }
  }

  for (const uint32_t Block : Order) {
    Region &Outer =
        Enclosing[Block] == NoBlock ? Body : *Loops[Enclosing[Block]];
    Outer.Blocks.push_back(Block);
    Outer.IsScalar &= !loopAt(Block);
    classify(M, F.Blocks[Block], Loops[Block] ? *Loops[Block] : Outer);
    for (const ir::Instruction &I : F.Blocks[Block].Instructions) {
      const bool IsTemporary =
          I.Op == ir::Opcode::Address &&
          M[I.Subject].Is == ir::Variable::Kind::Temporary &&
          I.Subject != F.Result && !llvm::is_contained(F.Parameters, I.Subject);
      if (I.Op != ir::Opcode::Declare && !IsTemporary)
        continue;
      Body.Locals.push_back(I.Subject);
      for (uint32_t Header = loopAt(Block) ? Block : Enclosing[Block];
           Header != NoBlock; Header = Enclosing[Header])
        Loops[Header]->Locals.push_back(I.Subject);
    }
  }
}

} // namespace cudalint::engine
