//===- Link.cpp - Links the modules of one program ------------------------===//
//
// Rows are copied when something refers to them, starting from the own modules'
// definitions. So a duplicate body, and all that a library holds but the
// program never calls, is left behind. A row gets its id when it is first named
// and is copied when its turn comes, so the result only grows at its end and
// can be packed as it does.
//
//===----------------------------------------------------------------------===//

#include "link/Symbols.h"
#include "support/Paths.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <variant>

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

template <typename T>
constexpr bool IsPaged =
    is_one_of<T, Variable, CallSite, Syntax, Statement>::value;

template <typename T, typename ModuleT> auto &tableOf(ModuleT &M) {
  using Rows = std::conditional_t<IsPaged<T>, PagedTable<T>, Table<T>>;
  return std::get<
      std::conditional_t<std::is_const_v<ModuleT>, const Rows &, Rows &>>(
      membersOf(M));
}

/// One of the modules that are linked.
struct Input {
  Input(const Module &M, size_t Position, bool IsOwn)
      : M(M), Symbols(M, Position), Position(Position), IsOwn(IsOwn) {}

  /// Where \p Row is in the result; unset until it is needed.
  template <typename T> Id<T> &linked(Id<T> Row) {
    auto &Ids = std::get<std::vector<Id<T>>>(Linked);
    Ids.resize(tableOf<T>(M).size());
    return Ids[Row.index()];
  }

  const Module &M;
  const ModuleSymbols Symbols;
  const uint32_t Position;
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

/// The rows that get an id before they are copied.
template <template <typename...> class List>
using DeferredIds = List<Id<Variable>, Id<Function>, Id<CallSite>, Id<Syntax>,
                         Id<Statement>, Id<std::string>>;

/// Small, since nearly all of a program's rows wait at the same time.
struct PendingRow {
  uint32_t InputPosition;
  DeferredIds<std::variant> Row;
};

class Linker {
public:
  Linker(const Program &P, ArrayRef<const Module *> Modules, Layout Wanted)
      : P(P), Packs(Wanted == Layout::Packed) {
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
    copyPending();
    for (const Entity<Function> &Group :
         skim(std::get<std::deque<Entity<Function>>>(Entities)))
      mergeParameters(Group);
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
    for (const auto &[Name, Rows] : skim(BySymbol))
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

    const bool IsDefinedAgain =
        count_if(Rows, [](InputRow<T> Each) { return isDefinition(Each); }) > 1;
    std::map<std::tuple<Id<File>, unsigned, uint64_t>, Entity<T> *> Repeated;
    for (const InputRow<T> Each : Rows) {
      if (!isDefinition(Each))
        continue;
      Entity<T> *Alone = nullptr;
      Join(
          IsDefinedAgain && mayRepeat(*Each)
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
    for (const Id<Variable> V : skim(idsOf(In.M.Variables)))
      if (In.M[V].Is == Variable::Kind::Global) {
        import(In, V);
        if (In.M[V].Initializer)
          Initializers.insert(In.M[V].Initializer);
      }
    for (const Id<Function> F : skim(idsOf(In.M.Functions)))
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
      assignId(InputRow<T>{&In, Row});
    return In.linked(Row);
  }

  /// Copying later ends cycles and keeps the stack shallow.
  template <typename T> Id<T> defer(InputRow<T> Source) {
    Pending.push_back({Source.From->Position, Source.Row});
    Id<T> &Last = std::get<Id<T>>(LastIds);
    return Last = Id<T>(Last ? Last.index() + 1 : 0);
  }

  template <typename T> Entity<T> entityOf(InputRow<T> Source) const {
    const Entity<T> *Shared =
        std::get<EntityMap<T>>(EntityOf).lookup({Source.From, Source.Row});
    return Shared ? *Shared : Entity<T>{{Source}};
  }

  template <typename T> void assignId(const Entity<T> &Group) {
    const Id<T> Assigned = defer(Group.Rows.front());
    for (const InputRow<T> Each : Group.Rows)
      Each.From->linked(Each.Row) = Assigned;
  }

  template <typename T> void assignId(InputRow<T> Source) {
    Source.From->linked(Source.Row) = defer(Source);
  }

  void assignId(InputRow<File>) { llvm_unreachable("files are merged first"); }
  void assignId(InputRow<Variable> Source) { assignId(entityOf(Source)); }

  void assignId(InputRow<Function> Source) {
    const Entity<Function> Group = entityOf(Source);
    const InputRow<Function> Kept = Group.Rows.front();
    // These are the parameters that mergeParameters() adds to.
    for (const InputRow<Function> Other : drop_begin(Group.Rows))
      for (const auto &[Own, Others] : zip(Kept->Parameters, Other->Parameters))
        import(*Kept.From, Own);
    assignId(Group);
  }

  /// A type is copied at once, since its parts decide whether it is new.
  void assignId(InputRow<Type> Source) {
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

  void copyPending() {
    for (SkimScope Scope; !Pending.empty(); Scope.advance()) {
      const PendingRow Next = Pending.front();
      Pending.pop_front();
      std::visit([&](auto Row) { this->copy(Inputs[Next.InputPosition], Row); },
                 Next.Row);
    }
  }

  template <typename T> void copy(Input &In, Id<T> Row) {
    T Copy;
    if constexpr (is_one_of<T, Function, Variable>::value)
      Copy = merge(entityOf<T>({&In, Row}));
    else
      Copy = tableOf<T>(In.M)[Row];
    importParts(In, Copy);

    if constexpr (std::is_same_v<T, Function>)
      if (Packs)
        Copy.Blocks.pack();
    tableOf<T>(Result).add(std::move(Copy));
    if constexpr (IsPaged<T>)
      if (Packs)
        tableOf<T>(Result).packFilledPage();
  }

  static Function merge(const Entity<Function> &Group) {
    const InputRow<Function> Kept = Group.Rows.front();
    Function Merged = *Kept;
    Merged.IsEntry &= Kept.From->IsOwn;
    for (const InputRow<Function> Other : drop_begin(Group.Rows))
      addMissing(Merged.Annotations, Other->Annotations);
    return Merged;
  }

  /// Adds what the other declarations say to the parameters that were kept.
  void mergeParameters(const Entity<Function> &Group) {
    const InputRow<Function> Kept = Group.Rows.front();
    if (!Kept.From->linked(Kept.Row))
      return;
    for (const InputRow<Function> Other : drop_begin(Group.Rows))
      for (const auto &[Own, Others] :
           zip(Kept->Parameters, Other->Parameters)) {
        Variable &Parameter = Result.Variables[Kept.From->linked(Own)];
        addMissing(Parameter.Annotations, Other.From->M[Others].Annotations);
        // An edit of the definition would miss this declaration.
        if (!isDefinition(Other))
          Parameter.DeclarationStart = {};
      }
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
  const bool Packs;
  std::deque<Input> Inputs;
  Module Result;
  StringMap<Id<File>> FilesByPath;
  StringMap<Id<Type>> TypesByKey;
  std::tuple<std::deque<Entity<Function>>, std::deque<Entity<Variable>>>
      Entities;
  std::tuple<EntityMap<Function>, EntityMap<Variable>> EntityOf;
  std::deque<PendingRow> Pending;
  /// Of each kind, the id that was given out last.
  DeferredIds<std::tuple> LastIds;
};

} // namespace

Module link(const Program &P, ArrayRef<const Module *> Modules, Layout Wanted) {
  assert(Modules.size() == P.Modules.size());
  return Linker(P, Modules, Wanted).link();
}

} // namespace cudalint::link
