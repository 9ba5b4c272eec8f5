//===- Symbols.h - What a module's rows mean to the linker ------*- C++ -*-===//

#ifndef CUDALINT_LINK_SYMBOLS_H
#define CUDALINT_LINK_SYMBOLS_H

#include "ir/Members.h"
#include "link/Link.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace cudalint::link {

/// The symbol of a row that no other module can name.
constexpr Symbol Private = 0;

/// Calls \p Visit on each number, string and id within \p X.
template <typename T, typename Visitor> void forEachLeaf(T &X, Visitor &Visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (IsNumber<Plain> || ir::IsId<Plain> ||
                std::is_same_v<Plain, std::string>) {
    Visit(X);
  } else if constexpr (IsList<Plain>) {
    for (auto &Each : X)
      forEachLeaf(Each, Visit);
  } else {
    std::apply([&](auto &...Member) { (forEachLeaf(Member, Visit), ...); },
               membersOf(X));
  }
}

/// Names the functions and variables of one module, and tells their
/// definitions apart.
class ModuleSymbols {
public:
  /// Code that uses the module's private state has the same fingerprint only
  /// in modules with the same \p Identity.
  ModuleSymbols(const ir::Module &M, uint64_t Identity);

  Symbol symbol(Id<ir::Function> F) const { return FunctionSymbols[F.index()]; }
  Symbol symbol(Id<ir::Variable> V) const { return VariableSymbols[V.index()]; }

  bool defines(Id<ir::Function> F) const;
  bool defines(Id<ir::Variable> V) const { return bool(M[V].Initializer); }

  uint64_t fingerprint(Id<ir::Function> F) const {
    return Fingerprints[F.index()];
  }
  uint64_t fingerprint(Id<ir::Variable> V) const;

private:
  const ir::Module &M;
  std::vector<Symbol> FunctionSymbols;
  std::vector<Symbol> VariableSymbols;
  std::vector<uint64_t> Fingerprints;
};

/// The ids of the rows of \p Rows.
template <typename T> auto idsOf(const Table<T> &Rows) {
  return llvm::map_range(llvm::seq(Rows.size()),
                         [](uint32_t Index) { return Id<T>(Index); });
}

} // namespace cudalint::link

#endif // CUDALINT_LINK_SYMBOLS_H
