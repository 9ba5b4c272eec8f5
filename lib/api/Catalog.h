//===- Catalog.h - Finds the table row of a call ----------------*- C++ -*-===//
//
// A row is bound by the callee's resolved name, and only where the arguments
// have the types that its roles need.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_API_CATALOG_H
#define CUDALINT_API_CATALOG_H

#include "api/Spans.h"
#include "api/Wrappers.h"
#include "llvm/ADT/DenseMap.h"

namespace cudalint::api {

/// Where a call has the operand for a role.
struct Binding {
  Role Is;
  unsigned Position;
  /// The argument's type, or the member's.
  Id<ir::Type> OfType;
  /// For a member of the argument, the innermost field and its offset.
  Id<ir::Variable> Member;
  uint64_t Offset = 0;
  /// If it counts only for some values of another member, those, one bit each,
  /// and that member's offset.
  uint32_t Selected = 0;
  uint64_t SelectorOffset = 0;
  std::optional<BoundSpan> Spans = std::nullopt;
};

struct BoundFunction {
  const Function *Row;
  /// As the user knows it, without a suffix such as "_v2".
  llvm::StringRef Name;
  llvm::SmallVector<Binding, 4> Bindings;
};

/// Drops what the headers' macros add to a name.
llvm::StringRef publicName(llvm::StringRef Name);

class Catalog {
public:
  Catalog(const ir::Module &M, const Wrappers &Declared);

  /// Null if no row describes the call.
  const BoundFunction *find(Id<ir::CallSite> Site);
  /// The family of the memory that \p F frees, if it is a deallocator or calls
  /// those of just one family.
  Family familyFreedBy(Id<ir::Function> F, unsigned Depth = 0);
  /// Whether some row has the name, whatever its signature.
  bool knows(llvm::StringRef Name) const {
    return !rowsFor(publicName(Name)).empty();
  }

  const Wrappers &wrappers() const { return Declared; }

private:
  llvm::SmallVector<const Function *> rowsFor(llvm::StringRef Name) const;
  const BoundFunction *search(const ir::CallSite &Site);
  const BoundFunction *bind(const Function &Row, const ir::CallSite &Site);
  std::optional<Binding> bindAt(const Function &Row, const Parameter &P,
                                unsigned Position,
                                const ir::CallSite &Site) const;
  bool fits(const Function &Row, Role Is, const ir::Argument &Given) const;

  const ir::Module &M;
  const Wrappers &Declared;
  std::deque<Function> Rows;
  llvm::StringMap<llvm::SmallVector<const Function *, 1>> RowsByName;
  std::vector<std::pair<llvm::StringRef, const Function *>> RowsByPattern;
  std::deque<BoundFunction> Bound;
  llvm::DenseMap<Id<ir::CallSite>, const BoundFunction *> Found;
};

/// Whether an object of the class holds just a pointer, as the tables see it.
bool wrapsPointer(const ir::Type &Class);

/// The kind of handle that a value of the type is, if any.
Family handleFamilyOf(const ir::Module &M, Id<ir::Type> T);

/// What one of CUDA's libraries may do with a buffer that no row describes.
enum class Custody : uint8_t {
  Uses,
  /// It keeps the address in a descriptor or a handle.
  Borrows,
  /// It may free it. So may any function that is not CUDA's.
  Takes
};
Custody custodyOf(const ir::Function &Callee);

/// Whether it is `exit`, whose one argument is the status.
bool endsProgram(const ir::Function &Callee);

/// Whether the function's result says if CUDA has failed.
bool returnsStatus(const ir::Module &M, const ir::Function &Callee,
                   Id<ir::Type> Result);

} // namespace cudalint::api

#endif // CUDALINT_API_CATALOG_H
