//===- Blame.cpp - Whose mistake it is ------------------------------------===//

#include "checks/Blame.h"
#include "units/Sizeofs.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace llvm;
using api::Role;
using Kind = ir::Type::Kind;

Handover handoverOf(const Analysis &A, const Access &Event) {
  if (!Event.During)
    return {Event.Where, Event.Written, true};
  const Launch &Started = *Event.During;
  const Site Where = Started.Where;
  SmallVector<Id<ir::Syntax>, 1> Matching;
  for (const auto &[Given, Pointer] :
       zip(drop_begin(A.M[Where.At->Site].Arguments, ir::FirstKernelArgument),
           Started.Arguments))
    if (Given.Written && Pointer.Is == Event.Pointer.Is &&
        A.M.is(Given.OfType, ir::Type::Kind::Pointer) &&
        (Pointer.isPointer() ? Pointer.Target == Event.Pointer.Target
                             : Pointer.constant() == Event.Pointer.constant()))
      Matching.push_back(Given.Written);
  // Several missing pointers cannot be told apart.
  const bool IsDirect =
      Event.Pointer.isPointer() ? !Matching.empty() : Matching.size() == 1;
  return {Where, IsDirect ? Matching.front() : Where.At->Written, IsDirect};
}

bool isInBrokenCode(Site Where) {
  return Where &&
         (Where.In->Function->HasErrors || isInBrokenCode(Where.In->Caller));
}

bool isKind(const ir::Module &M, const Term &Number) {
  const Term *Inner = &Number;
  while (Inner->Is == Term::Kind::Named && Inner->Left->Is == Term::Kind::Named)
    Inner = Inner->Left;
  return Inner->Is == Term::Kind::Named &&
         M[Inner->Name].Is == ir::Variable::Kind::Constant &&
         !M[Inner->Name].Where &&
         StringRef(M[Inner->Name].Name).starts_with("cudaMemcpy");
}

bool hasWrongItemSize(const Analysis &A, const Call &Event) {
  const Term *Given =
      Event.row().isTransfer() ? Event.number(Role::ItemBytes) : nullptr;
  if (!Given || Given->unnamed().Is != Term::Kind::SizeOf)
    return false;
  const Id<ir::Type> Element = elementOf(A, *Event.find(Role::Source));
  // A complex number may be copied as two reals, and a vector as its parts.
  return (A.M.is(Element, Kind::Floating) || A.M.is(Element, Kind::Integer)) &&
         A.M.sizeOf(Element) > 1 && !A.M.is(Given->scale(), Kind::Record) &&
         A.M.sizeOf(Element) ==
             A.M.sizeOf(elementOf(A, *Event.find(Role::Destination))) &&
         Given->constant() != int64_t(A.M.sizeOf(Element));
}

bool hasWrongSize(const Context &C, const Call &Event) {
  return any_of(std::array{Role::Bytes, Role::Width, Role::DestinationPitch,
                           Role::SourcePitch},
                [&](Role Is) {
                  const units::SizeUse *Use = C.Sizes.find(Event, Is);
                  return Use && Use->isForCuda() &&
                         (Use->isWrong() || findWrongSizeof(C.A, *Use));
                });
}

bool isAddressOfPointer(const Analysis &A, const Call &Event,
                        const Operand &Buffer) {
  const ir::Module &M = A.M;
  if (!Event.row().has(api::Trait::Cuda) || !Buffer.isPointer() ||
      Buffer.Bound->Member || !Buffer.slot() ||
      M.withoutCasts(Buffer.Written).Is != ir::Syntax::Shape::AddressOf ||
      !M.is(M[Buffer.slot()].OfType, Kind::Pointer) ||
      !M.is(Buffer.Pointee, Kind::Pointer) ||
      A.spaceOf(Buffer) != api::Space::Pageable)
    return false;
  // Copying a pointer itself is fine, and so is copying several members at
  // once.
  const Term *Bytes = Event.number(Role::Bytes);
  const Operand *Other = Event.find(opposite(Buffer.Bound->Is));
  const Id<ir::Type> Theirs = Other ? elementOf(A, *Other) : Id<ir::Type>();
  if (claimsDevice(Event, Buffer.Bound->Is) == true)
    return A.spaceOf(Buffer.Held) != api::Space::Pageable &&
           !(M.is(Theirs, Kind::Pointer) &&
             A.spaceOf(*Other) == api::Space::Device && Bytes &&
             Bytes->constant() == int64_t(M.sizeOf(Theirs)));
  return Bytes && Bytes->scale() &&
         Bytes->constant() != int64_t(M.sizeOf(Buffer.Pointee)) &&
         !M.is(Theirs, Kind::Pointer) &&
         M.sizeOf(Bytes->scale()) == M.sizeOf(M.pointee(Buffer.Pointee)) &&
         !M.is(Bytes->scale(), Kind::Pointer);
}

bool isMeantToCover(const models::Replay &Run) {
  const unsigned Axis = Run.Found.Uncovered->Axis;
  const auto &Formulas = Run.Shape->Formulas;
  // Past a grid that is rounded up, one index is the guard's own slip.
  if (Run.Found.Uncovered->IsOneIndex && Formulas[Axis].RoundsUp &&
      !Formulas[Axis].CeilsInteger)
    return false;
  return (Formulas[Axis].Divides && !Formulas[Axis].HandlesRest) ||
         (Axis != 0 && Run.Launch.Grid[Axis] == 1 &&
          Run.Launch.Block[Axis] == 1 && Formulas[0].Divides);
}

} // namespace cudalint::checks
