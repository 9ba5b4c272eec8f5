//===- StandIns.h - Declares what nothing else does -------------*- C++ -*-===//
//
// Clang drops the code around an undeclared name. When a file is parsed again,
// each look-up that fails gets a stand-in from cudalint/unknown.h. A stand-in
// is in no scope, so it never hides or contradicts a real declaration.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_STANDINS_H
#define CUDALINT_PARSE_STANDINS_H

#include "parse/NameUses.h"
#include "clang/Basic/SourceLocation.h"
#include "clang/Sema/ExternalSemaSource.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint::parse {

/// The directives that must precede a file for it to get stand-ins. \p Macros
/// is that of an earlier parse.
std::string standInPrologue(const NameUses &Uses, clang::Preprocessor &Macros);

class StandIns : public clang::ExternalSemaSource {
public:
  struct Use {
    llvm::StringRef Name;
    clang::SourceLocation Where;
  };

  explicit StandIns(const NameUses &Uses) : Uses(Uses) {}

  bool LookupUnqualified(clang::LookupResult &Result, clang::Scope *) override;

  /// The names that got a stand-in, in the order that they were met.
  llvm::ArrayRef<Use> supplied() const { return Supplied; }

private:
  std::optional<NameRole> roleOf(const clang::LookupResult &Result);
  clang::NamedDecl *declare(NameRole Role, const clang::LookupResult &Wanted);
  clang::NamedDecl *declareType(const clang::LookupResult &Wanted);
  clang::NamedDecl *declareVariable(NameRole Role,
                                    const clang::LookupResult &Wanted);

  const NameUses &Uses;
  std::map<clang::FileID, RawTokens> Files;
  std::map<std::pair<llvm::StringRef, NameRole>, clang::NamedDecl *> Declared;
  std::vector<Use> Supplied;
};

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_STANDINS_H
