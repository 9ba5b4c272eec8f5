//===- LibraryInputs.cpp - The buffers that a library works on ------------===//

#include "models/LibraryInputs.h"
#include "models/LibraryCalls.h"

namespace cudalint::models {

using api::Role;
using api::Trait;

/// The numbers that \p Event takes by address, such as alpha and beta.
static llvm::SmallVector<std::optional<int64_t>, 2>
scalarsOf(engine::Machine &E, const Call &Event, State &S) {
  llvm::SmallVector<std::optional<int64_t>, 2> Numbers;
  for (const Operand &Each : Event.Operands)
    if (Each.Bound->Is == Role::Scalar &&
        argumentOf(E.M, Event, Each).IsReadOnly)
      Numbers.push_back(
          E.Store.load(S, Each, E.M.pointee(Each.Bound->OfType)).constant());
  return Numbers;
}

bool LibraryInputs::hasEmptyDimension(const Call &Event, const State &S) const {
  const ir::Instruction &I = *Event.Where.At;
  return llvm::any_of(llvm::enumerate(M[I.Site].Arguments),
                      [&](const auto &Given) {
                        return E.operand(S, I, Given.index()).constant() == 0 &&
                               llvm::is_contained<llvm::StringRef>(
                                   {"int", "int64_t", "size_t"},
                                   M[Given.value().OfType].Spelling);
                      });
}

/// The end of a range is the argument after its start.
bool LibraryInputs::hasEmptyRange(const Call &Event, const State &S) const {
  return llvm::any_of(Event.Operands, [&](const Operand &Start) {
    const unsigned Next = Start.Bound->Position + 1;
    const Value End = Next < M[Event.Where.At->Site].Arguments.size()
                          ? E.operand(S, *Event.Where.At, Next)
                          : Value();
    return Start.isPointer() && End.isPointer() && End.Target == Start.Target &&
           End.Number->Value == Start.Number->Value;
  });
}

/// Its function need not look at the element that it replaces.
static bool mayFillItsRange(const Call &Event) {
  const Operand *In = Event.find(Role::DeviceReads),
                *Out = Event.find(Role::DeviceWrites);
  return Event.Api->Name.starts_with("thrust::for_each") ||
         (Event.Api->Name == "thrust::transform" && In && Out &&
          In->Target == Out->Target);
}

std::optional<Value> LibraryInputs::applyCall(const Call &Own,
                                              const Call &Event, State &S) {
  if (!Own.row().has(Trait::Describes) || hasEmptyDimension(Own, S))
    return std::nullopt;
  if (const Value Made = Store.loadPointer(S, E.operand(S, *Own.Where.At, 0));
      Made.isPointer())
    Descriptors[Made.Target] = &Event;
  return std::nullopt;
}

/// A call that does no work may give a descriptor other buffers.
void LibraryInputs::onCall(const Call &Event, Paths &P) {
  if (Descriptors.empty() || Event.row().Does == api::Effect::RunOnDevice ||
      Event.row().has(Trait::SparesBuffers))
    return;
  for (const State &S : P)
    for (const ir::Register Each : Event.Where.At->Operands)
      if (const Value &Given = E.result(S, Each); Given.isPointer())
        Descriptors.erase(Given.Target);
}

void LibraryInputs::addDescribed(const Call &Event, const State &S,
                                 bool AreReadOnly, Operands &Into) const {
  const ir::Instruction &I = *Event.Where.At;
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments))
    if (const Value &Descriptor = E.operand(S, I, Position);
        Descriptor.isPointer() && Given.IsReadOnly == AreReadOnly)
      if (const Call *Creation = Descriptors.lookup(Descriptor.Target))
        for (const Operand &Each : Creation->Operands)
          if (Each.isPointer())
            Into.push_back(&Each);
}

LibraryInputs::Operands LibraryInputs::inputsOf(const Call &Event, State &S) {
  const llvm::StringRef Name = Event.Api->Name;
  const auto Factors = scalarsOf(E, Event, S);
  // With a beta of 0, `geam` leaves one of its two inputs out, and `csr2csc`
  // may move only the indices.
  if (Name.contains("geam") || Name.contains_insensitive("csr2csc") ||
      mayFillItsRange(Event) || (!Factors.empty() && Factors.front() == 0) ||
      (Event.row().has(Trait::Iterators) ? hasEmptyRange(Event, S)
                                         : hasEmptyDimension(Event, S)))
    return {};
  const bool Adds = Factors.size() == 2 && Factors.back().value_or(0) != 0;
  Operands Inputs;
  for (const Operand &Each : Event.Operands)
    if (Each.isPointer() && (Each.Bound->Is == Role::DeviceReads
                                 ? argumentOf(M, Event, Each).IsReadOnly ||
                                       !Name.starts_with("cublas")
                                 : Each.Bound->Is == Role::DeviceWrites &&
                                       (Event.row().has(Trait::Updates) ||
                                        (Adds && Name.starts_with("cublas") &&
                                         Name.contains("gem")))))
      Inputs.push_back(&Each);
  if (Event.row().has(Trait::ReadsDescribed)) {
    addDescribed(Event, S, /*AreReadOnly=*/true, Inputs);
    if (Adds)
      addDescribed(Event, S, /*AreReadOnly=*/false, Inputs);
  }
  return Inputs;
}

LibraryInputs::Operands LibraryInputs::outputsOf(const Call &Event,
                                                 const State &S) const {
  Operands Outputs;
  for (const Operand &Each : Event.Operands)
    if (Each.isPointer() && !argumentOf(M, Event, Each).IsReadOnly &&
        (mayFillItsRange(Event) ||
         llvm::is_contained({Role::DeviceWrites, Role::Scalar},
                            Each.Bound->Is)))
      Outputs.push_back(&Each);
  addDescribed(Event, S, /*AreReadOnly=*/false, Outputs);
  return Outputs;
}

} // namespace cudalint::models
