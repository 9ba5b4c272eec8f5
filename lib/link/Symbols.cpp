//===- Symbols.cpp - What a module's rows mean to the linker --------------===//

#include "link/Symbols.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace cudalint::ir;

namespace cudalint::link {

/// How many calls deep a fingerprint looks: further than the analysis does.
static constexpr unsigned FingerprintDepth = 32;

static uint64_t kindOf(const Module &M, Id<Variable> V) {
  return uint64_t(M[V].OfType ? M[M[V].OfType].Is : Type::Kind::Other);
}

// A C name says nothing of the type, so the outline of the type is added.
static Symbol symbolOf(const Module &M, Id<Function> F) {
  Symbol Name = xxh3_64bits(M[F].LinkName);
  for (const Id<Variable> Parameter : M[F].Parameters)
    Name = stable_hash_combine(Name, kindOf(M, Parameter));
  return Name;
}

static Symbol symbolOf(const Module &M, Id<Variable> V) {
  return stable_hash_combine(xxh3_64bits(M[V].LinkName), kindOf(M, V));
}

template <typename TableT>
static std::vector<Symbol> symbolsOf(const Module &M, const TableT &Rows) {
  std::vector<Symbol> Symbols(Rows.size(), Private);
  DenseMap<Symbol, uint32_t> First;
  for (const auto Row : skim(idsOf(Rows))) {
    if (Rows[Row].LinkName.empty())
      continue;
    // Rows with one name, as two lambdas may be, cannot be told apart.
    const Symbol Name = symbolOf(M, Row);
    const auto [Known, IsNew] = First.try_emplace(Name, Row.index());
    Symbols[Known->second] = IsNew ? Name : Private;
  }
  return Symbols;
}

namespace {

/// Hashes what a function does, in terms that are the same in every module.
class BodyHasher {
public:
  BodyHasher(const Module &M, const Function &F, uint64_t Identity)
      : M(M), F(F), Identity(Identity) {
    forEachLeaf(F, *this);
  }

  uint64_t hash() const { return stable_hash_combine(Words); }
  /// The functions whose bodies are part of what this one means.
  std::vector<Id<Function>> takeCallees() { return std::move(Callees); }

  template <typename T> void operator()(const T &Number) {
    Words.push_back(uint64_t(Number));
  }
  void operator()(const std::string &Text) {
    Words.push_back(xxh3_64bits(Text));
  }
  /// Files, syntax and statements only say how the code was written.
  template <typename T> void operator()(const Id<T> &Row) {
    if constexpr (is_one_of<T, Type, Variable, Function, CallSite,
                            std::string>::value)
      if (Row)
        add(Row);
  }

private:
  void add(Id<std::string> Row) { (*this)(M.Strings[Row]); }
  void add(Id<CallSite> Row) { forEachLeaf(M[Row], *this); }

  void add(Id<Type> Row) {
    (*this)(M[Row].Spelling);
    (*this)(M[Row].Size);
  }

  void add(Id<Function> Row) {
    (*this)(M[Row].Name);
    (*this)(M[Row].LinkName);
    if (M[Row].IsInline || M[Row].LinkName.empty() || !F.IsInline)
      Callees.push_back(Row);
  }

  void add(Id<Variable> Row) {
    const Variable &V = M[Row];
    (*this)(V.Name);
    (*this)(V.Offset);
    if (V.Is != Variable::Kind::Global || !V.Where ||
        (F.IsInline && !V.LinkName.empty()))
      return;
    (*this)(V.In);
    if (V.Initializer)
      Callees.push_back(V.Initializer);
    if (V.LinkName.empty() && !V.IsConst)
      (*this)(Identity);
  }

  const Module &M;
  const Function &F;
  const uint64_t Identity;
  std::vector<stable_hash> Words;
  std::vector<Id<Function>> Callees;
};

} // namespace

static std::vector<uint64_t> fingerprintsOf(const Module &M,
                                            uint64_t Identity) {
  std::vector<uint64_t> Hashes;
  std::vector<std::vector<Id<Function>>> Callees;
  for (const Function &F : skim(M.Functions)) {
    Callees.emplace_back();
    Hashes.push_back(0);
    if (!F.hasBody())
      continue;
    BodyHasher Hasher(M, F, Identity);
    Hashes.back() = Hasher.hash();
    Callees.back() = Hasher.takeCallees();
  }
  for (unsigned Depth = 0; Depth < FingerprintDepth; ++Depth) {
    const std::vector<uint64_t> Shallower = Hashes;
    for (const auto &[Hash, Called] : zip_equal(Hashes, Callees))
      for (const Id<Function> Callee : Called)
        Hash = stable_hash_combine(Hash, Shallower[Callee.index()]);
  }
  return Hashes;
}

ModuleSymbols::ModuleSymbols(const Module &M, uint64_t Identity)
    : M(M), FunctionSymbols(symbolsOf(M, M.Functions)),
      VariableSymbols(symbolsOf(M, M.Variables)), Identity(Identity) {}

bool ModuleSymbols::defines(Id<Function> F) const {
  return M[F].hasBody() || is_contained(M.Unlowered, F);
}

uint64_t ModuleSymbols::fingerprint(Id<Function> F) const {
  if (Fingerprints.empty())
    Fingerprints = fingerprintsOf(M, Identity);
  return Fingerprints[F.index()];
}

uint64_t ModuleSymbols::fingerprint(Id<Variable> V) const {
  return stable_hash_combine(
      uint64_t(M[V].In), M.sizeOf(M[V].OfType), M[V].Offset,
      M[V].Initializer ? fingerprint(M[V].Initializer) : 0);
}

} // namespace cudalint::link
