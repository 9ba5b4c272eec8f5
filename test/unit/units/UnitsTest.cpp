//===- UnitsTest.cpp - Sizes and names ------------------------------------===//

#include "units/Units.h"
#include "units/Sizes.h"
#include "gtest/gtest.h"

namespace cudalint::units {
namespace {

TEST(Sizes, AreComparedAsIfCountsWerePositive) {
  Terms Make;
  const Term *N = Make.symbol(), *M = Make.symbol();
  const auto Times = [&](const Term *A, const Term *B) {
    return Make.apply(ir::Operator::Multiply, A, B);
  };
  const auto Plus = [&](const Term *A, const Term *B) {
    return Make.apply(ir::Operator::Add, A, B);
  };
  EXPECT_EQ(exceeds(*Times(N, Make.literal(4)), *N, Make), true);
  EXPECT_EQ(exceeds(*Plus(N, M), *N, Make), true);
  EXPECT_EQ(exceeds(*N, *Plus(N, Make.literal(1)), Make), false);
  EXPECT_EQ(exceeds(*Times(N, M), *Times(M, N), Make), false);
  EXPECT_EQ(exceeds(*N, *M, Make), std::nullopt);
  EXPECT_EQ(exceeds(*N, *Make.literal(1024), Make), std::nullopt);
}

TEST(NameHints, ReadTheWordsOfAName) {
  for (const char *Name :
       {"n", "N", "numRows", "m_count", "MAX_LEN", "width2", "nElements", "h"})
    EXPECT_EQ(hintOf(Name), NameHint::Count) << Name;
  for (const char *Name : {"nbytes", "numBytes", "rowPitch", "WORKSPACE_SIZE",
                           "mem_size", "sizeInMB", "pageCount"})
    EXPECT_EQ(hintOf(Name), NameHint::Bytes) << Name;
  for (const char *Name : {"", "size", "m_size", "h_size", "member", "account"})
    EXPECT_EQ(hintOf(Name), NameHint::None) << Name;
}

} // namespace
} // namespace cudalint::units
