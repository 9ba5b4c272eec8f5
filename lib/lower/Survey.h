//===- Survey.h - A first look at the user's code ---------------*- C++ -*-===//
//
// Finds what there is to lower, and counts the mentions of each variable. A fix
// may change a variable's meaning only if it accounts for all of them, those in
// types and unevaluated operands too.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_LOWER_SURVEY_H
#define CUDALINT_LOWER_SURVEY_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace cudalint::lower {

struct Survey {
  struct Mentions {
    llvm::SmallDenseSet<clang::SourceLocation, 2> Reads;
    llvm::SmallDenseSet<clang::SourceLocation, 2> Uses;
    bool IsModified = false;
  };

  llvm::SetVector<const clang::FunctionDecl *> Functions;
  llvm::SetVector<const clang::VarDecl *> Globals;
  /// By canonical declaration.
  llvm::DenseMap<const clang::Decl *, Mentions> Mentioned;
  /// The classes that functions out of sight return, or take by pointer or
  /// reference.
  llvm::DenseSet<const clang::Decl *> SharedClasses;
  /// Tokens of macro arguments that are expanded more than once.
  llvm::DenseSet<clang::SourceLocation> RepeatedTokens;
  /// The starts of declarations that declare several globals.
  llvm::DenseSet<clang::SourceLocation> SharedDeclarations;
};

Survey surveyUserCode(clang::ASTContext &Context);

/// Adds a function that the traversal of the file does not reach.
void surveyFunction(const clang::FunctionDecl &Definition, Survey &Found);

/// Whether the user's \p D is in the headers that an editor has precompiled. Of
/// these, only what the open file calls is surveyed and lowered.
bool isInPreamble(const clang::Decl &D);

/// Whether \p D comes from a system header or from the compiler itself.
bool isLibrary(const clang::Decl &D);

} // namespace cudalint::lower

#endif // CUDALINT_LOWER_SURVEY_H
