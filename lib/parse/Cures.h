//===- Cures.h - What makes the next parse of a file better -----*- C++ -*-===//
//
// A file with errors is parsed again for as long as they suggest a cure.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_CURES_H
#define CUDALINT_PARSE_CURES_H

#include "parse/ErrorCollector.h"
#include "parse/NameUses.h"

namespace clang {
class CompilerInvocation;
class Preprocessor;
} // namespace clang

namespace cudalint::parse {

class Cures {
public:
  /// Learns from the \p Errors of a parse that has just ended. Returns whether
  /// another one would get further.
  bool adopt(llvm::ArrayRef<ParseError> Errors, bool LacksHeaders,
             clang::Preprocessor &Macros);

  void apply(clang::CompilerInvocation &Invocation) const;

  /// Whether a precompiled header no longer fits.
  bool changesLanguage() const { return DelaysTemplates; }
  /// Null unless undeclared names are to get stand-ins.
  const NameUses *nameUses() const { return Uses ? &*Uses : nullptr; }
  const std::vector<Splice> &splices() const { return Splices; }
  /// The errors that the cures hide. The file is broken all the same.
  const std::vector<ParseProblem> &hidden() const { return Hidden; }

private:
  bool adoptRepairs(llvm::ArrayRef<const ParseError *> Errors);
  bool adoptStandIns(llvm::ArrayRef<const ParseError *> Errors,
                     clang::Preprocessor &Macros);

  bool DelaysTemplates = false;
  std::vector<std::string> Repairs;
  std::optional<NameUses> Uses;
  std::string Prologue;
  std::vector<Splice> Splices;
  std::string SplicedText;
  std::vector<ParseProblem> Hidden;
};

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_CURES_H
