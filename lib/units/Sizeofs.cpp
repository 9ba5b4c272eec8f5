//===- Sizeofs.cpp - Sizes that measure the wrong thing -------------------===//

#include "units/Sizeofs.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::units {

using api::Role;
using ir::Operator;
using Kind = ir::Type::Kind;

static void collectFactors(const Term &T,
                           llvm::SmallVectorImpl<const Term *> &Factors) {
  if (const Term &Inner = T.unnamed();
      Inner.is(Operator::Multiply) && Inner.scale()) {
    collectFactors(*Inner.Left, Factors);
    collectFactors(*Inner.Right, Factors);
  } else {
    Factors.push_back(&Inner);
  }
}

static bool isContainer(const ir::Type &T) {
  return llvm::is_contained({"std::vector", "std::basic_string", "std::deque",
                             "std::valarray", "thrust::host_vector",
                             "thrust::device_vector"},
                            llvm::StringRef(T.ClassName));
}

/// Whether something covers exactly \p Bytes of the buffer.
static bool reaches(const Analysis &A, const SizeUse &Use,
                    const SizeUse::Buffer &Buffer, const Polynomial *Bytes,
                    bool ByIndex = false) {
  return Buffer.Pointer.isPointer() &&
         llvm::any_of(A.Uses.usage(Buffer.Pointer.Target).Reaches,
                      [&](const Evidence::Reach &R) {
                        return R.Bytes == Bytes &&
                               R.IsRow == (Use.Is == Role::Width) &&
                               (!ByIndex || R.Why.Is == Reason::Kind::Indexes);
                      });
}

/// Whether the size would be what the buffer holds if it measured the element.
static bool fitsElements(const Analysis &A, const SizeUse &Use,
                         const Term &Measured) {
  const Polynomial *Count =
      A.Make.apply(Operator::Divide, Use.Size->Value, Measured.Value);
  const Polynomial *Meant =
      A.Make.apply(Operator::Multiply, Count,
                   A.Make.constant(int64_t(A.M.sizeOf(Use.Element))));
  // One member of one struct is often copied alone.
  if (Count->asConstant() == 1 && A.M.is(Use.Element, Kind::Record))
    return false;
  const auto Needs = [&](const SizeUse::Buffer &Each) {
    return reaches(A, Use, Each, Meant);
  };
  const auto HasExtent = [](const SizeUse::Buffer &Each,
                            const Polynomial *Bytes) {
    return Each.Pointer.Extent && Each.Pointer.Extent->Value == Bytes;
  };
  // A smaller buffer is often copied whole into a padded one.
  return llvm::any_of(Use.Buffers,
                      [&](const SizeUse::Buffer &Each) {
                        return Needs(Each) || HasExtent(Each, Meant);
                      }) &&
         llvm::all_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
           return Needs(Each) || !HasExtent(Each, Use.Size->Value);
         });
}

/// `sizeof(n * sizeof(T))`, or `sizeof(n)` for a buffer that is indexed
/// further.
static bool measuresANumber(const Analysis &A, const SizeUse &Use,
                            const ir::Syntax &SizeOf) {
  using Shape = ir::Syntax::Shape;
  const ir::Module &M = A.M;
  if (!SizeOf.Operands[0])
    return false;
  const ir::Syntax &Number = M.withoutCasts(SizeOf.Operands[0]);
  if (!M.is(Number.OfType, Kind::Integer))
    return false;
  if (Number.Is == Shape::Product)
    return true;
  return Number.Is == Shape::Name && Use.By && Use.By->Allocated &&
         llvm::any_of(A.Uses.usage(Use.By->Allocated).Reaches,
                      [&](const Evidence::Reach &R) {
                        return R.Why.Is == Reason::Kind::Indexes &&
                               R.Bytes->asConstant().value_or(INT64_MAX) >
                                   Use.Size->constant();
                      });
}

std::optional<WrongSizeof> findWrongSizeof(const Analysis &A,
                                           const SizeUse &Use) {
  const ir::Module &M = A.M;
  if (!Use.Size->scale() || (Use.Is != Role::Bytes && Use.Is != Role::Width) ||
      Use.WantsElements)
    return std::nullopt;
  llvm::SmallVector<const Term *> Factors;
  collectFactors(*Use.Size, Factors);
  llvm::SmallVector<const Term *, 2> Sizes;
  llvm::copy_if(Factors, std::back_inserter(Sizes),
                [](const Term *T) { return T->Is == Term::Kind::SizeOf; });
  const int64_t Element = int64_t(M.sizeOf(Use.Element));
  // `8 * sizeof(T)` is a number of bits, and so may be a number of elements. So
  // may the bytes of a key, in `sizeof(Key) * Radix * sizeof(Counter)`.
  const auto IsBeside = [&](const Term *Size) {
    return Size->Written &&
           M[Use.Written].Where.contains(M[Size->Written].Where);
  };
  if (Sizes.size() == 2 &&
      (M[Sizes[0]->OfType].Spelling == M[Sizes[1]->OfType].Spelling ||
       !llvm::all_of(Sizes, IsBeside)) &&
      Element > 1 && Sizes[0]->constant() == Element &&
      Sizes[1]->constant() == Element &&
      llvm::none_of(Factors,
                    [](const Term *T) {
                      return T->Is == Term::Kind::Literal && T->constant() == 8;
                    }) &&
      llvm::none_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
        return reaches(A, Use, Each, Use.Size->Value, /*ByIndex=*/true);
      }))
    return WrongSizeof{WrongSizeof::Kind::Twice, Sizes[0], false, Sizes[1]};
  if (Sizes.size() != 1 || !Use.Element || !Sizes[0]->Written)
    return std::nullopt;

  const Term &Measured = *Sizes[0];
  const ir::Type &T = M[Measured.OfType];
  const bool IsAlone = Factors.size() == 1;
  if (IsAlone && measuresANumber(A, Use, M[Measured.Written]))
    return WrongSizeof{WrongSizeof::Kind::OfNumber, &Measured, IsAlone};
  const bool SuitsABuffer =
      llvm::any_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
        const Id<ir::Type> Own = elementOf(A, Each.Pointer);
        return Own &&
               (M[Own].Size == T.Size ||
                (M[Own].Is == Kind::Pointer && Each.Pointer.slot() &&
                 !Each.IsOut)) &&
               (!isContainer(T) || M[Own].ClassName == T.ClassName) &&
               (T.Is != Kind::Pointer || M[Own].Is == Kind::Pointer ||
                !IsAlone);
      });
  if (SuitsABuffer)
    return std::nullopt;
  if (isContainer(T))
    return WrongSizeof{WrongSizeof::Kind::OfContainer, &Measured, IsAlone};
  if (T.Is == Kind::Pointer && Element != int64_t(T.Size)) {
    // Alone, it is surely meant as the size of what the pointer points to. As a
    // factor that is too large it only wastes memory.
    const Id<ir::Syntax> Operand = M[Measured.Written].Operands[0];
    const bool IsOfBuffer =
        IsAlone && Operand &&
        M.sizeOf(M.innermostElement(T.Element)) == uint64_t(Element) &&
        (Element > int64_t(T.Size) || !Use.By || !Use.By->Allocated ||
         A.Uses.usage(Use.By->Allocated).Reaches.size() > 2);
    if (IsOfBuffer || (Element > int64_t(T.Size) && !IsAlone))
      return WrongSizeof{WrongSizeof::Kind::OfPointer, &Measured, IsAlone};
    return std::nullopt;
  }
  const bool HoldsOther =
      llvm::any_of(Use.Buffers, [&](const SizeUse::Buffer &Each) {
        return Each.Pointer.isPointer() &&
               A.Uses.usage(Each.Pointer.Target).HoldsBytes;
      });
  if (int64_t(T.Size) < Element && T.Is != Kind::Array &&
      Use.IsElementCertain && !HoldsOther && fitsElements(A, Use, Measured))
    return WrongSizeof{WrongSizeof::Kind::OfNarrowerType, &Measured, IsAlone};
  return std::nullopt;
}

} // namespace cudalint::units
