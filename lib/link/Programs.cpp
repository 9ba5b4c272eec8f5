//===- Programs.cpp - Groups modules into programs ------------------------===//
//
// A `main` draws in the files that define what it needs, as a linker draws
// members from an archive. A file that just one `main` draws in is analysed
// with it. The other files form libraries, which are analysed once.
//
//===----------------------------------------------------------------------===//

#include "link/Link.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include <optional>

using namespace llvm;

namespace cudalint::link {

static auto needsOf(const Summary &S) {
  return concat<const Symbol>(S.NeededFunctions, S.NeededVariables);
}

static void sortAndUnique(std::vector<Symbol> &Names) {
  sort(Names);
  Names.erase(llvm::unique(Names), Names.end());
}

namespace {

/// A module, as the grouping sees it.
struct Unit {
  const Summary *Of = nullptr;
  /// Another build of an earlier unit's file. It defines nothing for others.
  bool IsRebuild = false;
  /// How many programs with a `main` draw it in.
  unsigned Users = 0;

  bool startsProgram() const { return Of->HasMain && !IsRebuild; }
  bool belongsToOneMain() const { return Users == 1; }
};

/// What all the units together do with one name.
struct NameUse {
  /// The units without a `main` that define it.
  SmallVector<unsigned, 1> Providers;
  /// Its definitions, those beside a `main` included.
  unsigned Definitions = 0;
  /// Whether two builds of one file define it differently.
  bool DependsOnFlags = false;
  /// The units that need it as a variable, and those of them in libraries.
  unsigned Needers = 0;
  unsigned LibraryNeeders = 0;
};

class Grouper {
public:
  explicit Grouper(ArrayRef<Summary> Summaries) : Summaries(Summaries) {
    chooseUnits();
    indexDefinitions();
  }

  std::vector<Program> group() && {
    std::vector<std::vector<unsigned>> Executables;
    for (const auto &[Index, U] : enumerate(Units))
      if (U.startsProgram())
        Executables.push_back(drawIn({unsigned(Index)}));
    for (const std::vector<unsigned> &Members : Executables)
      for (const unsigned Member : Members)
        ++Units[Member].Users;
    countNeeders();

    std::vector<Program> Programs;
    for (std::vector<unsigned> &Members : Executables) {
      const auto Lent = std::stable_partition(
          Members.begin(), Members.end(),
          [&](unsigned Each) { return Units[Each].belongsToOneMain(); });
      Programs.push_back(describe(Members, Lent - Members.begin()));
    }
    for (const auto &[Leader, Own] : libraries())
      Programs.push_back(describe(drawIn(Own), Own.size()));
    return Programs;
  }

private:
  /// Puts the units in an order of their own, with the fullest build of each
  /// file first.
  void chooseUnits() {
    std::vector<const Summary *> Sorted;
    append_range(Sorted, make_pointer_range(Summaries));
    stable_sort(Sorted, [](const Summary *A, const Summary *B) {
      return std::tuple(StringRef(A->Source), B->Definitions.size(),
                        A->Fingerprint) < std::tuple(StringRef(B->Source),
                                                     A->Definitions.size(),
                                                     B->Fingerprint);
    });
    for (const Summary *S : Sorted) {
      const bool IsRebuild =
          !Units.empty() && Units.back().Of->Source == S->Source;
      if (!IsRebuild || Units.back().Of->Fingerprint != S->Fingerprint)
        Units.push_back({S, IsRebuild});
    }
  }

  void indexDefinitions() {
    DenseMap<Symbol, uint64_t> InThisFile;
    for (const auto &[Index, U] : enumerate(Units)) {
      if (!U.IsRebuild)
        InThisFile.clear();
      for (const Summary::Definition &D : U.Of->Definitions) {
        NameUse &Use = Names[D.Name];
        const auto [Known, IsNew] =
            InThisFile.try_emplace(D.Name, D.Fingerprint);
        Use.DependsOnFlags |= !U.Of->HasMain && Known->second != D.Fingerprint;
        Use.Definitions += IsNew;
        if (!U.IsRebuild && !U.Of->HasMain)
          Use.Providers.push_back(Index);
      }
    }
  }

  void countNeeders() {
    for (const Unit &U : Units)
      for (const Symbol Name : U.Of->NeededVariables) {
        ++Names[Name].Needers;
        Names[Name].LibraryNeeders += !U.belongsToOneMain();
      }
  }

  const NameUse &useOf(Symbol Name) const {
    static const NameUse Unused;
    const auto Found = Names.find(Name);
    return Found == Names.end() ? Unused : Found->second;
  }

  /// A library may end up beside any `main`, and so with its definitions.
  bool isAmbiguous(Symbol Name, bool HasMain) const {
    const NameUse &Use = useOf(Name);
    return Use.DependsOnFlags || (!HasMain && Use.Definitions > 1);
  }

  std::optional<unsigned> providerOf(Symbol Name, bool HasMain) const {
    const NameUse &Use = useOf(Name);
    if (Use.Providers.size() != 1 || (!HasMain && Use.Definitions > 1))
      return std::nullopt;
    return Use.Providers.front();
  }

  /// \p Roots, followed by the units that they need, directly or not.
  std::vector<unsigned> drawIn(ArrayRef<unsigned> Roots) const {
    const Summary &First = *Units[Roots.front()].Of;
    DenseSet<Symbol> BesideMain;
    if (First.HasMain)
      for (const Summary::Definition &D : First.Definitions)
        BesideMain.insert(D.Name);
    const auto CanJoin = [&](const Summary &S) {
      return S.Source != First.Source &&
             none_of(S.Definitions, [&](const Summary::Definition &D) {
               return D.IsExclusive && BesideMain.contains(D.Name);
             });
    };

    std::vector<unsigned> Members = Roots;
    DenseSet<unsigned> Considered(Roots.begin(), Roots.end());
    for (size_t Next = 0; Next < Members.size(); ++Next)
      for (const Symbol Name : needsOf(*Units[Members[Next]].Of))
        if (const auto Provider = providerOf(Name, First.HasMain);
            Provider && !BesideMain.contains(Name) &&
            Considered.insert(*Provider).second &&
            CanJoin(*Units[*Provider].Of))
          Members.push_back(*Provider);
    return Members;
  }

  /// The units that no `main` has for itself, joined by what they need.
  MapVector<unsigned, std::vector<unsigned>> libraries() const {
    IntEqClasses Joined(Units.size());
    for (const auto &[Index, U] : enumerate(Units))
      if (!U.belongsToOneMain() && !U.IsRebuild)
        for (const Symbol Name : needsOf(*U.Of))
          if (const auto Provider = providerOf(Name, /*HasMain=*/false))
            Joined.join(Index, *Provider);
    MapVector<unsigned, std::vector<unsigned>> Libraries;
    for (const auto &[Index, U] : enumerate(Units))
      if (!U.belongsToOneMain())
        Libraries[Joined.findLeader(Index)].push_back(Index);
    return Libraries;
  }

  /// The variables of \p Own that a unit which may be linked with them needs.
  std::vector<Symbol> exposedBy(ArrayRef<unsigned> Own) const {
    DenseMap<Symbol, unsigned> OwnNeeders;
    for (const unsigned Member : Own) {
      for (const Summary::Definition &D : Units[Member].Of->Definitions)
        OwnNeeders.try_emplace(D.Name);
      for (const Symbol Name : Units[Member].Of->NeededVariables)
        ++OwnNeeders[Name];
    }
    const bool IsExecutable = Units[Own.front()].startsProgram();
    std::vector<Symbol> Exposed;
    for (const auto &[Name, Count] : OwnNeeders)
      if (IsExecutable ? useOf(Name).LibraryNeeders != 0
                       : useOf(Name).Needers > Count)
        Exposed.push_back(Name);
    sort(Exposed);
    return Exposed;
  }

  Program describe(ArrayRef<unsigned> Members, size_t OwnCount) const {
    const Unit &First = Units[Members.front()];
    Program P;
    P.OwnCount = OwnCount;
    P.IsClosed = First.startsProgram();
    P.Exposed = exposedBy(Members.take_front(OwnCount));
    DenseSet<Symbol> Defined;
    for (const unsigned Member : Members) {
      P.Modules.push_back(Units[Member].Of - Summaries.data());
      for (const Summary::Definition &D : Units[Member].Of->Definitions)
        Defined.insert(D.Name);
    }
    for (const unsigned Member : Members) {
      for (const Symbol Name : needsOf(*Units[Member].Of))
        if (Defined.contains(Name) && isAmbiguous(Name, First.Of->HasMain))
          P.Ambiguous.push_back(Name);
      P.IsClosed &= all_of(Units[Member].Of->NeededFunctions,
                           [&](Symbol Name) { return Defined.contains(Name); });
    }
    sortAndUnique(P.Ambiguous);
    P.IsClosed &= P.Ambiguous.empty();
    return P;
  }

  ArrayRef<Summary> Summaries;
  std::vector<Unit> Units;
  DenseMap<Symbol, NameUse> Names;
};

} // namespace

std::vector<Program> formPrograms(ArrayRef<Summary> Summaries) {
  return Grouper(Summaries).group();
}

} // namespace cudalint::link
