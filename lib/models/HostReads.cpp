//===- HostReads.cpp - The elements that the host surely uses -------------===//

#include "models/HostReads.h"
#include "models/LoadUses.h"
#include "llvm/ADT/Sequence.h"

namespace cudalint::models {

using ir::Opcode;
using symbolic::Path;
using symbolic::Witness;

/// Whether only the test at its head ends the innermost loop around \p Block.
static bool runsToItsBound(const ir::Function &F, const engine::LoopNest &Nest,
                           uint32_t Block) {
  for (const uint32_t Header : llvm::seq<uint32_t>(F.Blocks.size())) {
    const engine::LoopNest::Region *Loop = Nest.loopAt(Header);
    if (!Loop || !llvm::is_contained(Loop->Blocks, Block) ||
        (Header != Block && Nest.loopAt(Block)))
      continue;
    return Header != Block &&
           llvm::none_of(llvm::enumerate(F.Blocks), [&](const auto &Each) {
             return Each.index() != Header &&
                    Nest.isInLoop(Each.index(), Header) &&
                    llvm::any_of(Each.value().Successors, [&](uint32_t Next) {
                      return !Nest.isInLoop(Next, Header);
                    });
           });
  }
  return false;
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
  if (!Offset || !llvm::isUInt<48>(*Offset)) {
    const ir::Function &F = *E.Current->Function;
    return Sweeps.contains(Key) &&
                   runsToItsBound(F, E.nestOf(F), blockOf(F, Load))
               ? laterRounds(Sweeps.at(Key), *Address.Number, Size, S, Since)
               : std::nullopt;
  }
  const bool Follows = surelyFollows(Since, S.Taken);
  Sweep &Known = Sweeps.try_emplace(Key, Sweep{Follows, *Offset}).first->second;
  // A loop that data may end is taken to have two rounds.
  const bool IsEarly = Known.Step == 0;
  if (*Offset != Known.Last)
    Known.Step = *Offset - std::exchange(Known.Last, *Offset);
  if (!Known.IsSure || !(Follows || IsEarly))
    return std::nullopt;
  return device::Stripe{*Offset, *Offset + Size, Size, Size};
}

} // namespace cudalint::models
