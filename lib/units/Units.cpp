//===- Units.cpp - Does a number count bytes or elements? -----------------===//

#include "units/Units.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::units {

using ir::Operator;

NameHint hintOf(StringRef Name) {
  static constexpr std::array ByteParts = {"byte",    "workspace", "scratch",
                                           "pitch",   "memsize",   "sizeof",
                                           "storage", "align"};
  static constexpr std::array ByteWords = {
      "mem",   "memory", "kb",      "mb",  "gb",     "kib",
      "mib",   "gib",    "page",    "pad", "smem",   "pool",
      "arena", "heap",   "padding", "bpp", "header", "shmem"};
  static constexpr std::array CountWords = {
      "n",       "m",       "num",     "number", "count",  "cnt",   "len",
      "length",  "rows",    "cols",    "nrows",  "ncols",  "width", "height",
      "depth",   "columns", "elems",   "nelem",  "nelems", "numel", "nx",
      "ny",      "nz",      "nnz",     "w",      "h",      "dim",   "items",
      "threads", "blocks",  "elements"};
  const std::string Lower = Name.lower();
  if (any_of(ByteParts,
             [&](StringRef Part) { return StringRef(Lower).contains(Part); }))
    return NameHint::Bytes;
  const std::string Snake = convertToSnakeFromCamelCase(Name);
  NameHint Hint = NameHint::None;
  for (StringRef Word : split(Snake, '_')) {
    Word = Word.rtrim("0123456789");
    if (is_contained(ByteWords, Word))
      return NameHint::Bytes;
    // The `m` of `m_size` marks a member.
    if (is_contained(CountWords, Word) &&
        (Word.size() > 1 || Word == "n" || Word == StringRef(Snake).trim('_')))
      Hint = NameHint::Count;
  }
  return Hint;
}

static bool isSurerOfElements(Unit A, Unit B) {
  static constexpr std::array Rising = {Unit::Bytes,   Unit::ProbablyBytes,
                                        Unit::Unknown, Unit::NamedLikeCount,
                                        Unit::Bare,    Unit::Count};
  return find(Rising, A) > find(Rising, B);
}

namespace {

class Classifier {
public:
  Classifier(int64_t ElementSize, const ir::Module &M, const Evidence &Uses)
      : ElementSize(ElementSize), M(M), Uses(Uses) {}

  Classification classify(const Term &T) {
    if (T.Is != Term::Kind::Length && Uses.isBytes(T))
      return {Unit::Bytes};
    switch (T.Is) {
    case Term::Kind::Literal:
      return {T.constant() == ElementSize ? Unit::ProbablyBytes : Unit::Bare};
    case Term::Kind::SizeOf:
      return {Unit::Bytes};
    case Term::Kind::Length:
      // The elements of a tensor may be of a type that is not known yet.
      if (M.sizeOf(T.OfType) <= 1 && (T.OfType || !T.Left->isFree()))
        return {Unit::Bytes};
      return {Unit::Count,
              Uses.reason(Reason::Kind::IsLength, T.Written, T.OfType)};
    case Term::Kind::Conversion:
    case Term::Kind::Choice:
      llvm_unreachable("no tree has these");
    case Term::Kind::Symbol:
      return T.scale() || T.PitchOf ? Classification{Unit::Bytes}
                                    : variable(T, assigned(T));
    case Term::Kind::Named:
      return variable(T, classify(*T.Left));
    case Term::Kind::Operation:
      return byUse(T, operation(T));
    }
    llvm_unreachable("covered switch");
  }

private:
  /// A member or a global has the unit of what other functions put in it.
  Classification assigned(const Term &T) {
    Classification Result;
    if (!T.Name || is_contained(Following, T.Name) || Following.size() > 2)
      return Result;
    Following.push_back(T.Name);
    for (const Term *Each : Uses.assignments(T.Name)) {
      const Classification Own = classify(*Each->Left);
      if (suggestsBytes(Own.Is) ||
          (Own.Is == Unit::Count && Result.Is == Unit::Unknown))
        Result = Own;
    }
    Following.pop_back();
    return Result;
  }

  Classification byUse(const Term &T, Classification Result) const {
    if (suggestsBytes(Result.Is))
      return Result;
    if (const Reason *Why = Uses.countReason(T.Form)) {
      Result.Is = Unit::Count;
      Result.Why = *Why;
    } else if (Result.Is != Unit::Count && Uses.isDividedBy(T, ElementSize)) {
      Result.Is = Unit::ProbablyBytes;
    }
    return Result;
  }

  Classification variable(const Term &T, Classification Result) const {
    // `4 * n` passes for bytes, unless its variable is used as a count.
    if (Result.Is == Unit::ProbablyBytes && T.Is == Term::Kind::Named &&
        Uses.variableReason(T))
      Result.Is = Unit::Unknown;
    Result = byUse(T, Result);
    // A library's member, such as the width of an extent, has either unit.
    if (!T.Name ||
        (M[T.Name].Is == ir::Variable::Kind::Field && !M[T.Name].Where))
      return Result;
    const NameHint Hint = hintOf(M[T.Name].Name);
    Result.HasName = true;
    Result.HasCountName |= Hint == NameHint::Count;
    if (Hint == NameHint::Count && Result.Is == Unit::Unknown && !HasDoubt)
      Result.Is = Unit::NamedLikeCount;
    // A helper's parameter says what the helper wants, not what it was given.
    const bool IsArgument =
        M[T.Name].Is == ir::Variable::Kind::Parameter && T.Written;
    if (Hint == NameHint::Bytes && !IsArgument && suggestsElements(Result.Is) &&
        Result.Is != Unit::Count)
      Result.Is = Unit::Unknown;
    return Result;
  }

  static Classification combine(const Classification &A,
                                const Classification &B) {
    const bool PrefersA = isSurerOfElements(A.Is, B.Is);
    Classification Result = PrefersA ? A : B;
    const Unit Weaker = PrefersA ? B.Is : A.Is;
    if (!suggestsElements(Weaker) || Result.Is != Unit::Count)
      Result.Is = Weaker;
    Result.HasName = A.HasName || B.HasName;
    Result.HasCountName = A.HasCountName || B.HasCountName;
    return Result;
  }

  /// `n * 12` may be n elements of 12 bytes as well as 12 n elements.
  Classification factor(const Term &T, const Term &Other) {
    constexpr int64_t LargestLikelyRecord = 64;
    Classification Result = classify(T);
    const int64_t Number = T.constant().value_or(1);
    const bool IsAmbiguous =
        Result.HasName ? !Result.HasCountName && Number <= LargestLikelyRecord
                       : !Other.Form->asConstant();
    if (Result.Is == Unit::Bare && Number % ElementSize == 0 && IsAmbiguous) {
      Result.Is = Unit::Unknown;
      HasDoubt = true;
    }
    return Result;
  }

  Classification quotient(const Term &T) {
    // `bytes * sizeof(double) / sizeof(float)` gives bytes of another type.
    if (const Term &Product = T.Left->unnamed();
        T.Right->scale() && Product.is(Operator::Multiply) && Product.scale() &&
        (T.Right->constant() != ElementSize ||
         (Product.Left->scale() && Product.Right->scale()))) {
      HasDoubt = true;
      return {Unit::Unknown};
    }
    if (M.sizeOf(T.Right->scale()) > 1)
      return {Unit::Count, {Reason::Kind::IsLength, {}, {}, T.Right->scale()}};
    Classification Result = classify(*T.Left);
    // Elements of a half, a quarter or an eighth of a byte fill `n / 8` bytes.
    if (suggestsElements(Result.Is) &&
        is_contained({2, 4, 8}, T.Right->constant().value_or(0)) &&
        !T.Form->asConstant()) {
      Result.Is = Unit::Unknown;
      HasDoubt = true;
    }
    return Result;
  }

  Classification operation(const Term &T) {
    const auto Summand = [&](const Term &Part) {
      return Part.Is == Term::Kind::Literal ? Classification{Unit::Bare}
                                            : classify(Part);
    };
    switch (T.Op) {
    case Operator::Multiply:
      return combine(factor(*T.Left, *T.Right), factor(*T.Right, *T.Left));
    case Operator::Add:
    case Operator::Subtract:
    case Operator::Minimum:
    case Operator::Maximum:
      return combine(Summand(*T.Left), Summand(*T.Right));
    case Operator::Divide:
      return quotient(T);
    case Operator::And:
    case Operator::Remainder:
      return classify(*T.Left);
    default:
      return {T.scale() ? Unit::Bytes : Unit::Unknown};
    }
  }

  const int64_t ElementSize;
  const ir::Module &M;
  const Evidence &Uses;
  /// A part could be read either way, which no name may settle.
  bool HasDoubt = false;
  SmallVector<Id<ir::Variable>, 4> Following;
};

} // namespace

Classification classify(const Term &T, uint64_t ElementSize,
                        const ir::Module &M, const Evidence &Uses) {
  return Classifier(int64_t(ElementSize), M, Uses).classify(T);
}

} // namespace cudalint::units
