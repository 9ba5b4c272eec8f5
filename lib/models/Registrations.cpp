//===- Registrations.cpp - Host memory that is surely pinned --------------===//

#include "models/Registrations.h"
#include "models/Guesses.h"

namespace cudalint::models {

using api::Effect;
using api::Role;

namespace {
struct Registered {
  llvm::SmallVector<const Call *, 2> By;
};
} // namespace

static llvm::ArrayRef<const Call *> registrationsOf(const State &S) {
  return S.Modelled.get<Registered>().By;
}

static const Operand &memoryOf(const Call *Registration) {
  return *Registration->find(Role::Destination);
}

void Registrations::observe(const Call &Event, const Value &Pointer,
                            const Paths &P) {
  if (!Pointer.isPointer() || P.front().Failure || isGuessing(P))
    return;
  for (const Call *Each : registrationsOf(P.front()))
    if (memoryOf(Each).Target == Pointer.Target &&
        (Event.row().Does != Effect::Register ||
         memoryOf(Each).Number->Value == Pointer.Number->Value) &&
        llvm::all_of(P, [&](const State &S) {
          return llvm::is_contained(registrationsOf(S), Each);
        }))
      return W.Seen.RegistrationMisuses.push_back({&Event, Each});
}

void Registrations::onCall(const Call &Event, Paths &P) {
  const api::Function &Row = Event.row();
  if (Row.Does == Effect::Free && !isCuda(Row.Of))
    return observe(Event, *Event.find(Role::Pointer), P);
  if (Row.Does == Effect::Destroy && Row.Of == api::Family::Container)
    return observe(Event, Event.find(Role::Self)->Held, P);

  const auto IsOneObject = [&](const Value &Pointer) {
    return Pointer.isPointer() &&
           (Objects[Pointer.Target].Is == Object::Kind::Allocation ||
            Objects[Pointer.Target].Is == Object::Kind::Variable);
  };
  if (Row.Does == Effect::Register && IsOneObject(memoryOf(&Event))) {
    observe(Event, memoryOf(&Event), P);
    for (State &S : P)
      S.Modelled.edit<Registered>().By.push_back(&Event);
  } else if (Row.Does == Effect::Unregister || Row.Does == Effect::Reset) {
    const Operand *Given = Event.find(Role::Value);
    for (State &S : P)
      llvm::erase_if(S.Modelled.edit<Registered>().By, [&](const Call *Each) {
        return !Given || !IsOneObject(*Given) ||
               memoryOf(Each).Target == Given->Target;
      });
  }
}

void Registrations::onUnseenCode(const ir::Instruction &I, State &S,
                                 bool RunsOurCode) {
  if (!registrationsOf(S).empty() &&
      (RunsOurCode || !M[M[I.Site].Callee].IsLibrary))
    S.Modelled.edit<Registered>().By.clear();
}

void Registrations::joinPaths(Facts &Into, const Facts &From) {
  if (!Into.shares<Registered>(From))
    llvm::erase_if(Into.edit<Registered>().By, [&](const Call *Each) {
      return !llvm::is_contained(From.get<Registered>().By, Each);
    });
}

} // namespace cudalint::models
