//===- Evidence.cpp - How the program uses its numbers --------------------===//

#include "units/Evidence.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::units {

using ir::Operator;

/// No list of evidence about one thing grows longer than this.
static constexpr size_t MaxItems = 32;

Reason Evidence::reason(Reason::Kind Is, Id<ir::Syntax> Written,
                        Id<ir::Type> Element) const {
  if (!Written)
    return {Is, {}, {}, Element};
  return {Is, M[Written].Where, M[Written].Text, Element};
}

/// Whether \p A convinces a reader better than \p B does.
static bool isPlainer(Reason::Kind A, Reason::Kind B) {
  using Kind = Reason::Kind;
  static constexpr std::array PlainestFirst = {Kind::Scaled,   Kind::Indexes,
                                               Kind::Launches, Kind::IsLength,
                                               Kind::Measures, Kind::IsBare};
  return llvm::find(PlainestFirst, A) < llvm::find(PlainestFirst, B);
}

template <typename MapT, typename KeyT>
static void keepBest(MapT &Reasons, const KeyT &Key, const Reason &Why) {
  Reason &Known = Reasons.try_emplace(Key, Why).first->second;
  if (Why.Where && (!Known.Where || isPlainer(Why.Is, Known.Is)))
    Known = Why;
}

void Evidence::noteCount(const Term &Count, const Reason &Why) {
  if (Count.scale() || Count.Form->asConstant())
    return;
  Make.keep(Count.Form);
  keepBest(Counts, Count.Form, Why);
  if (Count.Is == Term::Kind::Named)
    keepBest(CountVariables, std::pair(Count.Name, Count.Form), Why);
  // What is divided or masked to get a count may well be in bytes.
  if (Count.Is == Term::Kind::Operation &&
      !llvm::is_contained({Operator::Add, Operator::Subtract,
                           Operator::Multiply, Operator::Minimum,
                           Operator::Maximum},
                          Count.Op))
    return;
  for (const Term *Part : {Count.Left, Count.Right})
    if (Part)
      noteCount(*Part, Why);
}

void Evidence::noteProduct(const Term &Left, const Term &Right,
                           Id<ir::Syntax> Written) {
  const Term &Size = Left.scale() ? Left : Right;
  if (M.sizeOf(Size.scale()) > 1)
    noteCount(&Size == &Left ? Right : Left,
              reason(Reason::Kind::Scaled, Written, Size.scale()));
}

void Evidence::noteDivisor(const Term &Dividend, int64_t Divisor) {
  Make.keep(Dividend.Form);
  if (llvm::SmallVectorImpl<int64_t> &Known = Divisors[Dividend.Form];
      !llvm::is_contained(Known, Divisor) && Known.size() < MaxItems)
    Known.push_back(Divisor);
}

void Evidence::noteQuotient(const Term &Dividend, const Term &Divisor) {
  const std::optional<int64_t> By =
      Divisor.scale() ? AnySize : Divisor.constant();
  if (!By || Dividend.Form->asConstant())
    return;
  noteDivisor(Dividend, *By);
  // Rounding up adds to the number before it is divided.
  if (const Term &Sum = Dividend.unnamed();
      Sum.is(Operator::Add) || Sum.is(Operator::Subtract))
    noteQuotient(*Sum.Left, Divisor);
}

void Evidence::noteAssignment(Id<ir::Variable> Slot, const Term &Assigned) {
  llvm::SmallVectorImpl<const Term *> &Known = Assignments[Slot];
  if (Known.size() < MaxItems && llvm::none_of(Known, [&](const Term *Each) {
        return Each->Form == Assigned.Form;
      })) {
    Make.keep(&Assigned);
    Known.push_back(&Assigned);
  }
}

void Evidence::noteReach(Id<Object> Buffer, const Reach &Covered) {
  llvm::SmallVectorImpl<Reach> &Known = Buffers[Buffer].Reaches;
  if (llvm::any_of(Known, [&](const Reach &Each) {
        return Each.Bytes == Covered.Bytes && Each.IsRow == Covered.IsRow &&
               Each.Why.Is == Covered.Why.Is;
      }))
    return;
  if (Known.size() == MaxItems)
    Known.erase(Known.begin() + MaxItems / 2);
  Make.keep(Covered.Bytes);
  Known.push_back(Covered);
}

void Evidence::noteView(Id<Object> Buffer, Id<ir::Type> T) {
  T = M.innermostElement(T);
  if (M.sizeOf(T) <= 1)
    return;
  llvm::SmallVectorImpl<Id<ir::Type>> &Known = Buffers[Buffer].Views;
  if (llvm::none_of(Known, [&](Id<ir::Type> Each) {
        return M.sizeOf(Each) == M.sizeOf(T);
      }))
    Known.push_back(T);
}

void Evidence::noteIndex(const ir::Instruction &Step, const Term &Index) {
  const Dimension Own = Index.PitchOf   ? Dimension::Pitch
                        : Index.scale() ? Dimension::Size
                                        : Dimension::Plain;
  if (auto &Known = Indices[&Step]; !llvm::is_contained(Known, Own))
    Known.push_back(Own);
}

bool Evidence::isAlwaysIndexedBy(const ir::Instruction &Step,
                                 Dimension Wanted) const {
  return llvm::all_of(Indices.lookup(&Step),
                      [&](Dimension Each) { return Each == Wanted; });
}

const Reason *Evidence::countReason(const Polynomial *Form) const {
  const auto Found = Counts.find(Form);
  return Found == Counts.end() ? nullptr : &Found->second;
}

const Reason *Evidence::variableReason(const Term &Named) const {
  const auto Found = CountVariables.find({Named.Name, Named.Form});
  return Found == CountVariables.end() ? nullptr : &Found->second;
}

bool Evidence::isDividedBy(const Term &T, int64_t Divisor) const {
  const auto Found = Divisors.find(T.Form);
  return Found != Divisors.end() && llvm::is_contained(Found->second, Divisor);
}

llvm::ArrayRef<const Term *>
Evidence::assignments(Id<ir::Variable> Slot) const {
  const auto Found = Assignments.find(Slot);
  return Found == Assignments.end() ? llvm::ArrayRef<const Term *>()
                                    : Found->second;
}

const Evidence::Usage &Evidence::usage(Id<Object> Buffer) const {
  const auto Found = Buffers.find(Buffer);
  return Found == Buffers.end() ? Unused : Found->second;
}

} // namespace cudalint::units
