//===- ModelTest.cpp - A model that the engine has never heard of ---------===//

#include "../support/TestModule.h"
#include "engine/Entries.h"
#include "gmock/gmock.h"

namespace cudalint::engine {
namespace {

using ir::Operator;

/// Follows `lock(&m)`, and notes at each `probe(&m)` on which paths it is held.
class Locks final : public Model {
public:
  explicit Locks(Machine &E) : Model(ir::Opcode::Call), E(E) { E.add(*this); }

  bool KeepsPathsApart = false;
  std::vector<std::string> Probes;

private:
  struct Mutex {
    bool IsHeld = false;
  };
  struct Count {
    int Least = 0;
  };

  static bool isHeld(const Contents *C) {
    return C && C->Modelled.get<Mutex>().IsHeld;
  }

  bool execute(const ir::Instruction &I, Paths &P) override {
    const bool IsProbe = E.M[E.M[I.Site].Callee].Name == "probe";
    std::string Seen;
    for (State &S : P) {
      const Id<Object> Target = E.operand(S, I, 0).Target;
      Seen += (isHeld(E.Store.find(S, Target)) ? "held" : "free") +
              std::to_string(S.Modelled.get<Count>().Least);
      if (!IsProbe) {
        E.Store.edit(S, Target).Modelled.edit<Mutex>().IsHeld = true;
        ++S.Modelled.edit<Count>().Least;
      }
      S.Registers.emplace_back();
    }
    if (IsProbe)
      Probes.push_back(Seen);
    return true;
  }
  bool keepsApart(Id<Object>, const Contents &Own,
                  const Contents *Other) override {
    return KeepsPathsApart && isHeld(&Own) != isHeld(Other);
  }
  void joinPaths(Facts &Into, const Facts &From) override {
    int &Least = Into.edit<Count>().Least;
    Least = std::min(Least, From.get<Count>().Least);
  }
  bool joinObjects(Facts &Into, const Facts &From) override {
    Into.edit<Mutex>().IsHeld &= From.get<Mutex>().IsHeld;
    return false;
  }

  Machine &E;
};

class ModelTest : public testing::Test, protected ir::TestModule {
protected:
  std::vector<std::string> probes(bool KeepsPathsApart = false,
                                  Budgets Limits = {}) {
    const CallGraph Graph(M, [](const ir::Function &) { return true; });
    Machine E(M, Graph, Writers(M), Limits);
    Locks Observer(E);
    Observer.KeepsPathsApart = KeepsPathsApart;
    EXPECT_THAT(runEntries(E).Abandoned, testing::IsEmpty());
    return Observer.Probes;
  }

  /// if (flag) { lock(&m); probe(&m); } else probe(&m); probe(&m);
  void defineBranch() {
    const auto Flag = M[define("f", {{Int, "flag"}}, 4)].Parameters[0];
    declare(Guard);
    endBlock({1, 2}, read(Flag));
    call(Lock, {address(Guard)});
    call(Probe, {address(Guard)});
    endBlock({3});
    call(Probe, {address(Guard)});
    endBlock({3});
    call(Probe, {address(Guard)});
  }

  /// \p Depth nested loops of `for (i = 0; i < n; ++i)` around a probe.
  void defineLoops(uint32_t Depth) {
    const uint32_t Innermost = 2 * Depth;
    const auto N = M[define("f", {{Long, "n"}}, (3 * Depth) + 2)].Parameters[0];
    std::vector<Id<ir::Variable>> Counters;
    declare(Guard);
    for (uint32_t Level = 0; Level != Depth; ++Level) {
      Counters.push_back(variable("i", Long));
      store(Long, declare(Counters.back()), literal(0));
      endBlock({(2 * Level) + 1});
      endBlock({(2 * Level) + 2, Innermost + Depth - Level + 1},
               binary(Operator::Less, read(Counters.back()), read(N)));
    }
    call(Probe, {address(Guard)});
    endBlock({Innermost + 1});
    for (uint32_t Level = Depth; Level-- != 0;) {
      store(Long, address(Counters[Level]),
            binary(Operator::Add, read(Counters[Level]), literal(1)));
      endBlock({(2 * Level) + 1});
    }
  }

  const Id<ir::Function> Lock = library("lock", {{VoidPointer}});
  const Id<ir::Function> Probe = library("probe", {{VoidPointer}});
  const Id<ir::Variable> Guard = variable("m", Int);
};

TEST_F(ModelTest, AModelJoinsItsOwnFacts) {
  defineBranch();
  EXPECT_THAT(probes(), testing::ElementsAre("held1", "free0", "free0"));
}

TEST_F(ModelTest, AModelKeepsPathsApart) {
  defineBranch();
  EXPECT_EQ(probes(/*KeepsPathsApart=*/true).back(), "held1free0");
}

TEST_F(ModelTest, DeepLoopsDoNotMultiplyTheirRuns) {
  defineLoops(12);
  Budgets Exact, Resuming;
  Exact.LoopDepth = 12;
  Resuming.LoopDepth = 2;
  EXPECT_GE(probes(false, Exact).size(), 1U << 12);
  EXPECT_THAT(probes(false, Resuming).size(),
              testing::AllOf(testing::Ge(4U), testing::Lt(50U)));
}

} // namespace
} // namespace cudalint::engine
