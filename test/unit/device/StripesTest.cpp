//===- StripesTest.cpp - The bytes that a kernel's threads write ----------===//

#include "device/Stripes.h"
#include "../support/Random.h"
#include "llvm/ADT/Sequence.h"
#include "gtest/gtest.h"

namespace cudalint::device {
namespace {

using ir::Operator;
using symbolic::Term;

class StripesTest : public testing::Test {
protected:
  static constexpr int64_t Threads = 12;

  StripesTest() {
    Thread->Varies = true;
    Thread->Limit = Make.literal(Threads);
  }

  /// For `if (First <= thread && thread < End)`.
  Stripe write(int64_t First, int64_t End, int64_t Base, int64_t Stride,
               int64_t Size) {
    symbolic::Constraints Known;
    Known.assume(
        *Make.apply(Operator::LessOrEqual, Make.literal(First), Thread), true,
        Make);
    Known.assume(*Make.apply(Operator::Less, Thread, Make.literal(End)), true,
                 Make);
    const Term *Offset = Make.advance(Make.literal(Base), Thread, Stride);
    symbolic::Witness Default(/*UsesDefaults=*/true);
    return Stripe::of(*Offset->Value, intervalOf(*Offset, Known, Default, Make),
                      Size);
  }

  symbolic::Terms Make;
  Term *Thread = Make.symbol();
  Random Choose;
};

TEST_F(StripesTest, HoldJustTheBytesThatAreWritten) {
  constexpr int64_t Extent = 256;
  for (unsigned Trial = 0; Trial != 500; ++Trial) {
    Stripes Set;
    std::array<bool, Extent> IsWritten = {};
    for (int64_t Count = Choose.between(1, 4); Count != 0; --Count) {
      const int64_t First = Choose.between(0, 5), End = Choose.between(6, 14);
      const int64_t Base = Choose.between(100, 140);
      const int64_t Stride = Choose.between(-8, 8), Size = Choose.between(1, 4);
      Set.add(write(First, End, Base, Stride, Size));
      for (const int64_t Each : llvm::seq(First, std::min(End, Threads)))
        std::fill_n(&IsWritten[Base + (Each * Stride)], Size, true);
    }
    for (const int64_t Byte : llvm::seq(Extent))
      ASSERT_EQ(Set.meets(Byte, 1), IsWritten[Byte]) << Trial << ", " << Byte;
  }
}

TEST_F(StripesTest, PartsThatTouchCoverTheWhole) {
  Stripes Set;
  Set.add({0, 8});
  Set.add({16, 24});
  EXPECT_FALSE(Set.covers(24));
  Set.add({8, 16});
  EXPECT_TRUE(Set.covers(24));
}

TEST_F(StripesTest, AnUnknownOffsetMayBeAnywhere) {
  const Term *Offset = Make.advance(Thread, Make.symbol(), 1);
  symbolic::Witness Default(/*UsesDefaults=*/true);
  Stripes Set;
  Set.add(
      Stripe::of(*Offset->Value, intervalOf(*Offset, {}, Default, Make), 1));
  EXPECT_TRUE(Set.covers(symbolic::Interval::Far));
}

} // namespace
} // namespace cudalint::device
