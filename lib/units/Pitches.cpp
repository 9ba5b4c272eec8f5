//===- Pitches.cpp - What is known of pitched memory ----------------------===//

#include "units/Pitches.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::units {

using namespace models;
using api::Role;
using ir::Operator;

const Term *inexactQuotient(const Term &T) {
  if (!T.PitchOf || !T.Left)
    return nullptr;
  if (T.is(Operator::Divide) && T.Left->unnamed().Is == Term::Kind::Symbol)
    return T.Right->constant() > 0 && PitchAlignment % *T.Right->constant() != 0
               ? &T
               : nullptr;
  const Term *Found = inexactQuotient(*T.Left);
  return Found || !T.Right ? Found : inexactQuotient(*T.Right);
}

Pitches::Pitches(const Analysis &A) : A(A) {
  for (const Step &Each : A.Seen.Steps)
    if (hasBytePitch(*Each.Index) ||
        (Each.Index->PitchOf && !inexactQuotient(*Each.Index)))
      UsedAsPitched.insert(Each.Pointer.Target);
  for (const Call &Event : A.Seen.Calls)
    for (const auto &[Buffer, Pitch] : PitchedSides)
      if (const Term *Given = Event.number(Pitch);
          Given && Given->PitchOf && !inexactQuotient(*Given) &&
          Event.find(Buffer)->isPointer())
        UsedAsPitched.insert(Event.find(Buffer)->Target);
}

bool Pitches::isPitched(const Value &Buffer) const {
  return Buffer.isPointer() && A.placeOf(Buffer.Target).Pitch &&
         rowBytes(Buffer.Target);
}

const Term *Pitches::rowBytes(Id<Object> Pitched) const {
  return A.placeOf(Pitched).Origin->number(Role::Width);
}

bool Pitches::hasPadding(Id<Object> Pitched) const {
  const Term *Row = rowBytes(Pitched);
  return Row && !Row->PitchOf && !A.Uses.usage(Pitched).IsPitchCompared &&
         !Row->Value->dividedBy(PitchAlignment);
}

const Polynomial *Pitches::denseSize(Id<Object> Pitched) const {
  const Polynomial *Size = rowBytes(Pitched)->Value;
  for (const Role Factor : {Role::Height, Role::Depth})
    if (const Term *Count = A.placeOf(Pitched).Origin->number(Factor))
      Size = A.Make.apply(Operator::Multiply, Size, Count->Value);
  return Size == rowBytes(Pitched)->Value ? nullptr : Size;
}

bool Pitches::isReusedAsDense(Id<Object> Pitched, uint64_t Time) const {
  uint64_t LastPitched = 0;
  llvm::SmallVector<uint64_t> Fills, Reads;
  for (const models::Step &Each : A.Seen.Steps) {
    if (Each.Pointer.Target != Pitched)
      continue;
    if (Each.Pointer.Number->PitchOf)
      LastPitched = std::max(LastPitched, Each.Time);
    else
      Fills.push_back(Each.Time);
  }
  for (const Call &Each : A.Seen.Calls) {
    for (const auto &[Side, Pitch] : PitchedSides) {
      if (const models::Operand *Buffer = Each.find(Side);
          !Buffer || Buffer->Target != Pitched)
        continue;
      if (Each.find(Pitch))
        LastPitched = std::max(LastPitched, Each.Time);
      else
        (Side == api::Role::Source ? Reads : Fills).push_back(Each.Time);
    }
  }
  return Time > LastPitched && !Reads.empty() &&
         llvm::any_of(Fills, [&](uint64_t Filled) {
           return Filled > LastPitched && Filled <= Time &&
                  Filled < Reads.back();
         });
}

bool Pitches::isDense(const Call &Event, const Snapshot &Buffer) const {
  const Term *Height = Event.number(Role::Height);
  return Buffer.Extent && !Buffer.Extent->PitchOf && Height &&
         Height->constant() != 1 &&
         Buffer.Extent->Value == A.Make.apply(Operator::Multiply,
                                              Event.number(Role::Width)->Value,
                                              Height->Value);
}

bool Pitches::hasBytePitch(const Term &T) const {
  return T.PitchOf &&
         llvm::any_of(
             T.Value->monomials(), [&](const symbolic::Monomial &Each) {
               return llvm::is_contained(
                   Each.Atoms,
                   A.placeOf(T.PitchOf).Pitch->Value->monomials()[0].Atoms[0]);
             });
}

} // namespace cudalint::units
