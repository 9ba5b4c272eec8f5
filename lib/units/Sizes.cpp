//===- Sizes.cpp - Judges the numbers that must be bytes ------------------===//

#include "units/Sizes.h"
#include "units/Units.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::units {

using namespace models;
using api::Role;
using ir::Operator;
using Verdict = SizeUse::Verdict;

bool SizeUse::isForCuda() const {
  return !By || By->row().has(api::Trait::Cuda) ||
         By->row().has(api::Trait::Declared);
}

/// \p T with each bounded symbol at its greatest; null if \p T may shrink as
/// one of them grows.
static const Term *atMost(const Term &T, Terms &Make) {
  if (T.Limit)
    return Make.apply(Operator::Subtract, T.Limit, Make.literal(1));
  if (T.Is != Term::Kind::Operation)
    return T.Left ? atMost(*T.Left, Make) : &T;
  if (T.Op != Operator::Add && T.Op != Operator::Multiply)
    return &T;
  return Make.apply(T.Op, atMost(*T.Left, Make), atMost(*T.Right, Make));
}

std::optional<bool> exceeds(const Term &A, const Term &B, Terms &Make) {
  const auto Difference = [&](const Term &Left, const Term &Right) {
    return Make.apply(Operator::Subtract, Left.Value, Right.Value);
  };
  if (A.Value == B.Value || Difference(B, A)->isPositive() ||
      atMost(A, Make)->Value == B.Value ||
      Difference(B, *atMost(A, Make))->isPositive())
    return false;
  // A bound that is only just reached is passed by all the smaller values.
  const Term &Greatest = *atMost(B, Make);
  if (Difference(A, Greatest)->isPositive() || Greatest.Value == A.Value)
    return true;
  return std::nullopt;
}

Id<ir::Type> elementOf(const Analysis &A, const Snapshot &Pointer) {
  if (Pointer.Pointee)
    return A.M.innermostElement(Pointer.Pointee);
  if (!Pointer.isPointer())
    return {};
  if (A[Pointer.Target].Element)
    return A.M.innermostElement(A[Pointer.Target].Element);
  const Evidence::Usage &Usage = A.Uses.usage(Pointer.Target);
  if (Usage.HoldsBytes || Usage.Views.size() > 1)
    return {};
  if (!Usage.Views.empty())
    return Usage.Views.front();
  for (const Evidence::Reach &Each : Usage.Reaches)
    if (Each.Why.Is == Reason::Kind::Measures)
      return A.M.innermostElement(Each.Why.Element);
  return {};
}

namespace {

class Judge {
public:
  explicit Judge(const Analysis &A) : A(A), M(A.M) {}

  std::deque<SizeUse> run() && {
    for (const Call &Event : A.Seen.Calls)
      collect(Event);
    for (const Launch &Event : A.Seen.Launches)
      collect(Event);
    llvm::DenseMap<std::pair<const Frame *, const ir::Instruction *>,
                   const Polynomial *>
        FirstSizes;
    for (SizeUse &Use : Uses) {
      findElement(Use);
      const auto First =
          FirstSizes.try_emplace({Use.Where.In, Use.Where.At}, Use.Size->Value)
              .first;
      if (Use.Size->Varies || First->second != Use.Size->Value)
        Sweeps.insert(Use.Where.At);
    }
    for (SizeUse &Use : Uses)
      judgeByUse(Use);
    for (SizeUse &Use : Uses)
      share(Use);
    for (SizeUse &Use : Uses)
      judgeBare(Use);
    // A size that is wrong for a buffer is wrong for all that it is copied to.
    for (int Round = 0; Round != 2; ++Round)
      for (SizeUse &Use : Uses)
        share(Use);
    return std::move(Uses);
  }

private:
  void collect(const Call &Event);
  void collect(const Launch &Event);
  void findElement(SizeUse &Use);
  llvm::SmallVector<Evidence::Reach> reachesOf(const SizeUse &Use) const;
  const Polynomial *covered(const SizeUse &Use, const Polynomial *Bytes,
                            bool IsRow) const;
  Verdict measure(SizeUse &Use, const Polynomial *Count) const;
  bool wouldOverflow(const SizeUse &Use) const;
  bool scalesOneTerm(SizeUse &Use) const;
  void judgeByUse(SizeUse &Use);
  void judgeBare(SizeUse &Use);
  void share(SizeUse &Use);

  Classification classify(const Term &T, const SizeUse &Use) const {
    return units::classify(T, M.sizeOf(Use.Element), M, A.Uses);
  }
  const Polynomial *times(const Polynomial *Count, Id<ir::Type> T) const {
    return A.Make.apply(Operator::Multiply, Count,
                        A.Make.constant(int64_t(M.sizeOf(T))));
  }
  /// Whether a buffer is also accessed byte by byte, as an arena is.
  bool holdsBytes(const SizeUse &Use) const {
    return llvm::any_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
      return Each.Pointer.isPointer() &&
             A.Uses.usage(Each.Pointer.Target).HoldsBytes;
    });
  }
  bool isOpen(const SizeUse &Use) const {
    return Use.Counts == Verdict::Unknown && M.sizeOf(Use.Element) > 1 &&
           !Use.WantsElements && Use.Size->constant().value_or(1) > 0;
  }

  const Analysis &A;
  const ir::Module &M;
  std::deque<SizeUse> Uses;
  /// The sizes that are given for a buffer of bytes somewhere.
  llvm::DenseSet<const Polynomial *> SizesOfBytes;
  /// The calls whose size a loop changes, so that it is no constant even where
  /// the first iteration makes it look like one.
  llvm::DenseSet<const ir::Instruction *> Sweeps;
  /// The first verdict on each size of each buffer.
  llvm::DenseMap<std::tuple<Id<Object>, const Polynomial *, unsigned>,
                 const SizeUse *>
      Decided;
};

} // namespace

void Judge::collect(const Call &Event) {
  SizeUse Use;
  Use.Where = Event.Where;
  Use.By = &Event;
  if (Event.Allocated) {
    const Operand *Out = Event.find(Role::Out);
    Use.Buffers.push_back(
        {{Value::pointer(Event.Allocated, A.Make.literal(0))},
         Out && !Out->Bound->Member ? Out->Written : Id<ir::Syntax>(),
         true});
  }
  for (const Operand &Each : Event.Operands) {
    if (Each.Bound->Is == Role::Array)
      Use.WantsElements |=
          Event.find(Role::Width) && !Each.isNull() && !Each.isUninitialized();
    else if (api::isBuffer(Each.Bound->Is) && Each.Bound->Is != Role::Format &&
             !Each.isNull())
      Use.Buffers.push_back(
          {Each, Each.Bound->Member ? Id<ir::Syntax>() : Each.Written});
  }
  for (const Operand &Each : Event.Operands) {
    // `calloc(1, size)` is `malloc(size)`.
    const Term *Items = Event.number(Role::Count);
    Use.Is =
        Each.Bound->Is == Role::ItemBytes && Items && Items->constant() == 1
            ? Role::Bytes
            : Each.Bound->Is;
    if (Each.Bound->Is == Role::Count &&
        Event.number(Role::ItemBytes) == A.Make.literal(1))
      Use.Is = Role::Bytes;
    if (!Each.isInteger() || !Each.Written ||
        !llvm::is_contained({Role::Bytes, Role::Width, Role::DestinationPitch,
                             Role::SourcePitch},
                            Use.Is))
      continue;
    Use.Size = Each.Number;
    Use.Written = Each.Written;
    Use.IsMember = bool(Each.Bound->Member);
    Uses.push_back(Use);
  }
}

void Judge::collect(const Launch &Event) {
  SizeUse Use;
  Use.Where = Event.Where;
  Use.Size = Event.SharedBytes;
  Use.Written =
      M[Event.Where.At->Site].Arguments[ir::SharedBytesArgument].Written;
  Use.Buffers.push_back({{Value::pointer(Event.Shared, A.Make.literal(0))}});
  if (Use.Size && Use.Written)
    Uses.push_back(std::move(Use));
}

void Judge::findElement(SizeUse &Use) {
  for (const SizeUse::Buffer &Each : Use.Buffers) {
    const Id<ir::Type> Own = elementOf(A, Each.Pointer);
    if (M.sizeOf(Own) == 0)
      continue;
    Use.IsElementCertain &=
        !Use.Element || M.sizeOf(Own) == M.sizeOf(Use.Element);
    if (!Use.Element || M.sizeOf(Own) < M.sizeOf(Use.Element))
      Use.Element = Own;
  }
  if (M.sizeOf(Use.Element) == 1) {
    Use.Counts = Verdict::Bytes;
    SizesOfBytes.insert(Use.Size->Form);
  }
}

llvm::SmallVector<Evidence::Reach> Judge::reachesOf(const SizeUse &Use) const {
  llvm::SmallVector<Evidence::Reach> Reaches;
  for (const SizeUse::Buffer &Each : Use.Buffers) {
    if (!Each.Pointer.isPointer())
      continue;
    const Object &Target = A[Each.Pointer.Target];
    const Call *Origin = A.placeOf(Each.Pointer.Target).Origin;
    if (const Term *Extent = Each.Pointer.Extent; Extent && Extent->scale()) {
      Reason Why =
          A.Uses.reason(Reason::Kind::Measures,
                        Origin ? Origin->Where.At->Written : Id<ir::Syntax>(),
                        M.innermostElement(Extent->scale()));
      if (Target.Is == Object::Kind::Variable && M[Target.Name].Where)
        Why = {Why.Is, M[Target.Name].Where, M[Target.Name].Name, Why.Element,
               true};
      Reaches.push_back({Extent->Value, false, Why});
    }
    llvm::append_range(Reaches, A.Uses.usage(Each.Pointer.Target).Reaches);
  }
  for (const Role Pitch : {Role::DestinationPitch, Role::SourcePitch})
    if (const Operand *Given =
            Use.Is == Role::Width ? Use.By->find(Pitch) : nullptr;
        Given && Given->isInteger() && Given->Number->scale())
      Reaches.push_back({Given->Number->Value, true,
                         A.Uses.reason(Reason::Kind::Measures, Given->Written,
                                       Given->Number->scale())});
  return Reaches;
}

/// What the use would cover of a row, or of the whole buffer, with \p Bytes.
const Polynomial *Judge::covered(const SizeUse &Use, const Polynomial *Bytes,
                                 bool IsRow) const {
  if (Use.Is == Role::Bytes)
    return IsRow ? nullptr : Bytes;
  for (const Role Factor : {Role::Height, Role::Depth})
    if (const Term *Count = Use.By->number(Factor); Count && !IsRow)
      Bytes = A.Make.apply(Operator::Multiply, Bytes, Count->Value);
  return Bytes;
}

/// Compares \p Count with what is known of the buffers' sizes.
Verdict Judge::measure(SizeUse &Use, const Polynomial *Count) const {
  const Evidence::Reach *Best = nullptr;
  Id<ir::Type> Element;
  bool SomeFit = false;
  const llvm::SmallVector<Evidence::Reach> Reaches = reachesOf(Use);
  for (const Evidence::Reach &Each : Reaches) {
    const bool Fits = Each.Bytes == covered(Use, Count, Each.IsRow);
    // One of many indices may fall on the number by chance.
    if (Fits && Each.Why.Is == Reason::Kind::Measures &&
        Each.IsRow == (Use.Is != Role::Bytes))
      return Verdict::Bytes;
    SomeFit |= Fits;
    for (const Id<ir::Type> T : {Use.Element, Each.Why.Element}) {
      const bool IsCandidate =
          T == Use.Element || Each.Why.Is == Reason::Kind::Measures;
      if (IsCandidate && M.sizeOf(T) >= M.sizeOf(Use.Element) && !Best &&
          Each.Bytes == covered(Use, times(Count, T), Each.IsRow)) {
        Best = &Each;
        Element = T;
      }
    }
  }
  if (!Best)
    return SomeFit && (!Count->asConstant() ||
                       classify(*Use.Size, Use).Is != Unit::Count)
               ? Verdict::Bytes
               : Verdict::Unknown;
  Use.Why = Best->Why;
  Use.Element = Element;
  Use.IsElementCertain = true;
  return Verdict::Elements;
}

/// Whether so many elements would not fit a buffer that so many bytes do fit.
bool Judge::wouldOverflow(const SizeUse &Use) const {
  return Use.Is == Role::Bytes &&
         llvm::any_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
           const Term *Extent = Each.Pointer.Extent;
           if (!Extent || !Extent->scale())
             return false;
           if (!Use.Size->constant() &&
               Extent->constant() == int64_t(M.sizeOf(Use.Element)))
             return true;
           return A.Make
               .apply(Operator::Subtract, times(Use.Size->Value, Use.Element),
                      Extent->Value)
               ->isPositive();
         });
}

/// Recognizes a sum that was meant to be in parentheses before its sizeof.
bool Judge::scalesOneTerm(SizeUse &Use) const {
  const Term &Sum = Use.Size->unnamed();
  if (!Sum.is(Operator::Add) && !Sum.is(Operator::Subtract))
    return false;
  const bool IsRightScaled = bool(Sum.Right->scale());
  const Term &Product = IsRightScaled ? *Sum.Right : *Sum.Left;
  const Term &Loose = IsRightScaled ? *Sum.Left : *Sum.Right;
  if (!Product.is(Operator::Multiply))
    return false;
  // The sizeof stands at the far end: `a + b * sizeof` or `sizeof * a + b`.
  const Term &Size = IsRightScaled ? *Product.Right : *Product.Left;
  const Term &Factor = IsRightScaled ? *Product.Left : *Product.Right;
  const Classification Own = classify(Loose, Use);
  if (Size.unnamed().Is != Term::Kind::SizeOf ||
      Size.constant() != int64_t(M.sizeOf(Use.Element)) || Factor.scale() ||
      suggestsBytes(Own.Is))
    return false;
  const Term *Meant = IsRightScaled ? A.Make.apply(Sum.Op, &Loose, &Factor)
                                    : A.Make.apply(Sum.Op, &Factor, &Loose);
  if (measure(Use, Meant->Value) == Verdict::Elements)
    return true;
  const Reason *Why = A.Uses.countReason(Meant->Form);
  Use.Why = Why ? *Why : Own.Why;
  // `n * sizeof(T) + n` may be n elements and n flags.
  return Why || (IsRightScaled && Factor.Is == Term::Kind::Literal &&
                 (Own.Is == Unit::Count ||
                  (Own.HasCountName && suggestsElements(Own.Is))));
}

void Judge::judgeByUse(SizeUse &Use) {
  if (!isOpen(Use))
    return;
  const Classification Own = classify(*Use.Size, Use);
  const Term *Height =
      Use.Is == Role::Width ? Use.By->number(Role::Height) : nullptr;
  // Setting just the low byte is how a memset gives an element a small value.
  const Operand *Fill = Use.By ? Use.By->find(Role::Value) : nullptr;
  const bool SetsLowByte = Fill && !Fill->isNull() && Use.Size->constant() == 1;
  if (suggestsBytes(Own.Is) || SetsLowByte || (Height && Height->scale())) {
    Use.Counts = scalesOneTerm(Use) ? Verdict::ScalesOneTerm : Verdict::Bytes;
    return;
  }
  // An arena's inner parts have types of their own.
  if (holdsBytes(Use) &&
      llvm::any_of(Use.Buffers, [](const SizeUse::Buffer &Each) {
        return Each.Pointer.isPointer() && Each.Pointer.Number->constant() != 0;
      }))
    return;
  Use.Counts = measure(Use, Use.Size->Value);
  if (Use.Counts != Verdict::Unknown)
    return;
  if (wouldOverflow(Use)) {
    Use.Counts = Verdict::Bytes;
  } else if (Own.Is == Unit::Count && !holdsBytes(Use)) {
    Use.Counts = Verdict::Elements;
    Use.Why = Own.Why;
  }
}

/// The textbook mistake: `int n = 1024; float *d; cudaMalloc(&d, n);`.
void Judge::judgeBare(SizeUse &Use) {
  constexpr int64_t Mebibyte = int64_t(1) << 20;
  if (!isOpen(Use) || !Use.By || !Use.isForCuda() ||
      SizesOfBytes.contains(Use.Size->Form) || holdsBytes(Use) ||
      Sweeps.contains(Use.Where.At))
    return;
  const Classification Own = classify(*Use.Size, Use);
  if (Own.Is != Unit::Bare || !Use.Size->constant())
    return;
  const int64_t Number = *Use.Size->constant();
  const int64_t Each = int64_t(M.sizeOf(Use.Element));
  const bool SplitsAnElement = Number > Each && Number % Each != 0 &&
                               !M.is(Use.Element, ir::Type::Kind::Record);
  if (Own.HasCountName || SplitsAnElement ||
      (Own.HasName && Use.By->Allocated && Number % Mebibyte != 0))
    Use.Counts = Verdict::Elements;
}

void Judge::share(SizeUse &Use) {
  const auto KeyOf = [&](const SizeUse::Buffer &Each) {
    return std::tuple(Each.Pointer.Target, Use.Size->Value,
                      unsigned(Use.Is == Role::Bytes));
  };
  for (const SizeUse::Buffer &Each : Use.Buffers) {
    const SizeUse *Other =
        Each.Pointer.isPointer() ? Decided.lookup(KeyOf(Each)) : nullptr;
    // A buffer without a type of its own takes that of its partner.
    const bool IsUntyped =
        Use.Counts == Verdict::Unknown && !Use.Element && !Use.WantsElements;
    if (!Other || !(isOpen(Use) || IsUntyped))
      continue;
    if (IsUntyped)
      Use.Element = Other->Element;
    if (M.sizeOf(Other->Element) == 1 ||
        M.sizeOf(Other->Element) == M.sizeOf(Use.Element)) {
      Use.Counts = Other->Counts;
      Use.Why = Other->Why;
    }
  }
  if (Use.Counts == Verdict::Bytes || Use.Counts == Verdict::Elements)
    for (const SizeUse::Buffer &Each : Use.Buffers)
      if (Each.Pointer.isPointer())
        Decided.try_emplace(KeyOf(Each), &Use);
}

Sizes::Sizes(const Analysis &A) : All(Judge(A).run()) {
  for (const SizeUse &Use : All)
    ByCall[{Use.By, Use.Is}] = &Use;
}

} // namespace cudalint::units
