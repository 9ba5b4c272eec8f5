//===- LoadUses.cpp - What the host does with a loaded value --------------===//

#include "models/LoadUses.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::models {

using ir::Opcode;
using ir::Operator;

uint32_t blockOf(const ir::Function &F, const ir::Instruction &I) {
  return llvm::find_if(F.Blocks,
                       [&](const ir::Block &Each) {
                         const llvm::ArrayRef All = Each.Instructions;
                         return !std::less()(&I, All.begin()) &&
                                std::less()(&I, All.end());
                       }) -
         F.Blocks.begin();
}

/// The variable that is all of the place in the register, if one is.
static Id<ir::Variable> variableAt(const ir::Block &B, ir::Register Address) {
  const ir::Instruction &I = B.Instructions[Address];
  return I.Op == Opcode::Address || I.Op == Opcode::Declare
             ? I.Subject
             : Id<ir::Variable>();
}

/// Whether \p Result is computed from the variable.
static bool readsVariable(const ir::Block &B, ir::Register Result,
                          Id<ir::Variable> Wanted) {
  llvm::BitVector IsNeeded(Result + 1);
  IsNeeded.set(Result);
  for (int Next = Result; Next != -1; Next = IsNeeded.find_prev(Next)) {
    if (variableAt(B, Next) == Wanted)
      return true;
    for (const ir::Register Each : B.Instructions[Next].Operands)
      IsNeeded.set(Each);
  }
  return false;
}

static bool prints(const ir::Module &M, const ir::Instruction &I) {
  const Id<ir::Function> Callee =
      I.Op == Opcode::Call ? M[I.Site].Callee : Id<ir::Function>();
  const llvm::StringRef Name =
      Callee && M[Callee].IsLibrary ? llvm::StringRef(M[Callee].Name) : "";
  return Name.ends_with("printf") || Name.ends_with("puts") ||
         Name.ends_with("operator<<");
}

/// Whether the arm prints or notes something, rather than picks a value.
static bool givesVerdict(const ir::Module &M, const ir::Function &F,
                         const ir::Block &Arm) {
  return llvm::any_of(Arm.Instructions, [&](const ir::Instruction &I) {
    const Id<ir::Variable> Target = I.Op == Opcode::Store
                                        ? variableAt(Arm, I.Operands[0])
                                        : Id<ir::Variable>();
    return prints(M, I) ||
           (Target && (Target == F.Result ||
                       M[Target].Is != ir::Variable::Kind::Temporary));
  });
}

/// Whether the other operand may decide the result alone.
static bool mayMask(const ir::Module &M, const ir::Instruction &I) {
  return I.Op == Opcode::Binary && M.is(I.OfType, ir::Type::Kind::Integer) &&
         llvm::is_contained({Operator::And, Operator::Or, Operator::Multiply},
                            I.Operation);
}

bool isUsedAtOnce(const ir::Module &M, const engine::Frame &In,
                  const ir::Instruction &Load) {
  const ir::Function &F = *In.Function;
  const ir::Block &B = F.Blocks[blockOf(F, Load)];
  const ir::Register First = &Load - B.Instructions.data();
  llvm::BitVector Derived(B.Instructions.size());
  Derived.set(First);
  llvm::SmallDenseSet<Id<ir::Variable>> Holders;
  bool IsSummed = false;
  for (const auto &[Own, I] :
       llvm::drop_begin(llvm::enumerate(B.Instructions), First + 1)) {
    Derived[Own] =
        Holders.contains(variableAt(B, Own)) ||
        (!mayMask(M, I) && llvm::any_of(I.Operands, [&](ir::Register Each) {
          return Derived[Each];
        }));
    if (Derived[Own] && prints(M, I))
      return true;
    if (I.Op != Opcode::Store)
      continue;
    const Id<ir::Variable> Target = variableAt(B, I.Operands[0]);
    if (!Derived[I.Operands[1]])
      Holders.erase(Target);
    else if (!Target)
      // Of running sums, only the early ones may be wanted.
      IsSummed = false;
    else if (Target == F.Result)
      return !In.Caller;
    else if (Holders.insert(Target).second)
      IsSummed |= readsVariable(B, I.Operands[1], Target);
  }
  return IsSummed || (B.Successors.size() == 2 && Derived[B.Condition] &&
                      givesVerdict(M, F, F.Blocks[B.Successors[0]]));
}

bool isDropped(const ir::Module &M, const engine::Frame &In,
               const ir::Instruction &Load) {
  if (Load.Op != Opcode::Load || !In.Caller || !In.Function->Result ||
      In.Caller.At->Op != Opcode::Call || M[In.Caller.At->Site].IsResultUsed)
    return false;
  const ir::Block &B = In.Function->Blocks[blockOf(*In.Function, Load)];
  return llvm::any_of(B.Instructions, [&](const ir::Instruction &I) {
    return I.Op == Opcode::Store && &B.Instructions[I.Operands[1]] == &Load &&
           variableAt(B, I.Operands[0]) == In.Function->Result;
  });
}

} // namespace cudalint::models
