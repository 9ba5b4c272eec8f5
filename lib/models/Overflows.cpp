//===- Overflows.cpp - Sizes that wrap on their way to memory -------------===//

#include "models/Overflows.h"
#include "models/Guesses.h"
#include "symbolic/Witness.h"

namespace cudalint::models {

using ir::Operator;

/// The outermost part of \p T that multiplies unknown sizes in 32 bits, or cuts
/// their product to that. With \p IsSize, cutting any unknown counts.
static const Term *findNarrowProduct(const Term &T, bool IsSize,
                                     bool IsCut = false, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 40;
  if (T.constant() || Depth == MaxDepth)
    return nullptr;
  if (const Term *Exact = T.Exact;
      Exact && Exact->Is == Term::Kind::Conversion && Exact->Of.Bits == 32 &&
      !Exact->Was.IsFloating && !Exact->Of.IsFloating) {
    const Term *Inner = findNarrowProduct(*Exact->Left, IsSize,
                                          IsCut || Exact->Written, Depth + 1);
    const bool CutsSize =
        Inner ? !Inner->Of.isNarrow() : IsSize && Exact->Was.Bits == 64;
    return CutsSize && Exact->Written ? Exact : Inner;
  }
  if (T.Is == Term::Kind::Operation && !ir::keepsMagnitude(T.Op))
    return nullptr;
  const bool Multiplies = (T.is(Operator::Multiply) && !T.Left->constant() &&
                           !T.Right->constant()) ||
                          (T.is(Operator::ShiftLeft) && !T.Right->constant());
  if (Multiplies && T.Written && (T.Of.Bits == 32 || IsCut))
    return &T;
  for (const Term *Operand :
       {T.Left, T.is(Operator::Divide) ? nullptr : T.Right})
    if (const Term *Found =
            Operand ? findNarrowProduct(*Operand, IsSize, IsCut, Depth + 1)
                    : nullptr)
      return Found;
  return nullptr;
}

void Overflows::examine(Site Where, const Term &Size, const State &S) {
  symbolic::Witness Default(/*UsesDefaults=*/true);
  const Term *Cause = isInKernel(Where) || (Size.IsOpaque && !Size.HasWrapped)
                          ? nullptr
                          : Default.evaluate(Size).Overflow;
  const bool HasWitness = Cause && Default.allows(S.Taken);
  if (!HasWitness)
    Cause = AssumesLargeBuffers
                ? findNarrowProduct(Size, Where.At->Op == ir::Opcode::Call)
                : nullptr;
  if (!Cause || S.Failure ||
      (!HasWitness && !Recorded.insert(Cause->Written).second))
    return;
  Overflow &Found = Seen.Overflows.emplace_back(
      Overflow{Where, Cause->Written, Cause->Of, std::nullopt,
               Cause->Is == Term::Kind::Conversion});
  const auto ValueOf = [&](const Term *T) {
    return T ? Default.evaluate(*T).Value.value_or(0) : 0;
  };
  if (HasWitness)
    Found.Numbers = {ValueOf(Cause->Left), ValueOf(Cause->Right),
                     ValueOf(Cause)};
}

void Overflows::after(const ir::Instruction &I, State &S, Value &Result) {
  const Term *Index = E.operand(S, I, 1).term();
  if (I.Written && Index && (Index->HasWrapped || AssumesLargeBuffers) &&
      Places.spaceOf(Result) != api::Space::Shared &&
      !(Result.isPointer() && Store.variableOf(Result.Target)))
    examine(E.site(I), *Index, S);
}

void Overflows::onCall(const Call &Event, Paths &P) {
  if (Event.IsGuessed ||
      !llvm::is_contained({api::Effect::Allocate, api::Effect::Resize,
                           api::Effect::Copy, api::Effect::Set},
                          Event.row().Does))
    return;
  for (const Operand &Each : Event.Operands)
    if (Each.Number &&
        (api::isNumber(Each.Bound->Is) || api::isBuffer(Each.Bound->Is)))
      examine(Event.Where, *Each.Number, P.front());
}

/// A multiple of a sizeof is a size, whoever takes it.
void Overflows::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  if (isInKernel(E.site(I)))
    return;
  for (const ir::Register Each : I.Operands)
    if (const Term *Given = E.result(P.front(), Each).term();
        Given && Given->scale())
      examine(E.site(I), *Given, P.front());
}

void Overflows::onLaunch(const Launch &Event, Paths &P) {
  for (const Snapshot &Each : Event.Arguments)
    if (Each.isPointer() && !Event.IsGuessed)
      examine(Event.Where, *Each.Number, P.front());
}

} // namespace cudalint::models
