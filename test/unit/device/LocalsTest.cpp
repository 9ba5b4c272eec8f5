//===- LocalsTest.cpp - What a thread has changed -------------------------===//

#include "device/Locals.h"
#include "gtest/gtest.h"

namespace cudalint::device {
namespace {

TEST(LocalsTest, AMarkOutlivesAVisitFromAnEarlierOne) {
  Table<Region> Regions;
  const Value Counter = Value::pointer(Regions.add({Region::Kind::Private}));
  const Value Other = Value::pointer(Regions.add({Region::Kind::Private}));
  Locals Own;
  Own.start(Regions);
  const auto ChangesSince = [&](Locals::Mark Start) {
    std::vector<int64_t> Numbers;
    Own.visitChanges(Start,
                     [&](Value &Held) { Numbers.push_back(Held.Number); });
    return Numbers;
  };

  const Locals::Mark Outer = Own.mark();
  for (int64_t Round = 1; Round <= 5; ++Round) {
    Own.mark();
    Own.store(Counter, 4, Value::number(Round));
  }
  const Locals::Mark Inner = Own.mark();
  Own.store(Other, 4, Value::number(7));
  EXPECT_EQ(ChangesSince(Outer), (std::vector<int64_t>{5, 7}));
  EXPECT_EQ(ChangesSince(Inner), std::vector<int64_t>{7});
}

} // namespace
} // namespace cudalint::device
