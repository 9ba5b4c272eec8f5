//===- Link.h - From translation units to programs --------------*- C++ -*-===//
//
// A compile database does not say which files make up which program, so that
// is worked out from what each module defines and needs. Summaries are enough
// to form the programs; only linking one needs its modules.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_LINK_LINK_H
#define CUDALINT_LINK_LINK_H

#include "ir/Module.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint::link {

/// A hash of the name by which modules share a function, a global or a field.
using Symbol = uint64_t;

/// What a module offers to the others and takes from them.
struct Summary {
  struct Definition {
    Symbol Name = 0;
    /// Differs if other flags have changed the code, or code that it calls.
    uint64_t Fingerprint = 0;
    /// Whether a program can hold only one definition of it.
    bool IsExclusive = false;

    friend auto membersOf(Definition &X) {
      return std::tie(X.Name, X.Fingerprint, X.IsExclusive);
    }
  };

  /// The file that was compiled.
  std::string Source;
  /// Of the whole module.
  uint64_t Fingerprint = 0;
  bool HasMain = false;
  std::vector<Definition> Definitions;
  /// The user's functions that it names and does not define.
  std::vector<Symbol> NeededFunctions;
  /// The fields that it names, and the globals that it does not define.
  std::vector<Symbol> NeededVariables;

  friend auto membersOf(Summary &X) {
    return std::tie(X.Source, X.Fingerprint, X.HasMain, X.Definitions,
                    X.NeededFunctions, X.NeededVariables);
  }
};

/// \p Source must be spelled alike each time that a file is compiled.
Summary summarize(const ir::Module &M, llvm::StringRef Source);

/// Modules that are analysed together: a `main` with the files that only it
/// uses, or a library.
struct Program {
  /// Indices of summaries. The first OwnCount are analysed here. The others
  /// are analysed in another program, and only lend the code that is called.
  std::vector<size_t> Modules;
  size_t OwnCount = 0;
  /// Whether it has a `main` and a definition of every function that it names.
  bool IsClosed = false;
  /// Sorted. Names that may mean a definition other than the one in Modules.
  std::vector<Symbol> Ambiguous;
  /// Sorted. Variables that code outside the own modules may use.
  std::vector<Symbol> Exposed;
};

/// Makes each module the own module of just one program, except that of
/// identical modules only one is used. The order of \p Summaries changes
/// nothing but the indices.
std::vector<Program> formPrograms(llvm::ArrayRef<Summary> Summaries);

/// How a linked module holds its rows. They are the same either way.
enum class Layout { Unpacked, Packed };

/// \p Modules are those that P.Modules names, in that order. The result depends
/// on them and on the other members of \p P, but not on the indices, and does
/// not refer to them.
ir::Module link(const Program &P, llvm::ArrayRef<const ir::Module *> Modules,
                Layout Wanted);

} // namespace cudalint::link

#endif // CUDALINT_LINK_LINK_H
