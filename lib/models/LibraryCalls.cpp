//===- LibraryCalls.cpp - Calls that the tables describe ------------------===//

#include "models/LibraryCalls.h"
#include "engine/Calls.h"
#include "models/Guesses.h"
#include "models/Routes.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::models {

using api::Effect;
using api::Role;
using api::Trait;

const ir::Argument &argumentOf(const ir::Module &M, const Call &Event,
                               const Operand &Given) {
  return M[Event.Where.At->Site].Arguments[Given.Bound->Position];
}

Value heldBy(engine::Machine &E, const Call &Own, const Operand &Given,
             State &S) {
  if (argumentOf(E.M, Own, Given).Passed == ir::Passing::Value)
    return Given;
  const Id<ir::Type> T = E.M.pointee(Given.Bound->OfType);
  return T && api::wrapsPointer(E.M[T]) ? E.Store.loadPointer(S, Given)
                                        : E.Store.load(S, Given, T);
}

Value LibraryCalls::valueFor(const ir::Instruction &I,
                             const api::Binding &Bound, State &S) {
  const ir::Argument &Given = M[I.Site].Arguments[Bound.Position];
  Value V = E.operand(S, I, Bound.Position);
  if (Bound.Selected != 0) {
    const std::optional<int64_t> Tag =
        Store
            .loadInteger(S, Store.advance(V, int64_t(Bound.SelectorOffset)),
                         sizeof(int32_t))
            .constant();
    if (!Tag || uint64_t(*Tag) >= 32)
      return {};
    if ((Bound.Selected >> *Tag & 1) == 0)
      return api::isBuffer(Bound.Is) ? Value::integer(Make.literal(0))
                                     : Value();
  }
  if (Bound.Member) {
    V = Store.advance(V, int64_t(Bound.Offset));
    V.Pointee = Bound.OfType;
    return api::isOut(Bound.Is) ? V : Store.load(S, V, Bound.OfType);
  }
  if (api::isBuffer(Bound.Is) && Given.Passed == ir::Passing::Copy)
    return api::wrapsPointer(M[M[Given.OfType].Element])
               ? Store.loadPointer(S, V)
               : Value();
  if (const Id<ir::Type> Pointee = M.pointee(Bound.OfType);
      Pointee && (!api::isOut(Bound.Is) || M.pointee(Pointee) || !V.Pointee))
    V.Pointee = Pointee;
  return V;
}

llvm::SmallVector<Role, 2> LibraryCalls::intactResults(const State &S,
                                                       Id<Object> Buffer) {
  const Placement &Where = Places[Buffer];
  llvm::SmallVector<Role, 2> Intact;
  if (!Where.Origin || Where.Origin->Allocated != Buffer)
    return Intact;
  for (const Operand &Place : Where.Origin->Operands) {
    const Role Is = Place.Bound->Is;
    const Contents *C = api::isOut(Is) && Place.isPointer()
                            ? Store.find(S, Place.Target)
                            : nullptr;
    if (!C)
      continue;
    const Value Now = Store.peek(*C, Place.Number->Value, Memory::PointerSize)
                          .value_or(Value());
    if (Is == Role::Out
            ? Now.isPointer() && Now.Target == Buffer &&
                  Now.Number->constant() == 0
            : Now.isInteger() && Now.Number->Value == Where.Pitch->Value)
      Intact.push_back(Is);
  }
  return Intact;
}

Operand LibraryCalls::bind(const ir::Instruction &I, const api::Function &Row,
                           const api::Binding &Bound, State &S) {
  const ir::Argument &Given = M[I.Site].Arguments[Bound.Position];
  const Value V = valueFor(I, Bound, S);
  Operand Result{Buffers.snapshot(S, V), Given.Written, &Bound};
  if (api::isNumber(Bound.Is) && V.isInteger())
    Result.Ceiling = S.Known.ceiling(*V.Number->Value, Make);
  if (api::isBuffer(Bound.Is) && V.isPointer())
    Result.Intact = intactResults(S, V.Target);

  if (const Contents *C = Bound.Is == Role::Out && V.isPointer()
                              ? Store.find(S, V.Target)
                              : nullptr)
    Result.HoldsShortNumber =
        llvm::any_of(C->Cells, [&](const engine::Cell &Each) {
          return Each.Offset == V.Number->Value &&
                 Each.Size < Memory::PointerSize && Each.Held.isInteger();
        });
  const bool LetsGo = Bound.Is == Role::Self && (Row.Does == Effect::Release ||
                                                 Row.Does == Effect::Destroy);
  const bool IsVariable = Bound.Is == Role::Symbol || Bound.Is == Role::Deleter
                              ? Given.Passed == ir::Passing::Reference
                              : api::isBuffer(Bound.Is) && V.Origin;
  const Id<ir::Type> Pointee =
      Bound.Is == Role::Symbol ? M.pointee(Given.OfType) : V.Pointee;
  if (LetsGo || (IsVariable && M.is(Pointee, ir::Type::Kind::Pointer)))
    Result.Held = Buffers.snapshot(S, Store.loadPointer(S, V));
  return Result;
}

void LibraryCalls::join(Operand &Agreed, const Operand &Other) const {
  static_cast<Snapshot &>(Agreed) = Buffers.join(Agreed, Other);
  Agreed.Held = Buffers.join(Agreed.Held, Other.Held);
  if (Other.Ceiling && (!Agreed.Ceiling || Other.Ceiling < Agreed.Ceiling))
    Agreed.Ceiling = Other.Ceiling;
  llvm::erase_if(Agreed.Intact, [&](Role Is) {
    return !llvm::is_contained(Other.Intact, Is);
  });
}

/// A handle may be an `int`.
static uint64_t resultSize(const ir::Module &M, const api::Function &Row,
                           const Operand &Out) {
  return Row.Does == Effect::CreateHandle
             ? M.sizeOf(M.pointee(Out.Bound->OfType))
             : Memory::PointerSize;
}

/// Does what an unknown function could, but for what the row rules out.
void LibraryCalls::runOpaquely(const Call &Own, State &S) {
  const bool SparesBuffers =
      Own.row().has(Trait::SparesBuffers) || Own.isQuery();
  llvm::SmallVector<std::pair<Id<Object>, llvm::IntrusiveRefCntPtr<Contents>>,
                    2>
      Spared;
  // Only the rows that say so change a handle's setting.
  for (const Operand &Each : Own.Operands)
    if (Each.isPointer() && (Each.Bound->Is == Role::Handle ||
                             (SparesBuffers && api::isBuffer(Each.Bound->Is))))
      if (auto C = S.Objects.lookup(Each.Target))
        Spared.emplace_back(Each.Target, std::move(C));
  forgetWhatCalleeReaches(E, *Own.Where.At, S);
  for (auto &[Target, C] : Spared)
    S.Objects[Target] = std::move(C);
}

/// Runs the call on one path, and returns its result.
Value LibraryCalls::apply(const Call &Own, const Call &Event, State &S) {
  const ir::Instruction &I = *Own.Where.At;
  const api::Function &Row = Own.row();
  if (Row.has(Trait::Opaque))
    runOpaquely(Own, S);
  for (const Operand &Each : Own.Operands)
    if (Each.Bound->Is == Role::HostWrites ||
        (Each.Bound->Is == Role::Scalar &&
         !argumentOf(M, Own, Each).IsReadOnly))
      Store.forget(S, Each);

  std::optional<Value> Result;
  for (CudaModel *Each : W.Models)
    if (const std::optional<Value> Given = Each->applyCall(Own, Event, S))
      Result = Given;
  if (const Operand *Out = Own.find(Role::Out))
    Store.store(S, *Out, resultSize(M, Row, *Out),
                std::exchange(Result, std::nullopt).value_or(Value()));
  if (Row.has(Trait::ReturnsInterior)) {
    Result = *llvm::find_if(Own.Operands, [](const Operand &Each) {
      return api::isBuffer(Each.Bound->Is);
    });
    if (Result->isPointer())
      Result->Number = E.termOf({});
  }
  if (Row.has(Trait::Cuda))
    Result = Value::integer(Make.literal(0));
  if (!Result)
    return unknownResult(E, I, S);
  if (M[I.Site].HasResultSlot && Row.Does != Effect::Construct &&
      Row.Does != Effect::TensorOptions)
    Store.store(S, E.operand(S, I, M[I.Site].Arguments.size()),
                Memory::PointerSize, *Result);
  return *Result;
}

/// Records the call once more for each path that has other memory than the
/// rest.
void LibraryCalls::recordDissent(llvm::ArrayRef<Call> OnEachPath,
                                 const Paths &P) {
  const auto Differs = [&](const Call &Own) {
    return !llvm::equal(Own.Operands, OnEachPath.front().Operands,
                        [&](const Operand &A, const Operand &B) {
                          return Places.spaceOf(A) == Places.spaceOf(B) &&
                                 !A.Freed == !B.Freed;
                        });
  };
  if (llvm::none_of(OnEachPath, Differs) || isGuessing(P) ||
      isInKernel(OnEachPath.front().Where))
    return;
  for (const auto &[S, Own] : llvm::zip_equal(P, OnEachPath))
    if (Route Via = routeOf(S, P))
      W.Seen.CallsOnOnePath.emplace_back(Own).Via = std::move(Via);
}

/// The path on which the call fails, if the program looks at its status.
std::optional<State> LibraryCalls::fail(const Call &Own, const State &S) {
  constexpr unsigned MaxFailuresEach = 2;
  const ir::Instruction &I = *Own.Where.At;
  const api::Function &Row = Own.row();
  const bool MayFail = llvm::is_contained(
      {Effect::Allocate, Effect::Register, Effect::Copy, Effect::WaitForDevice},
      Row.Does);
  if (!MayFail || !Row.has(Trait::Cuda) || !M[I.Site].IsResultUsed ||
      S.Failure || isInKernel(Own.Where) || ++Failures[&I] > MaxFailuresEach)
    return std::nullopt;
  State Failed = S;
  Failed.Failure = Own.Where;
  Failed.TakenAtFailure = S.Taken;
  if (const Operand *Out = Own.find(Role::Out))
    Store.store(Failed, *Out, Memory::PointerSize,
                Value::integer(Make.literal(0)));
  const Term *Status = Make.symbol();
  Failed.Known.assume(*Status, /*Holds=*/true, Make);
  Failed.Registers.push_back(Value::integer(Status));
  return Failed;
}

bool LibraryCalls::execute(const ir::Instruction &I, Paths &P) {
  const api::BoundFunction *Api = W.Library.find(I.Site);
  if (!Api || Api->Row->Does == Effect::Invoke)
    return false;
  llvm::SmallVector<Call, 1> OnEachPath;
  for (State &S : P) {
    Call &Own = OnEachPath.emplace_back(Call{E.site(I), Api});
    Own.Time = Store.now();
    Own.Operands.reserve(Api->Bindings.size());
    for (const api::Binding &Bound : Api->Bindings)
      Own.Operands.push_back(bind(I, *Api->Row, Bound, S));
  }
  recordDissent(OnEachPath, P);
  std::optional<State> Failed = fail(OnEachPath.front(), P.front());
  const bool FollowsFailure = bool(P.front().Failure);
  Call &Event = (FollowsFailure ? W.Seen.CallsOnOnePath : W.Seen.Calls)
                    .emplace_back(OnEachPath.front());
  if (FollowsFailure)
    Event.Via = routeOf(P.front(), P);
  Event.IsGuessed = isGuessing(P) || (FollowsFailure && !Event.Via);
  for (const Call &Other : llvm::drop_begin(OnEachPath))
    for (auto [Agreed, Own] : llvm::zip_equal(Event.Operands, Other.Operands))
      join(Agreed, Own);
  W.Models.tell(&CudaModel::describeCall, Event, P);
  W.Models.tell(&CudaModel::onCall, Event, P);
  for (auto [S, Own] : llvm::zip_equal(P, OnEachPath)) {
    const Value Result = apply(Own, Event, S);
    S.Registers.push_back(Result);
  }
  if (Failed)
    P.push_back(std::move(*Failed));
  return true;
}

} // namespace cudalint::models
