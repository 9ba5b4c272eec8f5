//===- LowerExceptions.cpp - try and catch --------------------------------===//
//
// A call or a `throw` names the block that catches for it. Since not every
// exception can be foreseen, each handler is also entered from the function's
// start, with nothing known.
//
//===----------------------------------------------------------------------===//

#include "lower/FunctionLowering.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/CFG.h"

namespace cudalint::lower {

using namespace clang;

uint32_t FunctionLowering::addBlock() {
  Target.Blocks.emplace_back();
  return Current = Target.Blocks.size() - 1;
}

void FunctionLowering::findGuarded(const Stmt *S, uint32_t Handler) {
  if (!S)
    return;
  const auto *Try = dyn_cast<CXXTryStmt>(S);
  if (Handler != 0 && !Try)
    Handlers[S] = Handler;
  for (const Stmt *Child : S->children())
    findGuarded(Child, Try && Child == Try->getTryBlock() ? Handlers.lookup(Try)
                                                          : Handler);
}

void FunctionLowering::findHandlers(const CFG &Graph) {
  for (const CFGBlock *Dispatch : Graph.try_blocks()) {
    // The exception's type is not followed, so any of the handlers may run.
    uint32_t First = 0;
    for (const CFGBlock *To : Dispatch->succs()) {
      if (!To || !isa_and_present<CXXCatchStmt>(To->getLabel()))
        continue;
      const uint32_t Others = std::exchange(First, addBlock());
      Target.Blocks[First].Successors = {To->getBlockID()};
      if (Others == 0)
        continue;
      Target.Blocks[First].Condition = emitUnknown(Context.BoolTy);
      Target.Blocks[First].Successors.push_back(Others);
    }
    Handlers[Dispatch->getTerminatorStmt()] = First;
  }
  if (!Handlers.empty())
    findGuarded(Source->getBody(), /*Handler=*/0);
}

void FunctionLowering::addHandlerEntries(const CFG &Graph) {
  SmallVector<uint32_t> Catches;
  for (const CFGBlock *B : Graph)
    if (isa_and_present<CXXCatchStmt>(B->getLabel()))
      Catches.push_back(B->getBlockID());
  if (Catches.empty())
    return;
  CurrentStatement = {};
  CurrentHandler = 0;

  // A path that knows nothing must end where it would meet the others, which
  // would otherwise lose all that they know.
  ir::LazyVector<ir::Block> &Blocks = Target.Blocks;
  llvm::SetVector<uint32_t> Ordinary;
  Ordinary.insert(Target.EntryBlock);
  for (size_t Next = 0; Next != Ordinary.size(); ++Next)
    Ordinary.insert_range(Blocks[Ordinary[Next]].Successors);
  Ordinary.insert(Target.ExitBlock);
  for (const uint32_t Block : llvm::seq<uint32_t>(Blocks.size())) {
    for (const size_t Arm : llvm::seq(Blocks[Block].Successors.size())) {
      const uint32_t To = Blocks[Block].Successors[Arm];
      if (Ordinary.contains(Block) || !Ordinary.contains(To))
        continue;
      const uint32_t Gate = addBlock();
      emit(Opcode::Resume);
      Blocks[Gate].Successors = {To};
      Blocks[Block].Successors[Arm] = Gate;
    }
  }

  for (const uint32_t Catch : Catches) {
    const uint32_t Unwinding = addBlock();
    CallBuilder Anything;
    for (const Id<ir::Variable> Parameter : Target.Parameters)
      addArgument(Anything, emitVariable(Opcode::Address, Parameter),
                  Context.VoidPtrTy, {});
    Anything.Operands.push_back(emit(Opcode::Unknown));
    emitCall(std::move(Anything), Opcode::Call, Context.VoidTy, {});
    Blocks[Unwinding].Successors = {Catch};
    const uint32_t Choice = addBlock();
    Blocks[Choice].Condition = emitUnknown(Context.BoolTy);
    Blocks[Choice].Successors = {std::exchange(Target.EntryBlock, Choice),
                                 Unwinding};
  }
}

} // namespace cudalint::lower
