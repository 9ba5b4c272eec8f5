//===- FixBuilder.h - Puts edits together -----------------------*- C++ -*-===//

#ifndef CUDALINT_FIXES_FIXBUILDER_H
#define CUDALINT_FIXES_FIXBUILDER_H

#include "fixes/Edit.h"
#include "units/Sizes.h"
#include "llvm/ADT/Twine.h"

namespace cudalint::fixes {

using models::Access;
using models::Call;
using models::Object;
using models::Operand;
using models::Placement;
using models::Site;
using models::Snapshot;
using models::Term;
using models::Value;
using models::Work;
using units::Analysis;
using units::SizeUse;

/// The edits of one fix. It is spoiled if any part cannot be made.
class FixBuilder {
public:
  explicit FixBuilder(const ir::Module &M) : M(M) {}

  void replace(ir::Range Where, const llvm::Twine &Text);
  void replace(const ir::Syntax &Written, const llvm::Twine &Text);
  void surround(const ir::Syntax &Written, llvm::StringRef Before,
                const llvm::Twine &After);
  void insertBefore(const ir::Statement &Next,
                    llvm::ArrayRef<std::string> Statements);
  void insertAfter(const ir::Statement &Previous, llvm::StringRef Code);
  void insertAllAfter(const ir::Statement &Previous,
                      llvm::ArrayRef<std::string> Statements);
  void swap(const ir::Syntax &A, const ir::Syntax &B);
  void spoil() { IsSpoiled = true; }

  /// Empty if it was spoiled.
  Fix take();

private:
  const ir::Module &M;
  Fix Edits;
  bool IsSpoiled = false;
};

FileRange fileRange(const ir::Module &M, ir::Range Where);

/// The text of \p Written, in parentheses unless it binds as tightly as \p
/// Needed.
std::string textAt(const ir::Syntax &Written, ir::Precedence Needed);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_FIXBUILDER_H
