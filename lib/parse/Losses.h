//===- Losses.h - How much of a file its errors touch -----------*- C++ -*-===//

#ifndef CUDALINT_PARSE_LOSSES_H
#define CUDALINT_PARSE_LOSSES_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include <tuple>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudalint::parse {

struct Losses {
  /// The functions that the user's code defines.
  unsigned Functions = 0;
  /// Those of them that hold an unknown name or an error.
  unsigned Affected = 0;

  friend auto membersOf(Losses &X) { return std::tie(X.Functions, X.Affected); }
};

Losses countLosses(clang::ASTContext &Context,
                   llvm::ArrayRef<clang::SourceLocation> Faults);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_LOSSES_H
