//===- MemoryTest.cpp - Reads, writes, copies and joins -------------------===//

#include "engine/Memory.h"
#include "../support/Random.h"
#include "../support/TestModule.h"
#include "gtest/gtest.h"

namespace cudalint::engine {
namespace {

using Fill = Contents::Fill;

class MemoryTest : public testing::Test, protected ir::TestModule {
protected:
  Value allocate(Fill Rest = Fill::Unknown) {
    Object Row;
    Row.Is = Object::Kind::Allocation;
    const Id<Object> Target = Objects.add(Row);
    Store.create(S, Target, Rest);
    return Store.pointerTo(Target);
  }
  Value at(const Value &Base, int64_t Bytes) {
    return Store.advance(Base, Bytes);
  }
  Value element(const Value &Base, const Term *Index, int64_t Stride) {
    return Value::pointer(Base.Target,
                          Make.advance(Base.Number, Index, Stride));
  }
  void write(State &In, const Value &Address, int64_t Number,
             uint64_t Size = 8) {
    Store.tick();
    Store.store(In, Address, Size, Value::integer(Make.literal(Number)));
  }
  std::optional<int64_t> constantAt(const Value &Address, uint64_t Size = 8) {
    Store.tick();
    return Store.loadInteger(S, Address, Size).constant();
  }
  const Polynomial *valueAt(const Value &Address) {
    Store.tick();
    return Store.loadInteger(S, Address).Number->Value;
  }
  Id<Object> targetAt(const Value &Address) {
    Store.tick();
    return Store.loadPointer(S, Address).Target;
  }

  Terms Make;
  Table<Object> Objects;
  Writers Written{M};
  ModelList<Model> Models;
  Memory Store{M, Make, Objects, Written, Models};
  State S;
};

TEST_F(MemoryTest, OnlyAWholeValueIsReadBack) {
  const Value P = allocate();
  write(S, P, 7);
  write(S, at(P, 8), 9);
  EXPECT_EQ(constantAt(P), 7);
  write(S, at(P, 7), 1, 1);
  EXPECT_EQ(constantAt(P), std::nullopt);
  EXPECT_EQ(constantAt(at(P, 8)), 9);
  EXPECT_EQ(constantAt(at(P, 8), 4), std::nullopt);
}

TEST_F(MemoryTest, AnyPartOfZeroIsZero) {
  const Value P = allocate();
  write(S, P, 0, 32);
  EXPECT_EQ(constantAt(at(P, 12), 4), 0);
  EXPECT_EQ(constantAt(at(P, 28)), std::nullopt);
}

TEST_F(MemoryTest, UnknownBytesReadTheSameUntilForgotten) {
  const Value P = allocate();
  const Polynomial *First = valueAt(P);
  EXPECT_EQ(valueAt(P), First);
  EXPECT_NE(valueAt(at(P, 8)), First);
  Store.forget(S, P);
  EXPECT_NE(valueAt(P), First);
}

TEST_F(MemoryTest, AnUnknownIndexSparesTheOtherMembers) {
  const Value P = allocate();
  write(S, P, 1);
  write(S, at(P, 8), 2);
  const Value Some = element(P, Make.symbol(), 16);
  write(S, Some, 3);
  EXPECT_EQ(constantAt(Some), 3);
  EXPECT_EQ(constantAt(at(P, 8)), 2);
  EXPECT_EQ(constantAt(P), std::nullopt);
}

TEST_F(MemoryTest, ACopyTakesTheCellsInItsRange) {
  const Value From = allocate(), To = allocate(), Held = allocate();
  Store.store(S, at(From, 8), 8, Held);
  write(S, at(From, 16), 5);
  write(S, at(To, 8), 6);
  write(S, at(To, 16), 7);
  Store.copy(S, To, at(From, 8), 8);
  EXPECT_EQ(targetAt(To), Held.Target);
  EXPECT_EQ(constantAt(at(To, 8)), 6);
  Store.copy(S, at(To, 8), at(From, 16), 4);
  EXPECT_EQ(constantAt(at(To, 8)), std::nullopt);
  EXPECT_EQ(constantAt(at(To, 16)), 7);
}

TEST_F(MemoryTest, PathsDoNotSeeEachOthersWrites) {
  const Value P = allocate();
  write(S, P, 1);
  State Other = S;
  write(Other, P, 2);
  EXPECT_EQ(constantAt(P), 1);
}

TEST_F(MemoryTest, AJoinKeepsWhatAgrees) {
  const Value P = allocate();
  State Other = S;
  write(S, P, 1);
  write(Other, P, 1);
  EXPECT_FALSE(Store.join(S, Other));
  write(S, at(P, 8), 2);
  write(Other, at(P, 8), 3);
  EXPECT_TRUE(Store.join(S, Other));
  EXPECT_FALSE(Store.join(S, Other)) << "a loop must come to an end";
  EXPECT_EQ(constantAt(P), 1);
  EXPECT_EQ(constantAt(at(P, 8)), std::nullopt);
}

TEST_F(MemoryTest, JoinedPointersPointToASummary) {
  const Value A = allocate(), B = allocate();
  EXPECT_TRUE(llvm::equal(Objects[Store.join(A, B).Target].Members,
                          std::array{A.Target, B.Target}));
  EXPECT_FALSE(Store.join(A, Value()).isPointer());
  const Value OrNull = Store.join(A, Value::integer(Make.literal(0)));
  EXPECT_EQ(OrNull.Target, A.Target);
  EXPECT_TRUE(OrNull.MayBeNull);
}

TEST_F(MemoryTest, AReadOnlyArgumentSparesOnlyTheFirstStep) {
  const Value Outer = allocate(), Inner = allocate(), Apart = allocate();
  Store.store(S, Outer, 8, Inner);
  write(S, Inner, 1);
  write(S, Apart, 2);
  Store.forgetReachable(S, Outer, /*IsReadOnly=*/true);
  EXPECT_EQ(targetAt(Outer), Inner.Target);
  EXPECT_EQ(constantAt(Inner), std::nullopt);
  EXPECT_EQ(constantAt(Apart), 2);
}

/// Runs random operations on the abstract memory and on real bytes.
class MemoryAgainstBytes : public MemoryTest {
protected:
  using Bytes = std::array<uint8_t, 32>;

  struct Place {
    Value Address;
    int64_t Offset;
    int64_t Size;
  };

  Place anyPlace(int64_t Size) {
    const int64_t Offset = Choose.between(0, 16 / Size - 1) * Size;
    if (Choose.between(0, 3) != 0)
      return {at(Buffer, Offset), Offset, Size};
    return {element(at(Buffer, Offset), Index, 8), Offset + IndexValue * 8,
            Size};
  }
  Place anyPlace() { return anyPlace(int64_t(1) << Choose.between(1, 3)); }

  void change(State &In, Bytes &Real) {
    for (int64_t Count = Choose.between(0, 4); Count != 0; --Count) {
      const Place To = anyPlace();
      if (Choose.between(0, 3) == 0) {
        const Place From = anyPlace(To.Size);
        Store.tick();
        Store.copy(In, To.Address, From.Address, To.Size);
        memmove(&Real[To.Offset], &Real[From.Offset], To.Size);
      } else {
        const int64_t Number = Choose.between(0, 3);
        write(In, To.Address, Number, To.Size);
        std::fill_n(&Real[To.Offset], To.Size, 0);
        Real[To.Offset] = Number;
      }
    }
  }

  static int64_t numberAt(const Bytes &Real, const Place &Read) {
    int64_t Number = 0;
    for (int64_t Byte = Read.Size; Byte-- != 0;)
      Number = Number * 256 + Real[Read.Offset + Byte];
    return Number;
  }

  Random Choose;
  Value Buffer;
  const Term *const Index = Make.symbol();
  int64_t IndexValue = 0;
};

TEST_F(MemoryAgainstBytes, AKnownValueIsTrueOfEveryJoinedPath) {
  int Known = 0;
  for (int Round = 0; Round != 5000; ++Round) {
    S = State();
    Buffer = allocate(Fill::Zero);
    IndexValue = Choose.between(0, 2);
    std::vector<Bytes> Outcomes(1);
    change(S, Outcomes[0]);
    if (Choose.flip()) {
      State Other = S;
      Outcomes.push_back(Outcomes[0]);
      change(S, Outcomes[0]);
      change(Other, Outcomes[1]);
      Store.join(S, Other);
    }
    const Place Read = anyPlace();
    if (const auto Number = constantAt(Read.Address, Read.Size)) {
      ++Known;
      for (const Bytes &Real : Outcomes)
        ASSERT_EQ(*Number, numberAt(Real, Read)) << "round " << Round;
    }
  }
  EXPECT_GT(Known, 1500);
}

} // namespace
} // namespace cudalint::engine
