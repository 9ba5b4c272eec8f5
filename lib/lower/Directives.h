//===- Directives.h - What the preprocessor keeps from the AST --*- C++ -*-===//
//
// An AST shows one configuration of a file, and none of its pragmas. These
// facts come from the tokens, so a comment or a string never counts.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_LOWER_DIRECTIVES_H
#define CUDALINT_LOWER_DIRECTIVES_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudalint::lower {

class Directives {
public:
  explicit Directives(const clang::ASTContext &Context);

  /// Whether any of the user's code differs between nvcc's two passes.
  bool anyDependsOnSide() const { return AnyDependsOnSide; }
  bool dependsOnSide(clang::SourceRange Code) const;
  /// Whether an OpenACC or OpenMP pragma moves some of it to the device.
  bool offloads(clang::SourceRange Code);
  /// The places in \p Code where \p Name stands under a conditional that starts
  /// there too.
  std::vector<clang::SourceLocation>
  conditionalMentions(clang::SourceRange Code, llvm::StringRef Name);

private:
  struct Word {
    llvm::StringRef Text;
    unsigned Offset;
  };
  /// A directive, or the code between two.
  struct Line {
    /// Empty for code.
    llvm::StringRef Directive;
    unsigned Offset;
    /// Its identifiers, after the directive's name.
    std::vector<Word> Words;
  };
  struct Span {
    clang::FileID File;
    unsigned Begin;
    unsigned End;
  };

  Span spanOf(clang::SourceRange Code) const;
  llvm::StringRef textOf(const Span &Code) const;
  const std::vector<Line> &linesOf(clang::FileID File);
  llvm::ArrayRef<Line> linesIn(const Span &Code);
  void findSideTests(clang::FileID File);

  const clang::ASTContext &Context;
  llvm::DenseMap<clang::FileID, std::vector<Line>> Lines;
  /// The macros that tell the two passes apart.
  llvm::StringSet<> SideMacros;
  llvm::DenseMap<clang::FileID, std::vector<Span>> SideTests;
  bool AnyDependsOnSide = false;
};

} // namespace cudalint::lower

#endif // CUDALINT_LOWER_DIRECTIVES_H
