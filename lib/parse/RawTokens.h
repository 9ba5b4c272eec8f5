//===- RawTokens.h - The tokens of a file as it is written ------*- C++ -*-===//
//
// Where Clang cannot parse the code, its tokens still show what was meant.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_RAWTOKENS_H
#define CUDALINT_PARSE_RAWTOKENS_H

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace cudalint::parse {

struct RawToken {
  /// A keyword has its own kind. tok::hash stands for a whole #include.
  clang::tok::TokenKind Kind = clang::tok::eof;
  llvm::StringRef Text;
  unsigned Offset = 0;
  bool StartsLine = false;
  /// Whether it is between the braces of a function.
  bool IsInFunction = false;
  /// The index of the matching bracket, and of the innermost open one, or -1.
  int Partner = -1;
  int Enclosing = -1;

  template <typename... Kinds> bool is(Kinds... Wanted) const {
    return ((Kind == Wanted) || ...);
  }
  unsigned end() const { return Offset + Text.size(); }
  /// Whether it is a keyword like `int` or `unsigned`.
  bool isTypeKeyword() const;
};

/// The code, and after it the text of each #define between two tok::eod. Other
/// directives are left out, and conditions are ignored.
class RawTokens {
public:
  /// \p Source must end in a null character, and outlive this.
  RawTokens(llvm::StringRef Source, const clang::LangOptions &Language);

  /// A tok::eof if \p Index is out of range.
  const RawToken &operator[](int Index) const {
    return Index >= 0 && Index < size() ? Tokens[Index] : End;
  }
  int size() const { return int(Tokens.size()); }
  /// How many of the tokens are code.
  int codeSize() const { return CodeSize; }
  std::optional<int> indexAt(unsigned Offset) const;

  /// Whether a statement or a declaration may start at \p Index.
  bool startsStatement(int Index) const;
  /// The index after what looks like template arguments at \p Index, or else
  /// \p Index itself.
  int skipTemplateArguments(int Index) const;

private:
  void pairBrackets();

  std::vector<RawToken> Tokens;
  llvm::DenseMap<unsigned, int> IndicesByOffset;
  int CodeSize = 0;
  RawToken End;
};

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_RAWTOKENS_H
