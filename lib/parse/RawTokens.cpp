#include "parse/RawTokens.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint::parse {

bool RawToken::isTypeKeyword() const {
  return is(tok::kw_void, tok::kw_bool, tok::kw_char, tok::kw_short,
            tok::kw_int, tok::kw_long, tok::kw_float, tok::kw_double,
            tok::kw_signed, tok::kw_unsigned, tok::kw_auto);
}

RawTokens::RawTokens(StringRef Source, const LangOptions &Language) {
  IdentifierTable Keywords(Language);
  Lexer Raw(SourceLocation(), Language, Source.begin(), Source.begin(),
            Source.end());
  Token Current;
  auto Take = [&] {
    RawToken Taken;
    Taken.Offset = Raw.getCurrentBufferOffset() - Current.getLength();
    Taken.Text = Source.substr(Taken.Offset, Current.getLength());
    Taken.Kind = Current.is(tok::raw_identifier)
                     ? Keywords.get(Taken.Text).getTokenID()
                     : Current.getKind();
    Taken.StartsLine = Current.isAtStartOfLine();
    Raw.LexFromRawLexer(Current);
    return Taken;
  };

  std::vector<RawToken> Definitions = {{tok::eod}};
  for (Raw.LexFromRawLexer(Current); Current.isNot(tok::eof);) {
    const RawToken First = Take();
    if (!First.is(tok::hash) || !First.StartsLine) {
      Tokens.push_back(First);
      continue;
    }
    SmallVector<RawToken> Line;
    while (Current.isNot(tok::eof) && !Current.isAtStartOfLine())
      Line.push_back(Take());
    if (Line.empty())
      continue;
    if (Line.front().Text == "include")
      Tokens.push_back(First);
    if (Line.front().Text == "define" && Line.size() > 2) {
      llvm::append_range(Definitions, llvm::drop_begin(Line, 2));
      Definitions.push_back({tok::eod});
    }
  }
  CodeSize = size();
  llvm::append_range(Tokens, Definitions);
  pairBrackets();
  for (const auto &[Index, Each] : llvm::enumerate(Tokens))
    if (!Each.Text.empty())
      IndicesByOffset[Each.Offset] = int(Index);
}

void RawTokens::pairBrackets() {
  SmallVector<int> Open;
  for (int Index = 0; Index != size(); ++Index) {
    RawToken &Each = Tokens[Index];
    if (Each.is(tok::eod))
      Open.clear();
    if (Each.is(tok::r_paren, tok::r_square, tok::r_brace) && !Open.empty()) {
      Each.Partner = Open.pop_back_val();
      Tokens[Each.Partner].Partner = Index;
    }
    if (!Open.empty()) {
      Each.Enclosing = Open.back();
      const RawToken &Outer = Tokens[Each.Enclosing];
      Each.IsInFunction = Outer.IsInFunction ||
                          (Outer.is(tok::l_brace) &&
                           (*this)[Each.Enclosing - 1].is(
                               tok::r_paren, tok::kw_const, tok::kw_noexcept));
    }
    if (Each.is(tok::l_paren, tok::l_square, tok::l_brace))
      Open.push_back(Index);
  }
}

std::optional<int> RawTokens::indexAt(unsigned Offset) const {
  const auto Found = IndicesByOffset.find(Offset);
  if (Found == IndicesByOffset.end())
    return std::nullopt;
  return Found->second;
}

bool RawTokens::startsStatement(int Index) const {
  const RawToken &Before = (*this)[Index - 1];
  // Braces may also hold a list of values, and semicolons the parts of a `for`.
  if (Before.is(tok::l_brace))
    return !(*this)[Index - 2].is(tok::equal, tok::comma, tok::l_paren);
  return Before.is(tok::eof, tok::hash, tok::r_brace) ||
         (Before.is(tok::semi) && !(*this)[Before.Enclosing].is(tok::l_paren));
}

int RawTokens::skipTemplateArguments(int Index) const {
  if (!(*this)[Index].is(tok::less))
    return Index;
  int Depth = 0;
  for (int Next = Index;; ++Next) {
    const RawToken &Each = (*this)[Next];
    if (Each.is(tok::less))
      ++Depth;
    else if (Each.is(tok::greater, tok::greatergreater))
      Depth -= int(Each.Text.size());
    else if (!Each.isTypeKeyword() &&
             !Each.is(tok::identifier, tok::numeric_constant, tok::coloncolon,
                      tok::comma, tok::star, tok::kw_const, tok::kw_true,
                      tok::kw_false))
      return Index;
    if (Depth <= 0)
      return Next + 1;
  }
}

} // namespace cudalint::parse
