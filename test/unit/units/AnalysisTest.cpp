//===- AnalysisTest.cpp - The analysis of small modules -------------------===//

#include "../support/TestModule.h"
#include "units/Sizes.h"
#include "gmock/gmock.h"

using testing::ElementsAre;
using testing::IsEmpty;

namespace cudalint::units {
namespace {

using engine::Budgets;
using ir::Operator;
using ir::Register;
using models::Access;
using Verdict = SizeUse::Verdict;

class AnalysisTest : public testing::Test, protected ir::TestModule {
protected:
  void allocate(Id<ir::Function> Allocator) {
    call(Allocator, {address(P), sizeOf(Float)});
  }
  void touch(Id<ir::Variable> Pointer) { load(Float, read(Pointer)); }

  /// For each access of device memory, the calls that lead to it.
  std::vector<std::string> deviceAccesses(Budgets Limits = {}) {
    const models::Subject Of(M, Declared, Limits);
    Analysis A(Of);
    A.run();
    std::vector<std::string> Chains;
    for (const Access &Event : A.Seen.Accesses) {
      if (A.spaceOf(Event.Pointer) != api::Space::Device)
        continue;
      std::string &Chain = Chains.emplace_back(Event.Where.In->Function->Name);
      for (Site From = Event.Where.In->Caller; From; From = From.In->Caller)
        Chain += " < " + From.In->Function->Name;
    }
    return Chains;
  }

  std::vector<const ir::Function *> abandoned(Budgets Limits) {
    const models::Subject Of(M, Declared, Limits);
    Analysis A(Of);
    A.run();
    return A.Covered.Abandoned;
  }

  /// if (flag) cudaMalloc(&p) else cudaMallocManaged(&p); if (flag == When) *p;
  void defineTwoTestsOfAFlag(bool When) {
    const auto Flag = M[define("f", {{Int, "flag"}}, 6)].Parameters[0];
    declare(P);
    endBlock({1, 2}, read(Flag));
    allocate(Malloc);
    endBlock({3});
    allocate(MallocManaged);
    endBlock({3});
    endBlock({When ? 4U : 5U, When ? 5U : 4U}, read(Flag));
    touch(P);
    endBlock({5});
  }

  /// cudaMalloc(&p, size(x)); for (i = 0; i < x; ++i) &p[i];
  Verdict verdictOn(llvm::function_ref<Register(Register)> Size) {
    const auto X = M[define("f", {{Long, "x"}}, 4)].Parameters[0];
    const auto I = variable("i", Long);
    call(Malloc, {declare(P), Size(read(X))});
    store(Long, declare(I), literal(0));
    endBlock({1});
    endBlock({2, 3}, binary(Operator::Less, read(I), read(X)));
    offset(Float, read(P), read(I));
    store(Long, address(I), binary(Operator::Add, read(I), literal(1)));
    endBlock({1});
    const models::Subject Of(M, Declared);
    Analysis A(Of);
    A.run();
    return Sizes(A).begin()->Counts;
  }

  const Id<ir::Type> Out = pointerTo(FloatPointer);
  const Id<ir::Function> Malloc = library("cudaMalloc", {{Out}, {Long}});
  const Id<ir::Function> MallocManaged =
      library("cudaMallocManaged", {{Out}, {Long}});
  const Id<ir::Variable> P = variable("p", FloatPointer);
  api::Wrappers Declared;
};

TEST_F(AnalysisTest, AnAccessKnowsItsAllocation) {
  define("f");
  call(Malloc, {declare(P), literal(40)});
  store(Float, offset(Float, read(P), literal(3)), literal(0));

  const models::Subject Of(M, Declared);
  Analysis A(Of);
  A.run();
  ASSERT_EQ(A.Seen.Accesses.size(), 1U);
  const Access &Event = A.Seen.Accesses[0];
  EXPECT_TRUE(Event.Writes);
  EXPECT_EQ(Event.Pointer.Number->constant(), 12);
  EXPECT_EQ(Event.Pointer.Extent->constant(), 40);
  EXPECT_EQ(A.placeOf(Event.Pointer.Target).Origin, &A.Seen.Calls.at(0));
}

TEST_F(AnalysisTest, AFaultIsLatentUntilACallMakesItCertain) {
  const auto Helper = define("helper", {{FloatPointer}});
  touch(M[Helper].Parameters[0]);
  EXPECT_THAT(deviceAccesses(), IsEmpty());

  define("f");
  allocate(Malloc);
  call(Helper, {read(P)});
  EXPECT_THAT(deviceAccesses(), ElementsAre("helper < f"));

  // A call that is too deep runs afterwards, since it is given device memory.
  Budgets Shallow;
  Shallow.CallDepth = 1;
  EXPECT_THAT(deviceAccesses(Shallow), ElementsAre("helper < f"));
}

TEST_F(AnalysisTest, AnUnknownCalleeChangesOnlyWhatItReaches) {
  define("byValue");
  allocate(Malloc);
  call(prototype("use", {{FloatPointer}}), {read(P)});
  touch(P);
  define("byAddress");
  allocate(Malloc);
  call(prototype("change", {{Out}}), {address(P)});
  touch(P);
  EXPECT_THAT(deviceAccesses(), ElementsAre("byValue"));
}

TEST_F(AnalysisTest, AFlagGuardsAnAccess) {
  defineTwoTestsOfAFlag(/*When=*/false);
  EXPECT_THAT(deviceAccesses(), IsEmpty());
}

TEST_F(AnalysisTest, JoinedPointersKeepOnlyACommonSpace) {
  const auto DefineEither = [&](const char *Name, Id<ir::Function> Other) {
    const auto Flag = M[define(Name, {{Int, "flag"}}, 4)].Parameters[0];
    declare(P);
    endBlock({1, 2}, read(Flag));
    allocate(Malloc);
    endBlock({3});
    allocate(Other);
    endBlock({3});
    touch(P);
  };
  DefineEither("alike", Malloc);
  DefineEither("unlike", MallocManaged);
  EXPECT_THAT(deviceAccesses(), ElementsAre("alike"));
}

TEST_F(AnalysisTest, PathsPastTheBudgetBecomeUnknown) {
  defineTwoTestsOfAFlag(/*When=*/true);
  EXPECT_THAT(deviceAccesses(), ElementsAre("f"));
  Budgets OnePath;
  OnePath.PathCount = 1;
  EXPECT_THAT(deviceAccesses(OnePath), IsEmpty());
}

TEST_F(AnalysisTest, AnEntryPastItsStepsIsListed) {
  const auto Lengthy = define("lengthy");
  allocate(Malloc);
  for (int Step = 0; Step != 100; ++Step)
    literal(Step);
  define("brief");
  allocate(Malloc);
  touch(P);

  Budgets Tight;
  Tight.EntrySteps = 50;
  EXPECT_THAT(abandoned(Tight), ElementsAre(&M[Lengthy]));
  EXPECT_THAT(deviceAccesses(Tight), ElementsAre("brief"));
  EXPECT_THAT(abandoned({}), IsEmpty());
}

TEST_F(AnalysisTest, AGlobalHasAnInvariantOnlyInSight) {
  const auto Global = variable("g", FloatPointer, ir::Variable::Kind::Global);
  M.Variables[Global].Where.In = M.Files.add({});
  define("reader");
  touch(Global);
  define("writer");
  call(Malloc, {address(Global), sizeOf(Float)});
  EXPECT_THAT(deviceAccesses(), ElementsAre("reader"));

  M.Variables[Global].IsInSight = false;
  EXPECT_THAT(deviceAccesses(), IsEmpty());
}

TEST_F(AnalysisTest, ALaterLoopShowsThatASizeCountsElements) {
  EXPECT_EQ(verdictOn([](Register X) { return X; }), Verdict::Elements);
}

TEST_F(AnalysisTest, ASizeofMakesBytes) {
  EXPECT_EQ(verdictOn([&](Register X) {
              return binary(Operator::Multiply, X, sizeOf(Float));
            }),
            Verdict::Bytes);
}

TEST_F(AnalysisTest, AShiftByTheElementsSizeMakesBytes) {
  EXPECT_EQ(verdictOn([&](Register X) {
              return binary(Operator::ShiftLeft, X, literal(2));
            }),
            Verdict::Bytes);
}

TEST_F(AnalysisTest, ASumIsJudgedTermByTerm) {
  EXPECT_EQ(verdictOn([&](Register X) {
              return binary(
                  Operator::Add, X,
                  binary(Operator::Multiply, literal(1), sizeOf(Float)));
            }),
            Verdict::ScalesOneTerm);
}

} // namespace
} // namespace cudalint::units
