#include "parse/NameUses.h"

using namespace clang;

namespace cudalint::parse {

/// Whether \p Last can end the type in a declaration.
static bool endsType(const RawToken &Last) {
  return Last.isTypeKeyword() ||
         Last.is(tok::identifier, tok::star, tok::amp, tok::greater);
}

static bool endsOperand(const RawToken &Last) {
  return Last.is(tok::identifier, tok::numeric_constant, tok::r_paren,
                 tok::r_square);
}

/// The index at which the qualified name that ends at \p Index starts.
static int startOfName(const RawTokens &Tokens, int Index) {
  while (Tokens[Index - 1].is(tok::coloncolon) &&
         Tokens[Index - 2].is(tok::identifier))
    Index -= 2;
  return Index;
}

/// Whether the parenthesis at \p Open holds a function's parameters.
static bool opensParameters(const RawTokens &Tokens, int Open) {
  const RawToken &Paren = Tokens[Open];
  if (!Paren.is(tok::l_paren) || Paren.Partner < 0)
    return false;
  if (Tokens[Open - 1].is(tok::r_square, tok::kw_catch))
    return Tokens[Paren.Partner + 1].is(tok::l_brace);
  if (!Tokens[Open - 1].is(tok::identifier) || Paren.IsInFunction)
    return false;
  return Tokens[Paren.Partner + 1].is(tok::l_brace, tok::kw_const,
                                      tok::colon) ||
         (Tokens[Paren.Partner + 1].is(tok::semi) &&
          endsType(Tokens[startOfName(Tokens, Open - 1) - 1]));
}

static bool startsDeclaration(const RawTokens &Tokens, int Index) {
  const RawToken &Before = Tokens[Index - 1];
  if (Before.is(tok::l_paren) && Tokens[Index - 2].is(tok::kw_for))
    return true;
  if (Before.is(tok::l_paren, tok::comma))
    return opensParameters(Tokens, Tokens[Index].Enclosing);
  // An identifier before it is a specifier like `__shared__`.
  return Tokens.startsStatement(Index) ||
         Before.is(tok::identifier, tok::kw_static, tok::kw_extern,
                   tok::kw_inline, tok::kw_virtual, tok::kw_constexpr) ||
         (Before.is(tok::colon) &&
          Tokens[Index - 2].is(tok::kw_public, tok::kw_private,
                               tok::kw_protected));
}

static bool showsType(const RawTokens &Tokens, int Index) {
  const int First = startOfName(Tokens, Index);
  const RawToken &Before = Tokens[First - 1], &After = Tokens[Index + 1];
  if (After.is(tok::identifier, tok::kw_const, tok::kw_operator) ||
      Before.is(tok::kw_new, tok::kw_typedef, tok::kw_typename, tok::kw_public,
                tok::kw_private, tok::kw_protected))
    return true;
  // using Alias = Name, struct Derived : Name, and static_cast<Name>.
  if (Tokens[First - 3].is(tok::kw_using, tok::kw_struct, tok::kw_class) &&
      Before.is(tok::equal, tok::colon))
    return true;
  if (Before.is(tok::less) && Tokens[First - 2].Text.ends_with("_cast"))
    return true;
  // (Name) operand
  if (Before.is(tok::l_paren) && After.is(tok::r_paren))
    return !Tokens[First - 2].is(tok::identifier, tok::kw_if, tok::kw_while,
                                 tok::greater, tok::greatergreatergreater,
                                 tok::eod) &&
           Tokens[Index + 2].is(tok::identifier, tok::numeric_constant);

  int Declarator = Index + 1;
  while (Tokens[Declarator].is(tok::star, tok::amp, tok::kw_const))
    ++Declarator;
  if (Declarator == Index + 1)
    return false;
  return Tokens[Declarator].is(tok::r_paren, tok::comma, tok::greater) ||
         Before.is(tok::kw_const, tok::kw_volatile) ||
         startsDeclaration(Tokens, First);
}

static bool showsNumber(const RawTokens &Tokens, int Index) {
  const RawToken &Before = Tokens[Index - 1], &After = Tokens[Index + 1];
  if (After.is(tok::period, tok::arrow, tok::l_square, tok::l_paren))
    return false;
  auto IsArithmetic = [](const RawToken &Sign) {
    return Sign.is(tok::slash, tok::percent, tok::lessequal, tok::greaterequal);
  };
  return IsArithmetic(Before) || IsArithmetic(After) || After.is(tok::star) ||
         (Before.is(tok::star) && endsOperand(Tokens[Index - 2]) &&
          !showsType(Tokens, Index - 2)) ||
         (Before.is(tok::less) &&
          Tokens.skipTemplateArguments(Index - 1) == Index - 1) ||
         Tokens[Tokens[Index].Enclosing].is(tok::l_square) ||
         (Before.is(tok::l_paren) && Tokens[Index - 2].is(tok::kw_switch));
}

static bool showsWrite(const RawTokens &Tokens, int Index) {
  const RawToken &Before = Tokens[Index - 1], &After = Tokens[Index + 1];
  return Before.is(tok::amp, tok::plusplus, tok::minusminus,
                   tok::greatergreater) ||
         After.is(tok::plusplus, tok::minusminus) ||
         (After.Text.ends_with("=") &&
          !After.is(tok::equalequal, tok::exclaimequal, tok::lessequal,
                    tok::greaterequal));
}

/// Whether the name at \p Index is in the bound of an array that cannot have a
/// variable length.
static bool isInConstantBound(const RawTokens &Tokens, int Index) {
  int Open = Tokens[Index].Enclosing;
  while (Tokens[Open].is(tok::l_paren))
    Open = Tokens[Open].Enclosing;
  if (!Tokens[Open].is(tok::l_square) || Tokens[Open].Partner < 0)
    return false;
  int First = Open, Last = Tokens[Open].Partner;
  while (Tokens[First - 1].is(tok::r_square) && Tokens[First - 1].Partner >= 0)
    First = Tokens[First - 1].Partner;
  while (Tokens[Last + 1].is(tok::l_square) && Tokens[Last + 1].Partner >= 0)
    Last = Tokens[Last + 1].Partner;
  if (!Tokens[First - 1].is(tok::identifier))
    return false;
  const RawToken &Type = Tokens[First - 2];
  if (!Tokens[Index].IsInFunction)
    return endsType(Type) || Type.is(tok::comma);
  return (Type.isTypeKeyword() || Type.is(tok::identifier)) &&
         (Tokens[Last + 1].is(tok::equal, tok::l_brace) ||
          Tokens[First - 3].is(tok::kw_static));
}

void NameUses::addMember(const RawTokens &Tokens, int Index) {
  const StringRef Name = Tokens[Index].Text;
  const bool IsQualified = Tokens[Index - 1].is(tok::coloncolon);
  // In a class with an unknown base, a member would hide a library's name.
  if (const int Root = startOfName(Tokens, Index);
      IsQualified && (Root == Index || Tokens[Index - 2].Text == Name ||
                      llvm::is_contained({"std", "thrust"}, Tokens[Root].Text)))
    return;

  NameRole Role = NameRole::Value;
  if (const int After = Tokens.skipTemplateArguments(Index + 1);
      After != Index + 1)
    Role = IsQualified && !Tokens[After].is(tok::l_paren)
               ? NameRole::ClassTemplate
               : NameRole::Function;
  else if (IsQualified &&
           (Tokens[After].is(tok::coloncolon) || showsType(Tokens, Index)))
    Role = NameRole::Type;
  // A type also serves as a function, in a cast.
  NameRole &Known = Members.try_emplace(Name.str(), Role).first->second;
  Known = std::min(Known, Role);
}

void NameUses::add(const RawTokens &Tokens) {
  for (int Index = 0; Index != Tokens.size(); ++Index) {
    if (!Tokens[Index].is(tok::identifier))
      continue;
    const RawToken &Before = Tokens[Index - 1], &After = Tokens[Index + 1];
    if (Before.is(tok::period, tok::arrow, tok::coloncolon)) {
      addMember(Tokens, Index);
      continue;
    }
    Evidence &Of = Names[Tokens[Index].Text];
    Of.IsType |= showsType(Tokens, Index);
    Of.IsNumber |= showsNumber(Tokens, Index);
    Of.IsWritten |= showsWrite(Tokens, Index);
    Of.IsDefinedAsClass |= Before.is(tok::kw_struct, tok::kw_class) &&
                           After.is(tok::l_brace, tok::colon);
  }
}

NameRole NameUses::roleAt(const RawTokens &Tokens, int Index) const {
  const Evidence Of = Names.lookup(Tokens[Index].Text);
  const int Next = Tokens.skipTemplateArguments(Index + 1);
  const RawToken &Before = Tokens[Index - 1], &After = Tokens[Next];
  if (After.is(tok::lesslessless))
    return NameRole::Kernel;
  if (Next != Index + 1 && !Of.IsNumber)
    return After.is(tok::l_paren) ? NameRole::Function
                                  : NameRole::ClassTemplate;
  if (After.is(tok::coloncolon))
    return NameRole::Scope;
  if (Before.is(tok::kw_case) ||
      (!Of.IsType && isInConstantBound(Tokens, Index)))
    return NameRole::Constant;
  if (After.is(tok::period, tok::arrow) ||
      (After.is(tok::l_square) && !Before.is(tok::kw_new)))
    return NameRole::Value;
  if (Of.IsType)
    return NameRole::Type;
  if (After.is(tok::l_paren))
    return NameRole::Function;
  if (Of.IsNumber)
    return NameRole::Number;
  const bool IsTemplateArgument =
      (Before.is(tok::less) &&
       Tokens.skipTemplateArguments(Index - 1) != Index - 1) ||
      (Before.is(tok::comma) && After.is(tok::greater));
  return IsTemplateArgument ? NameRole::Type : NameRole::Value;
}

} // namespace cudalint::parse
