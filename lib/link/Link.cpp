//===- Link.cpp - Links the modules of one program ------------------------===//
//
// Rows are copied when something refers to them, starting from the own modules'
// definitions. So a duplicate body, and all that a library holds but the
// program never calls, is left behind.
//
//===----------------------------------------------------------------------===//

#include "link/Symbols.h"
#include "support/Paths.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <map>

using namespace llvm;
using namespace cudalint::ir;

namespace cudalint::link {

/// A write to one member of a union changes the others unseen. A link name is a
/// USR, which marks a named, an anonymous and a typedef's union in these ways.
static bool isInUnion(const Variable &V) {
  const StringRef Name = V.LinkName;
  return Name.contains("@U@") || Name.contains("@Ua@") || Name.contains("@UA@");
}

static void addMissing(std::vector<std::string> &To,
                       ArrayRef<std::string> From) {
  for (const std::string &Each : From)
    if (!is_contained(To, Each))
      To.push_back(Each);
}

namespace {

template <typename T, typename ModuleT> auto &tableOf(ModuleT &M) {
  using Rows =
      std::conditional_t<std::is_const_v<ModuleT>, const Table<T>, Table<T>>;
  return std::get<Rows &>(membersOf(M));
}

/// One of the modules that are linked.
struct Input {
  Input(const Module &M, size_t Position, bool IsOwn)
      : M(M), Symbols(M, Position), IsOwn(IsOwn) {}

  /// Where \p Row is in the result; unset until it is needed.
  template <typename T> Id<T> &linked(Id<T> Row) {
    auto &Ids = std::get<std::vector<Id<T>>>(Linked);
    Ids.resize(tableOf<T>(M).size());
    return Ids[Row.index()];
  }

  const Module &M;
  const ModuleSymbols Symbols;
  const bool IsOwn;

private:
  template <typename... T> using IdLists = std::tuple<std::vector<Id<T>>...>;
  IdLists<File, Type, Variable, Function, CallSite, Syntax, Statement,
          std::string>
      Linked;
};

template <typename T> struct InputRow {
  Input *From;
  Id<T> Row;

  const T &operator*() const { return From->M[Row]; }
  const T *operator->() const { return &**this; }
};

/// The rows of several modules that stand for one function or variable.
template <typename T> struct Entity {
  /// The first is the one that is kept: a definition, if there is any.
  SmallVector<InputRow<T>, 1> Rows;
  /// Whether the program has something else of the same name.
  bool HasNamesake = false;
};

class Linker {
public:
  Linker(const Program &P, ArrayRef<const Module *> Modules) : P(P) {
    for (const auto &[Position, M] : enumerate(Modules))
      Inputs.emplace_back(*M, Position, Position < P.OwnCount);
  }

  Module link() && {
    for (Input &In : Inputs)
      mergeFiles(In);
    resolve<Function>();
    resolve<Variable>();
    for (Input &In : Inputs)
      if (In.IsOwn)
        importDefinitions(In);
    for (; !Pending.empty(); Pending.pop_front())
      Pending.front()();
    sort(Result.Unlowered);
    Result.Unlowered.erase(llvm::unique(Result.Unlowered),
                           Result.Unlowered.end());
    return std::move(Result);
  }

private:
  template <typename T>
  using EntityMap = DenseMap<std::pair<const Input *, Id<T>>, Entity<T> *>;

  void mergeFiles(Input &In) {
    for (const Id<File> Row : idsOf(In.M.Files)) {
      File Copy = In.M.Files[Row];
      // Two files may reach one header by different paths.
      Copy.Path = realPath(Copy.Path);
      Id<File> &Known = FilesByPath[Copy.Path];
      if (!Known)
        Known = Result.Files.add(Copy);
      // An edit of a header that C includes has to be C.
      Result.Files[Known].IsC |= Copy.IsC;
      In.linked(Row) = Known;
    }
  }

  /// Whether a definition that a header gives to several modules is one thing.
  static bool mayRepeat(const Function &F) { return F.IsInline; }
  /// Each module has a device variable of its own, unless it says `extern`.
  static bool mayRepeat(const Variable &V) {
    return V.In == Variable::Storage::Host ||
           V.In == Variable::Storage::Unknown;
  }

  static bool isDefinition(InputRow<Function> F) {
    return F.From->Symbols.defines(F.Row);
  }
  static bool isDefinition(InputRow<Variable> V) {
    return V->Is == Variable::Kind::Field || V.From->Symbols.defines(V.Row);
  }

  /// Decides which rows of kind \p T stand for the same thing.
  template <typename T> void resolve() {
    DenseMap<Symbol, SmallVector<InputRow<T>, 1>> BySymbol;
    for (Input &In : Inputs)
      for (const Id<T> Row : idsOf(tableOf<T>(In.M)))
        if (const Symbol Name = In.Symbols.symbol(Row); Name != Private)
          BySymbol[Name].push_back({&In, Row});
    for (const auto &[Name, Rows] : BySymbol)
      resolve<T>(Rows, binary_search(P.Ambiguous, Name));
  }

  template <typename T>
  void resolve(ArrayRef<InputRow<T>> Rows, bool IsAmbiguous) {
    auto &Storage = std::get<std::deque<Entity<T>>>(Entities);
    const size_t First = Storage.size();
    const auto Join = [&](Entity<T> *&Group, InputRow<T> Each) {
      if (!Group)
        Group = &Storage.emplace_back();
      Group->Rows.push_back(Each);
      std::get<EntityMap<T>>(EntityOf)[{Each.From, Each.Row}] = Group;
    };

    std::map<std::tuple<Id<File>, unsigned, uint64_t>, Entity<T> *> Repeated;
    for (const InputRow<T> Each : Rows) {
      if (!isDefinition(Each))
        continue;
      Entity<T> *Alone = nullptr;
      Join(
          mayRepeat(*Each)
              ? Repeated[{import(*Each.From, Each->Where.In), Each->Where.Begin,
                          Each.From->Symbols.fingerprint(Each.Row)}]
              : Alone,
          Each);
    }
    Entity<T> *Declared =
        Storage.size() == First + 1 && !IsAmbiguous ? &Storage.back() : nullptr;
    for (const InputRow<T> Each : Rows)
      if (!isDefinition(Each))
        Join(Declared, Each);
    for (Entity<T> &Each : drop_begin(Storage, First))
      Each.HasNamesake = Storage.size() > First + 1;
  }

  void importDefinitions(Input &In) {
    // Globals keep their order, which is that of their initializers.
    DenseSet<Id<Function>> Initializers;
    for (const Id<Variable> V : idsOf(In.M.Variables))
      if (In.M[V].Is == Variable::Kind::Global) {
        import(In, V);
        if (In.M[V].Initializer)
          Initializers.insert(In.M[V].Initializer);
      }
    for (const Id<Function> F : idsOf(In.M.Functions))
      if (In.M[F].hasBody() && !Initializers.contains(F))
        import(In, F);
    for (const Id<Function> F : In.M.Unlowered)
      Result.Unlowered.push_back(import(In, F));
  }

  /// Makes the ids within \p Row, which are those of \p In, the result's.
  template <typename T> void importParts(Input &In, T &Row) {
    auto Translate = [&](auto &Leaf) {
      if constexpr (IsId<std::decay_t<decltype(Leaf)>>)
        Leaf = this->import(In, Leaf);
    };
    forEachLeaf(Row, Translate);
  }

  template <typename T> Id<T> import(Input &In, Id<T> Row) {
    if (!Row)
      return {};
    if (!In.linked(Row))
      copy(InputRow<T>{&In, Row});
    return In.linked(Row);
  }

  /// Adds \p Copy at once and imports its parts later, which ends cycles and
  /// keeps the stack shallow.
  template <typename T> Id<T> add(Input &In, T Copy) {
    const Id<T> Added = tableOf<T>(Result).add(std::move(Copy));
    Pending.emplace_back(
        [this, &In, Added] { importParts(In, tableOf<T>(Result)[Added]); });
    return Added;
  }

  template <typename T> void copy(InputRow<T> Source) {
    Input &In = *Source.From;
    In.linked(Source.Row) = add(In, tableOf<T>(In.M)[Source.Row]);
  }

  template <typename T> void copyEntity(InputRow<T> Source) {
    const Entity<T> Alone{{Source}};
    const Entity<T> *Shared =
        std::get<EntityMap<T>>(EntityOf).lookup({Source.From, Source.Row});
    const Entity<T> &Group = Shared ? *Shared : Alone;
    const Id<T> Added = add(*Group.Rows.front().From, merge(Group));
    for (const InputRow<T> Each : Group.Rows)
      Each.From->linked(Each.Row) = Added;
  }

  void copy(InputRow<Variable> Source) { copyEntity(Source); }
  void copy(InputRow<Function> Source) { copyEntity(Source); }

  void copy(InputRow<Type> Source) {
    Input &In = *Source.From;
    Type Copy = *Source;
    Copy.Fields.clear();
    importParts(In, Copy);
    const std::string Key = serialize(Copy, Source->Fields.size());

    // Types without a name, such as two lambdas, only look alike.
    Id<Type> Unshared;
    Id<Type> &Known = Copy.IsNameable ? TypesByKey[Key] : Unshared;
    if (!Known) {
      Known = Result.Types.add(std::move(Copy));
      for (const Id<Variable> Field : Source->Fields)
        Result.Types[Known].Fields.push_back(import(In, Field));
    }
    In.linked(Source.Row) = Known;
    for (const auto &[Field, Kept] :
         zip_equal(Source->Fields, Result[Known].Fields))
      if (!In.linked(Field))
        In.linked(Field) = Kept;
  }

  Function merge(const Entity<Function> &Group) {
    const InputRow<Function> Kept = Group.Rows.front();
    Function Merged = *Kept;
    Merged.IsEntry &= Kept.From->IsOwn;
    for (const InputRow<Function> Other : drop_begin(Group.Rows)) {
      addMissing(Merged.Annotations, Other->Annotations);
      for (const auto &[Own, Others] :
           zip(Kept->Parameters, Other->Parameters)) {
        Variable &Parameter = Result.Variables[import(*Kept.From, Own)];
        addMissing(Parameter.Annotations, Other.From->M[Others].Annotations);
        // An edit of the definition would miss this declaration.
        if (!isDefinition(Other))
          Parameter.DeclarationStart = {};
      }
    }
    return Merged;
  }

  Variable merge(const Entity<Variable> &Group) const {
    const InputRow<Variable> Kept = Group.Rows.front();
    Variable Merged = *Kept;
    if (Merged.Is != Variable::Kind::Global &&
        Merged.Is != Variable::Kind::Field)
      return Merged;
    // A mention in a shared header counts once for each module. A fix needs to
    // account for every mention, so too high a count only withholds it.
    for (const InputRow<Variable> Other : drop_begin(Group.Rows)) {
      Merged.Reads += Other->Reads;
      Merged.Uses += Other->Uses;
      Merged.IsModified |= Other->IsModified;
      Merged.DeclarationStart = {};
      addMissing(Merged.Annotations, Other->Annotations);
      if (Merged.In == Variable::Storage::Unknown)
        Merged.In = Other->In;
    }
    Merged.IsInSight = isInSight(Group);
    // Code that is left behind may change it before `main` starts.
    if (!Kept.From->IsOwn && !Merged.IsConst)
      Merged.Initializer = {};
    return Merged;
  }

  bool isInSight(const Entity<Variable> &Group) const {
    const InputRow<Variable> Kept = Group.Rows.front();
    const Symbol Name = Kept.From->Symbols.symbol(Kept.Row);
    if (!Kept.From->IsOwn)
      return false;
    if (Name == Private)
      return Kept->IsInSight;
    // Only its class can name such a field, and one module holds all of that.
    if (Kept->Is == Variable::Kind::Field &&
        any_of(Group.Rows, [](InputRow<Variable> Each) {
          return Each.From->IsOwn && Each->IsInSight;
        }))
      return true;
    if (binary_search(P.Exposed, Name) || !isDefinition(Kept))
      return false;
    if (P.IsClosed && !Group.HasNamesake && !isInUnion(*Kept))
      return true;
    return all_of(Group.Rows,
                  [](InputRow<Variable> Each) { return Each->IsInSight; });
  }

  const Program &P;
  std::deque<Input> Inputs;
  Module Result;
  StringMap<Id<File>> FilesByPath;
  StringMap<Id<Type>> TypesByKey;
  std::tuple<std::deque<Entity<Function>>, std::deque<Entity<Variable>>>
      Entities;
  std::tuple<EntityMap<Function>, EntityMap<Variable>> EntityOf;
  std::deque<std::function<void()>> Pending;
};

} // namespace

Module link(const Program &P, ArrayRef<const Module *> Modules) {
  assert(Modules.size() == P.Modules.size());
  return Linker(P, Modules).link();
}

} // namespace cudalint::link
