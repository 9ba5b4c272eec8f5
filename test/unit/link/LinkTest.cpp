//===- LinkTest.cpp - Grouping and linking modules ------------------------===//

#include "link/Link.h"
#include "ir/Members.h"
#include "llvm/ADT/STLExtras.h"
#include "gmock/gmock.h"
#include <algorithm>

using namespace cudalint;
using namespace cudalint::ir;
using namespace cudalint::link;
using testing::ElementsAre;

namespace {

/// Builds the module of one source file. Its functions only name things.
class Unit {
public:
  explicit Unit(const std::string &Source) : Source(Source) {
    M.Files.add({"/project/" + Source});
    M.Files.add({"/project/" + Source + ".d/../shared.h"});
    Type Row;
    Row.Spelling = "int";
    M.Types.add(Row);
  }

  Unit &defines(const std::string &Name, int64_t Constant = 0) {
    Current = declare(Name);
    M.Functions[Current].IsEntry = true;
    M.Functions[Current].Blocks.resize(1);
    add(Opcode::Literal).Number = Constant;
    return *this;
  }
  Unit &inlines(const std::string &Name, int64_t Constant = 0) {
    defines(Name, Constant);
    M.Functions[Current].IsInline = true;
    M.Functions[Current].Where.In = Header;
    return *this;
  }
  Unit &calls(const std::string &Name) {
    add(Opcode::Callee).Callee = declare(Name);
    return *this;
  }
  Unit &reads(const std::string &Field) {
    Variable Row;
    Row.Is = Variable::Kind::Field;
    Row.Name = Row.LinkName = Field;
    Row.Where.In = Header;
    Row.IsInSight = false;
    Row.Reads = 1;
    add(Opcode::Field).Subject = M.Variables.add(Row);
    return *this;
  }

  std::string Source;
  Module M;

private:
  static constexpr Id<File> Header{1};

  Id<Function> declare(const std::string &Name) {
    for (const auto &[Index, F] : llvm::enumerate(M.Functions))
      if (F.Name == Name)
        return Id<Function>(Index);
    Function Row;
    Row.Name = Row.LinkName = Name;
    Row.Where.In = Id<File>(0);
    return M.Functions.add(Row);
  }
  Instruction &add(Opcode Op) {
    Instruction &I = M.Functions[Current].Blocks[0].Instructions.emplace_back();
    I.Op = Op;
    I.OfType = Id<Type>(0);
    return I;
  }

  Id<Function> Current;
};

struct Linked {
  /// Each program's files, with a "+" before the borrowed ones.
  std::vector<std::string> Groups;
  std::vector<Module> Modules;
};

} // namespace

static Linked linkAll(const std::vector<Unit> &Units,
                      Layout Wanted = Layout::Unpacked) {
  std::vector<Summary> Summaries;
  Summaries.reserve(Units.size());
  for (const Unit &U : Units)
    Summaries.push_back(summarize(U.M, U.Source));
  Linked Result;
  for (const Program &P : formPrograms(Summaries)) {
    std::string &Group = Result.Groups.emplace_back();
    std::vector<const Module *> Modules;
    for (const size_t Index : P.Modules) {
      Group += (Modules.size() < P.OwnCount ? "" : "+") + Units[Index].Source;
      Modules.push_back(&Units[Index].M);
    }
    Result.Modules.push_back(cudalint::link::link(P, Modules, Wanted));
  }
  return Result;
}

/// The functions, with a "?" after those that have no body and a "+" after
/// those that are not entries.
static std::vector<std::string> functionsOf(const Module &M) {
  std::vector<std::string> Names;
  for (const Function &F : M.Functions) {
    Names.push_back(F.Name);
    if (!F.IsEntry)
      Names.back() += F.hasBody() ? "+" : "?";
  }
  llvm::sort(Names);
  return Names;
}

static Unit mainCalling(const std::string &Source, const std::string &Callee) {
  return Unit(Source).defines("main").calls(Callee);
}

TEST(Link, AMainDrawsInWhatItNeeds) {
  const Linked L =
      linkAll({Unit("c").defines("g"), Unit("d").defines("unused"),
               Unit("b").defines("f").calls("g"), mainCalling("a", "f")});
  ASSERT_THAT(L.Groups, ElementsAre("abc", "d"));
  EXPECT_THAT(functionsOf(L.Modules[0]), ElementsAre("f", "g", "main"));
  EXPECT_EQ(L.Modules[0].Types.size(), 1U);
  EXPECT_EQ(L.Modules[0].Files.size(), 4U);
}

TEST(Link, TwoDefinitionsMakeNone) {
  const Linked L = linkAll(
      {mainCalling("a", "f"), Unit("b").defines("f"), Unit("c").defines("f")});
  ASSERT_THAT(L.Groups, ElementsAre("a", "b", "c"));
  EXPECT_THAT(functionsOf(L.Modules[0]), ElementsAre("f?", "main"));
}

TEST(Link, AProgramKeepsItsDefinitions) {
  EXPECT_THAT(
      linkAll({mainCalling("a", "f"), Unit("b").defines("f").defines("main")})
          .Groups,
      ElementsAre("a", "b"));
}

TEST(Link, AFileThatClashesWithMainBelongsElsewhere) {
  EXPECT_THAT(linkAll({mainCalling("a", "f").defines("setUp"),
                       Unit("b").defines("f").defines("setUp")})
                  .Groups,
              ElementsAre("a", "b"));
}

TEST(Link, ALibraryDoesNotGuessAmongDefinitions) {
  const Linked L =
      linkAll({Unit("a").defines("top").calls("f").calls("g"),
               Unit("b").defines("f").defines("g"), Unit("c").defines("f")});
  ASSERT_THAT(L.Groups, ElementsAre("ab", "c"));
  EXPECT_THAT(functionsOf(L.Modules[0]), ElementsAre("f", "f?", "g", "top"));
}

TEST(Link, ASharedLibraryIsAnalysedOnceAndLendsWhatIsCalled) {
  const Linked L = linkAll({mainCalling("a", "f"), mainCalling("b", "g"),
                            Unit("c").defines("f").defines("g")});
  ASSERT_THAT(L.Groups, ElementsAre("a+c", "b+c", "c"));
  EXPECT_THAT(functionsOf(L.Modules[0]), ElementsAre("f+", "main"));
  EXPECT_THAT(functionsOf(L.Modules[1]), ElementsAre("g+", "main"));
  EXPECT_THAT(functionsOf(L.Modules[2]), ElementsAre("f", "g"));
}

TEST(Link, InlineFunctionsMergeOnlyIfTheyMeanTheSame) {
  const auto Link = [](int64_t Constant) {
    return functionsOf(
        linkAll({mainCalling("a", "f").inlines("g").inlines("h").calls("g"),
                 Unit("b")
                     .defines("f")
                     .inlines("g", Constant)
                     .inlines("h")
                     .calls("g")})
            .Modules[0]);
  };
  EXPECT_THAT(Link(0), ElementsAre("f", "g", "h", "main"));
  EXPECT_THAT(Link(1), ElementsAre("f", "g", "g", "h", "h", "main"));
}

TEST(Link, AFileBuiltTwiceDefinesWhatItsBuildsAgreeOn) {
  const auto Build = [](int64_t Constant) {
    return Unit("b").defines("same").defines("varies", Constant);
  };
  const Unit Main = mainCalling("a", "same").calls("varies");
  EXPECT_THAT(linkAll({Main, Build(0), Build(0)}).Groups, ElementsAre("ab"));
  const Linked L = linkAll({Main, Build(0), Build(1)});
  ASSERT_THAT(L.Groups, ElementsAre("ab", "b"));
  EXPECT_THAT(functionsOf(L.Modules[0]),
              ElementsAre("main", "same", "varies", "varies?"));
}

TEST(Link, AFieldIsInSightOnlyInAClosedProgram) {
  const Unit Main = mainCalling("a", "f").reads("x");
  const Unit Helper = Unit("b").defines("f").reads("x");
  const auto Field = [](const std::vector<Unit> &Units) {
    const Module M = linkAll(Units).Modules[0];
    EXPECT_EQ(M.Variables.size(), 1U);
    return *M.Variables.begin();
  };
  EXPECT_TRUE(Field({Main, Helper}).IsInSight);
  EXPECT_EQ(Field({Main, Helper}).Reads, 2U);
  EXPECT_TRUE(
      Field({Main, Helper, Unit("c").defines("main").reads("x")}).IsInSight);
  EXPECT_FALSE(Field({Main}).IsInSight);
  EXPECT_FALSE(Field({Helper}).IsInSight);
  EXPECT_FALSE(Field({Main, Helper, mainCalling("c", "f")}).IsInSight);
  EXPECT_FALSE(
      Field({Main, Helper, Unit("c").defines("plugin").reads("x")}).IsInSight);
}

TEST(Link, TheOrderOfTheModulesChangesNothing) {
  const std::vector<Unit> Units = {
      mainCalling("a", "f").inlines("i").reads("x"), mainCalling("b", "g"),
      Unit("c").defines("f").calls("g").inlines("i").reads("x"),
      Unit("d").defines("g", 1), Unit("d").defines("g", 2)};
  std::vector<size_t> Order = {0, 1, 2, 3, 4};
  const auto Bytes = [&] {
    std::vector<Unit> Shuffled;
    Shuffled.reserve(Order.size());
    for (const size_t Index : Order)
      Shuffled.push_back(Units[Index]);
    std::string All;
    for (const Module &M : linkAll(Shuffled).Modules)
      All += serialize(M);
    return All;
  };
  const std::string First = Bytes();
  while (std::next_permutation(Order.begin(), Order.end()))
    ASSERT_EQ(Bytes(), First);
}

TEST(Link, PackingChangesNoRow) {
  Unit Main = mainCalling("a", "f");
  Unit Helper = Unit("b").defines("f");
  for (int Field = 0; Field != 1000; ++Field) {
    Main.reads("x" + std::to_string(Field));
    Helper.reads("x" + std::to_string(2 * Field));
  }
  const Module Plain = linkAll({Main, Helper}).Modules[0];
  const Module Packed = linkAll({Main, Helper}, Layout::Packed).Modules[0];
  ASSERT_EQ(Packed.Variables.size(), 1500U);
  EXPECT_EQ(Packed[Id<Variable>(998)].Reads, 2U);
  EXPECT_EQ(Packed[Id<Variable>(999)].Reads, 1U);
  EXPECT_EQ(serialize(Packed), serialize(Plain));
}

TEST(Link, ASummarySurvivesStorage) {
  const Summary Before =
      summarize(mainCalling("a", "f").defines("g").reads("x").M, "/project/a");
  const std::string Bytes = serialize(Before);
  const Summary After = llvm::cantFail(deserialize<Summary>(Bytes));
  EXPECT_EQ(After.Source, "/project/a");
  EXPECT_TRUE(After.HasMain);
  EXPECT_EQ(After.NeededFunctions, Before.NeededFunctions);
  EXPECT_EQ(After.NeededVariables, Before.NeededVariables);
  EXPECT_EQ(serialize(After), Bytes);
}
