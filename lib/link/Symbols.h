//===- Symbols.h - What a module's rows mean to the linker ------*- C++ -*-===//

#ifndef CUDALINT_LINK_SYMBOLS_H
#define CUDALINT_LINK_SYMBOLS_H

#include "ir/Members.h"
#include "link/Link.h"

namespace cudalint::link {

/// The symbol of a row that no other module can name.
constexpr Symbol Private = 0;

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

  uint64_t fingerprint(Id<ir::Function> F) const;
  uint64_t fingerprint(Id<ir::Variable> V) const;

private:
  const ir::Module &M;
  std::vector<Symbol> FunctionSymbols;
  std::vector<Symbol> VariableSymbols;
  const uint64_t Identity;
  /// Empty until one is needed, since they take a pass over all the code.
  mutable std::vector<uint64_t> Fingerprints;
};

} // namespace cudalint::link

#endif // CUDALINT_LINK_SYMBOLS_H
