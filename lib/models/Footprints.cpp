//===- Footprints.cpp - Bytes that an operation surely touches ------------===//

#include "models/Footprints.h"
#include "symbolic/Witness.h"

namespace cudalint::models {

using api::Role;
using ir::Operator;

/// Whether the first byte of \p Inner lies within \p Outer.
static bool startsIn(const Footprint &Inner, const Footprint &Outer,
                     Terms &Make) {
  const Polynomial *Gap =
      Make.apply(Operator::Subtract, Inner.First, Outer.First);
  if (Gap->asConstant() == 0)
    return true;
  if (!Outer.Size || !Gap->isPositive())
    return false;
  return Make.apply(Operator::Subtract, Outer.Size, Gap)->isPositive();
}

bool conflict(const Footprint &A, const Footprint &B, Terms &Make) {
  return A.Target == B.Target && (A.Writes || B.Writes) &&
         !(A.IsAtomic && B.IsAtomic) &&
         (!A.First || !B.First || startsIn(A, B, Make) || startsIn(B, A, Make));
}

llvm::SmallVector<Footprint, 2> footprintsOf(const Call &Event, Spaces &Places,
                                             Terms &Make) {
  if (Event.Allocated)
    return {{Event.Allocated, Event.find(Role::Out)->Written, true}};
  const Term *Size =
      Event.number(Event.find(Role::Bytes) ? Role::Bytes : Role::Width);
  llvm::SmallVector<Footprint, 2> Found;
  if (Size && Size->constant() == 0)
    return Found;
  for (const Operand &Each : Event.Operands) {
    const Role Is = Each.Bound->Is;
    if (!Each.isPointer() || Each.MayBeNull || Each.Freed || Each.Bound->Member)
      continue;
    Footprint New{Each.Target,        Each.Written,
                  Is != Role::Source, false,
                  Each.Number->Value, Size ? Size->Value : nullptr};
    if (Is == Role::Pointer) {
      New.First = nullptr;
    } else if (Is == Role::Symbol) {
      const Term *Offset = Event.number(Role::Offset);
      if (!Offset || !Each.slot() || !Places.isCudaMemory(Each))
        continue;
      New.Target = Places.deviceCopyOf(Each.slot());
      New.Writes = Event.find(Role::Source) != nullptr;
      New.First = Make.apply(Operator::Add, New.First, Offset->Value);
    } else if ((Is != Role::Source && Is != Role::Destination) ||
               (!Places.isCudaMemory(Each) &&
                (Places.spaceOf(Each) != api::Space::Unknown ||
                 claimsDevice(Event, Is) != true))) {
      // The call is done with pageable memory when it returns.
      continue;
    }
    Found.push_back(New);
  }
  return Found;
}

/// Whether the branch keeps an index below a size, which the first index meets.
static bool isUpperBound(const symbolic::Path &Step, Terms &Make) {
  const Term *Test = &Step.Condition->unnamed();
  while (Test->is(Operator::NotEqual) && Test->Right->constant() == 0)
    Test = &Test->Left->unnamed();
  if (!Test->is(Operator::Less) && !Test->is(Operator::LessOrEqual))
    return false;
  const Term &Index = *(Step.Holds ? Test->Left : Test->Right);
  const Term &Size = *(Step.Holds ? Test->Right : Test->Left);
  return (Index.Varies || Step.IsLoopTest) && !Size.Varies &&
         !Size.constant() && inFirstThread(Index, Make);
}

bool KernelFootprints::isTakenByFirstThread(const State &S) const {
  const symbolic::Path *Start = S.Taken;
  for (const State &Host : Kernels.hostPaths())
    Start = commonStart(Start, Host.Taken);
  return llvm::all_of(
      branchesSince(Start, S.Taken), [&](const symbolic::Path *Step) {
        if (llvm::any_of(Kernels.hostPaths(), [&](const State &Host) {
              return commonStart(Host.Taken, Step) == Step;
            }))
          return true;
        const Term *Test = inFirstThread(*Step->Condition, Make);
        return Test && Test->constant()
                   ? (*Test->constant() != 0) == Step->Holds
                   : isUpperBound(*Step, Make);
      });
}

void KernelFootprints::add(const Access &Event, const Paths &P) {
  constexpr size_t MaxFootprints = 32;
  const Snapshot &Pointer = Event.Pointer;
  if (Kernels.isKernelsOwn(Pointer.Target) ||
      Pointer.Target == Event.During->Shared)
    return;
  Signals |=
      Event.Where.At->IsVolatile ||
      (Event.Through && (Event.Through->Api->Name.starts_with("atomicCAS") ||
                         Event.Through->Api->Name.starts_with("atomicExch")));
  const auto IsAlike = [&](const Footprint &Each) {
    return Each.Target == Pointer.Target && Each.Writes == Event.Writes;
  };
  if (Pointer.Freed || Found.size() >= MaxFootprints ||
      llvm::count_if(Found, IsAlike) >= 2)
    return;
  if (const Term *Offset = inFirstThread(*Pointer.Number, Make);
      Offset && isTakenByFirstThread(P.front()))
    Found.push_back({Pointer.Target,
                     {},
                     Event.Writes,
                     Event.Through && Event.Writes,
                     Offset->Value});
}

llvm::SmallVector<Footprint, 2> KernelFootprints::take(const Launch &Event) {
  if (std::exchange(Signals, false))
    Found.clear();
  for (Footprint &Each : Found)
    Each.Written = Event.writtenFor(M, Each.Target);
  return std::exchange(Found, {});
}

} // namespace cudalint::models
