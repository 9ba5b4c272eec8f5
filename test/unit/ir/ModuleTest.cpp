//===- ModuleTest.cpp - Queries, text and bytes of a module ---------------===//

#include "../support/Random.h"
#include "../support/TestModule.h"
#include "ir/Members.h"
#include "llvm/Support/raw_ostream.h"
#include "gtest/gtest.h"
#include <algorithm>

using namespace llvm;

namespace cudalint::ir {
namespace {

class ModuleTest : public testing::Test, protected TestModule {};

TEST_F(ModuleTest, APointeeHasASize) {
  EXPECT_EQ(M.pointee(FloatPointer), Float);
  EXPECT_FALSE(M.pointee(VoidPointer));
  EXPECT_FALSE(M.pointee(Int));
  EXPECT_FALSE(M.pointee({}));
}

TEST_F(ModuleTest, TheInnermostElementStopsAtAPointer) {
  const Id<Type> Row = type(Type::Kind::Array, 16, "float *[2]", FloatPointer);
  const Id<Type> Grid = type(Type::Kind::Array, 48, "float *[3][2]", Row);
  EXPECT_EQ(M.innermostElement(Grid), FloatPointer);
  EXPECT_EQ(M.innermostElement(Int), Int);
}

TEST_F(ModuleTest, FindsFieldsByName) {
  const Id<Type> Extent = record("Extent", {{Long, "width"}, {Long, "height"}});
  EXPECT_EQ(M.findField(Extent, "height"), M[Extent].Fields[1]);
  EXPECT_FALSE(M.findField(Extent, "depth"));
  EXPECT_FALSE(M.findField({}, "width"));
}

TEST_F(ModuleTest, PrintsTheFunctionsThatHaveBodies) {
  const Id<Function> Use = prototype("use", {{Long}});
  const Id<Variable> N = M[define("f", {{Long, "n"}}, 3)].Parameters[0];
  endBlock({1, 2}, read(N));
  const Register Two = literal(2);
  call(Use, {binary(Operator::Multiply, Two, sizeOf(Float))});
  endBlock({2});

  std::string Text;
  raw_string_ostream OS(Text);
  print(M, OS);
  EXPECT_EQ(Text, R"(function f(@n) entry b0 exit b2
 b0:
  %0 = address @n
  %1 = load %0 : long
  branch %1 b1 b2
 b1:
  %0 = literal 2 : long
  %1 = sizeof : float
  %2 = mul %0 %1 : long
  %3 = call use %2 : int
  jump b2
 b2:
)");
}

template <typename T> void scramble(PagedTable<T> &Rows, Random &Choose);

/// Gives every member a value, of which many are extreme.
template <typename T> void scramble(T &X, Random &Choose) {
  if constexpr (IsNumber<T>) {
    X = T(Choose.oneOf(std::array<int64_t, 6>{0, 1, 127, 128, -1, INT64_MIN}));
  } else if constexpr (IsId<T>) {
    X = Choose.flip() ? T() : T(Choose.between(0, 100'000));
  } else if constexpr (IsList<T>) {
    if constexpr (IsResizable<T>)
      X.resize(Choose.between(0, 3));
    for (auto &Each : X)
      scramble(Each, Choose);
  } else {
    std::apply([&](auto &...Member) { (scramble(Member, Choose), ...); },
               membersOf(X));
  }
}

template <typename T> void scramble(PagedTable<T> &Rows, Random &Choose) {
  for (int Left = Choose.between(0, 3); Left != 0; --Left)
    scramble(Rows[Rows.add({})], Choose);
}

template <typename T> bool areEqual(const T &A, const T &B) {
  if constexpr (std::is_scalar_v<T> || IsId<T>) {
    return A == B;
  } else if constexpr (IsList<T>) {
    return std::equal(
        A.begin(), A.end(), B.begin(), B.end(),
        [](const auto &X, const auto &Y) { return areEqual(X, Y); });
  } else {
    return std::apply(
        [&](const auto &...X) {
          return std::apply(
              [&](const auto &...Y) { return (areEqual(X, Y) && ...); },
              membersOf(B));
        },
        membersOf(A));
  }
}

TEST(Serialize, KeepsEveryMember) {
  Random Choose;
  for (int Round = 0; Round != 200; ++Round) {
    Module Original;
    scramble(Original, Choose);
    const std::string Bytes = serialize(Original);
    ASSERT_TRUE(areEqual(cantFail(deserialize<Module>(Bytes)), Original))
        << "round " << Round;
  }
}

struct Anything {
  template <typename T> operator T() const;
};

/// Whether the aggregate \p T takes as many initializers as the sequence has.
template <typename T, size_t... Index>
constexpr auto takes(std::index_sequence<Index...>)
    -> decltype(T{(void(Index), Anything())...}, true) {
  return true;
}
template <typename T> constexpr bool takes(...) { return false; }

template <typename T> bool listsEveryMember() {
  constexpr size_t Listed =
      std::tuple_size_v<decltype(membersOf(std::declval<T &>()))>;
  return takes<T>(std::make_index_sequence<Listed>()) &&
         !takes<T>(std::make_index_sequence<Listed + 1>());
}

// A member that is missing from the lists would be lost silently.
TEST(Members, AreAllListed) {
  EXPECT_TRUE(listsEveryMember<File>());
  EXPECT_TRUE(listsEveryMember<Range>());
  EXPECT_TRUE(listsEveryMember<Syntax>());
  EXPECT_TRUE(listsEveryMember<Statement>());
  EXPECT_TRUE(listsEveryMember<Argument>());
  EXPECT_TRUE(listsEveryMember<CallSite>());
  EXPECT_TRUE(listsEveryMember<Instruction>());
  EXPECT_TRUE(listsEveryMember<Block>());
  EXPECT_TRUE(listsEveryMember<Type>());
  EXPECT_TRUE(listsEveryMember<Variable>());
  EXPECT_TRUE(listsEveryMember<Function>());
  EXPECT_TRUE(listsEveryMember<Module>());
}

} // namespace
} // namespace cudalint::ir
