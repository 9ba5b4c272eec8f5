//===- Guesses.h - What rests on an undeclared name -------------*- C++ -*-===//
//
// The parser gives an undeclared name a stand-in, with a size or a value that
// is made up. None of that may reach the IR.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_LOWER_GUESSES_H
#define CUDALINT_LOWER_GUESSES_H

#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"

namespace cudalint::lower {

bool hasAnnotation(const clang::Decl &D, llvm::StringRef Annotation);

/// Whether \p D stands in for an undeclared name, or is a member of such a
/// type.
bool isStandIn(const clang::Decl &D);
bool isStandIn(clang::QualType T);

class Guesses {
public:
  Guesses(clang::ASTContext &Context,
          llvm::ArrayRef<clang::SourceLocation> Errors);

  /// Whether the file has stand-ins at all.
  bool any() const { return HasStandIns; }
  /// Whether the size of \p T is made up.
  bool isGuessed(clang::QualType T);
  /// Whether Clang may have made up its value, in place of one that it
  /// rejected.
  bool isGuessed(const clang::EnumConstantDecl &Enumerator) const;
  /// Whether \p Code holds such a size or such a value.
  bool holdsGuess(const clang::Stmt *Code);

private:
  llvm::ArrayRef<clang::SourceLocation> Errors;
  bool HasStandIns;
  llvm::DenseMap<const clang::Type *, bool> Verdicts;
};

} // namespace cudalint::lower

#endif // CUDALINT_LOWER_GUESSES_H
