//===- PagedTableTest.cpp - Packing and skimming rows ---------------------===//

#include "ir/Module.h"
#include "llvm/Support/Process.h"
#include "gtest/gtest.h"

namespace cudalint::ir {
namespace {

constexpr uint32_t RowCount = 200'000;

class PagedTableTest : public testing::Test {
protected:
  PagedTableTest() {
    for (uint32_t Index = 0; Index != RowCount; ++Index) {
      Syntax Row;
      Row.Text = std::to_string(Index);
      Row.Operands[0] = Id<Syntax>(RowCount - 1 - Index);
      Rows.add(Row);
      Rows.packFilledPage();
    }
  }

  const Syntax &read(uint32_t Index) const { return Rows[Id<Syntax>(Index)]; }

  PagedTable<Syntax> Rows;
};

TEST_F(PagedTableTest, ASkimSeesEveryRowAndKeepsFewUnpacked) {
  using llvm::sys::Process;
  constexpr size_t AllRows = RowCount * sizeof(Syntax);
  const size_t Before = Process::GetMallocUsage();
  uint32_t Index = 0;
  for (const Syntax &Row : skim(Rows)) {
    ASSERT_EQ(Row.Text, std::to_string(Index));
    ASSERT_EQ(Row.Operands[0].index(), RowCount - 1 - Index);
    ASSERT_FALSE(Row.Operands[1]);
    if (++Index % 10'000 == 0) {
      ASSERT_LT(Process::GetMallocUsage(), Before + AllRows / 2);
    }
  }
  EXPECT_EQ(Index, RowCount);
  EXPECT_LT(Process::GetMallocUsage(), Before + AllRows / 100);
}

TEST_F(PagedTableTest, ARowThatWasReadBeforeASkimStaysInPlace) {
  const Syntax *Kept = &read(7);
  EXPECT_TRUE(llvm::none_of(
      skim(Rows), [](const Syntax &Row) { return Row.Text.empty(); }));
  EXPECT_EQ(&read(7), Kept);
  EXPECT_EQ(Kept->Text, "7");
}

TEST_F(PagedTableTest, AChangeOutlivesASkim) {
  {
    const SkimScope Scope;
    ASSERT_EQ(read(7).Text, "7");
    Rows[Id<Syntax>(7)].Text = "changed";
  }
  EXPECT_EQ(read(7).Text, "changed");
  EXPECT_EQ(read(8).Text, "8");
}

} // namespace
} // namespace cudalint::ir
