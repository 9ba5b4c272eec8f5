//===- MacroUses.h - Where macros with a NOLINT are used --------*- C++ -*-===//
//
// A finding in a macro is reported where the macro is used, and a comment on
// its definition must still reach it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_MACROUSES_H
#define CUDALINT_PARSE_MACROUSES_H

#include "fixes/Edit.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace cudalint::parse {

struct MacroUse {
  FileRange Use;
  /// The macro's body.
  FileRange Definition;

  friend auto membersOf(MacroUse &X) {
    return std::tie(X.Use.File, X.Use.Begin, X.Use.End, X.Definition.File,
                    X.Definition.Begin, X.Definition.End);
  }
};

/// The uses, in the user's code, of the macros of files that mention NOLINT.
std::vector<MacroUse> findMacroUses(const clang::SourceManager &Sources);

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_MACROUSES_H
