#include "support/Serialize.h"
#include "gtest/gtest.h"
#include <array>

using namespace llvm;

namespace cudalint {
namespace {

struct Sample {
  enum class Kind { First, Second };

  Kind Is = Kind::First;
  std::array<int64_t, 2> Pair = {};
  std::vector<std::string> Texts;

  friend auto membersOf(Sample &X) { return std::tie(X.Is, X.Pair, X.Texts); }
};

Sample sample() {
  return {Sample::Kind::Second,
          {INT64_MIN, 128},
          {"", std::string("caf\xE9\0", 5)}};
}

bool isRefused(StringRef Bytes) {
  return errorToBool(deserialize<Sample>(Bytes).takeError());
}

TEST(Serialize, KeepsEveryKindOfData) {
  Sample Before = sample();
  Sample After = cantFail(deserialize<Sample>(serialize(Before)));
  EXPECT_EQ(membersOf(After), membersOf(Before));
}

TEST(Serialize, RefusesDamagedBytes) {
  const std::string Bytes = serialize(sample());
  EXPECT_TRUE(isRefused(Bytes + '\0'));
  for (size_t Place = 0; Place != Bytes.size(); ++Place) {
    EXPECT_TRUE(isRefused(Bytes.substr(0, Place))) << "cut at " << Place;
    std::string Changed = Bytes;
    Changed[Place] ^= char(1 << Place % 8);
    EXPECT_TRUE(isRefused(Changed)) << "changed at " << Place;
  }
}

TEST(Serialize, RefusesOtherDataWithARightChecksum) {
  EXPECT_FALSE(isRefused(serialize(0, 0, 0, 0)));
  EXPECT_TRUE(isRefused(serialize(0, 0, 0)));
  EXPECT_TRUE(isRefused(serialize(0, 0, 0, 0, 0)));
  // Sizes that no memory could hold: of the list, and of its string.
  EXPECT_TRUE(isRefused(serialize(0, 0, 0, UINT64_MAX)));
  EXPECT_TRUE(isRefused(serialize(0, 0, 0, 1, UINT64_MAX)));
}

} // namespace
} // namespace cudalint
