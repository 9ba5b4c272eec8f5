//===- HostReads.cpp - The elements that the host surely uses -------------===//

#include "models/HostReads.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::models {

using ir::Opcode;
using symbolic::Path;
using symbolic::Witness;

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

/// Whether, before the next branch, the value decides it, is accumulated in a
/// variable, is returned by the entry point or is printed.
static bool isUsedAtOnce(const ir::Module &M, const Frame &In,
                         const ir::Instruction &Load) {
  const ir::Block &B =
      *llvm::find_if(In.Function->Blocks, [&](const ir::Block &Each) {
        return &Load >= Each.Instructions.data() &&
               &Load < Each.Instructions.data() + Each.Instructions.size();
      });
  const ir::Register First = &Load - B.Instructions.data();
  llvm::BitVector Derived(B.Instructions.size());
  Derived.set(First);
  llvm::SmallDenseSet<Id<ir::Variable>> Holders;
  for (const auto &[Own, I] :
       llvm::drop_begin(llvm::enumerate(B.Instructions), First + 1)) {
    Derived[Own] = Holders.contains(variableAt(B, Own)) ||
                   llvm::any_of(I.Operands, [&](ir::Register Each) {
                     return Derived[Each];
                   });
    if (I.Op == Opcode::Call && Derived[Own] && M[I.Site].Callee) {
      const ir::Function &Callee = M[M[I.Site].Callee];
      if (Callee.IsLibrary &&
          (llvm::StringRef(Callee.Name).ends_with("printf") ||
           llvm::StringRef(Callee.Name).ends_with("operator<<")))
        return true;
    }
    const Id<ir::Variable> Target = I.Op == Opcode::Store
                                        ? variableAt(B, I.Operands[0])
                                        : Id<ir::Variable>();
    if (!Target)
      continue;
    if (!Derived[I.Operands[1]])
      Holders.erase(Target);
    else if (Target == In.Function->Result
                 ? !In.Caller
                 : Holders.insert(Target).second &&
                       readsVariable(B, I.Operands[1], Target))
      return true;
  }
  return B.Successors.size() == 2 && Derived[B.Condition];
}

/// Whether every run that got to \p Start goes on to \p Taken, unless a loop
/// has no rounds.
static bool surelyFollows(const Path *Start, const Path *Taken) {
  Witness Default(/*UsesDefaults=*/true);
  for (Start = commonStart(Start, Taken); Taken != Start; Taken = Taken->Parent)
    if (!Taken->Condition ||
        !(Taken->IsLoopTest || Default.evaluate(*Taken->Condition).Value))
      return false;
  return true;
}

/// The first rounds have met the tests of data already, but not those of the
/// counter.
std::optional<device::Stripe>
HostReads::laterRounds(const Sweep &Known, const Term &Offset, int64_t Size,
                       const State &S, const Path *Since) {
  if (!Known.IsSure || Known.Step < Size || !Offset.Varies ||
      Offset.Value->withoutConstant().monomials().size() != 1 ||
      Offset.Value->stride() != uint64_t(Known.Step) ||
      llvm::any_of(
          branchesSince(commonStart(Since, S.Taken), S.Taken),
          [](const Path *Step) { return Step->Condition->Varies; }))
    return std::nullopt;
  Witness Default(/*UsesDefaults=*/true);
  const int64_t High = intervalOf(Offset, S.Known, Default, Make).High;
  if (High == symbolic::Interval::Far || High < Known.Last)
    return std::nullopt;
  return device::Stripe{Known.Last, High + Size, Known.Step, Size};
}

std::optional<device::Stripe>
HostReads::bytesUsedBy(const ir::Instruction &Load, const Value &Address,
                       const State &S, const Path *Since) {
  const auto Size = int64_t(M.sizeOf(Load.OfType));
  if (Load.Op != Opcode::Load || Load.IsVolatile || Size == 0 ||
      !isUsedAtOnce(M, *E.Current, Load))
    return std::nullopt;
  LastRead = Store.now();
  const std::tuple Key(E.Current, &Load, Address.Target);
  const std::optional<int64_t> Offset =
      Witness(/*UsesDefaults=*/true).evaluate(*Address.Number).Value;
  if (!Offset || !llvm::isUInt<48>(*Offset))
    return Sweeps.contains(Key)
               ? laterRounds(Sweeps.at(Key), *Address.Number, Size, S, Since)
               : std::nullopt;
  Sweep &Known =
      Sweeps.try_emplace(Key, Sweep{surelyFollows(Since, S.Taken), *Offset})
          .first->second;
  if (*Offset != Known.Last)
    Known.Step = *Offset - std::exchange(Known.Last, *Offset);
  if (!Known.IsSure)
    return std::nullopt;
  return device::Stripe{*Offset, *Offset + Size, Size, Size};
}

} // namespace cudalint::models
