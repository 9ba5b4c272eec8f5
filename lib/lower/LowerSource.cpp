//===- LowerSource.cpp - Source ranges and text for the IR ----------------===//

#include "lower/ModuleBuilder.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint::lower {

using Shape = ir::Syntax::Shape;

/// Keeps the text of deeply nested expressions from growing quadratically.
static constexpr size_t MaxTextLength = 240;

ir::Range ModuleBuilder::range(SourceLocation Begin, SourceLocation End) {
  if (Begin.isInvalid() || End.isInvalid())
    return {};
  const auto [File, Offset] = Sources.getDecomposedLoc(Begin);
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry || Sources.getFileID(End) != File ||
      Sources.isInSystemHeader(Begin))
    return {};
  Id<ir::File> &Row = Files[File];
  if (!Row) {
    SmallString<128> Path(Entry->getName());
    Sources.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path);
    const StringRef Text = Sources.getBufferData(File);
    const auto Known = llvm::find_if(
        Built.Files, [&](const ir::File &Each) { return Each.Path == Path; });
    Row = Known != Built.Files.end()
              ? Id<ir::File>(Known - Built.Files.begin())
              : Built.Files.add(
                    {Path.str().str(), Text.detectEOL().str(), isC()});
    FileContents.resize(Built.Files.size());
    FileContents[Row.index()] = Text;
  }
  return {Row, Offset, Sources.getFileOffset(End),
          Sources.getLineNumber(File, Offset)};
}

ir::Range ModuleBuilder::exactRange(SourceRange Tokens) {
  if (Tokens.isInvalid())
    return {};
  const CharSourceRange Bytes = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Tokens), Sources, Context.getLangOpts());
  return range(Bytes.getBegin(), Bytes.getEnd());
}

ir::Range ModuleBuilder::nearestRange(SourceLocation Token) {
  if (Token.isInvalid())
    return {};
  const SourceLocation Place = Sources.getFileLoc(Token);
  return Sources.isInSystemHeader(Place) ? ir::Range() : exactRange(Place);
}

StringRef ModuleBuilder::textOf(ir::Range Where) const {
  return Where ? FileContents[Where.In.index()].slice(Where.Begin, Where.End)
               : "";
}

StringRef ModuleBuilder::specifiersBefore(ir::Range Name) const {
  const StringRef Before = textOf({Name.In, 0, Name.Begin});
  return Before.substr(Before.find_last_of(";{}\n") + 1);
}

StringRef ModuleBuilder::macroName(const Expr &E) {
  SourceLocation Begin = E.getBeginLoc();
  SourceLocation End = E.getEndLoc();
  while (Sources.isMacroArgExpansion(Begin) &&
         Sources.isMacroArgExpansion(End)) {
    Begin = Sources.getImmediateSpellingLoc(Begin);
    End = Sources.getImmediateSpellingLoc(End);
  }
  if (!Begin.isMacroID() || !End.isMacroID())
    return {};
  const unsigned LastLength = Lexer::MeasureTokenLength(
      Sources.getSpellingLoc(End), Sources, Context.getLangOpts());
  SourceLocation First, Last;
  if (!Sources.isAtStartOfImmediateMacroExpansion(Begin, &First) ||
      !Sources.isAtEndOfImmediateMacroExpansion(
          End.getLocWithOffset(LastLength), &Last) ||
      First != Last)
    return {};
  return Lexer::getSourceText(
      CharSourceRange::getTokenRange(Sources.getSpellingLoc(First)), Sources,
      Context.getLangOpts());
}

std::vector<ir::Range> ModuleBuilder::damagedLines(ir::Range Where) {
  std::vector<ir::Range> Lines;
  for (const SourceLocation Error : Errors) {
    ir::Range Line = nearestRange(Error);
    if (!Line || Line.In != Where.In)
      continue;
    const StringRef Text = FileContents[Line.In.index()];
    // Clang skips to the next semicolon, which may be on a later line.
    Line.End =
        std::min(Text.find('\n', Text.find(';', Line.Begin)), Text.size());
    Line.Begin = Text.rfind('\n', Line.Begin) + 1;
    if (Line.Begin <= Where.End && Where.Begin <= Line.End)
      Lines.push_back(Line);
  }
  llvm::sort(Lines, [](ir::Range A, ir::Range B) { return A.Begin < B.Begin; });
  return Lines;
}

static ir::Precedence precedenceOf(const Expr &E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return Binary->isMultiplicativeOp() ? ir::Precedence::Product
                                        : ir::Precedence::Loose;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return Unary->isPostfix() ? ir::Precedence::Postfix
                              : ir::Precedence::Prefix;
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&E))
    return llvm::is_contained({OO_Call, OO_Subscript}, Call->getOperator())
               ? ir::Precedence::Postfix
               : ir::Precedence::Loose;
  if (isa<CStyleCastExpr, UnaryExprOrTypeTraitExpr, CXXNewExpr>(E))
    return ir::Precedence::Prefix;
  return isa<AbstractConditionalOperator>(E) ? ir::Precedence::Loose
                                             : ir::Precedence::Postfix;
}

void ModuleBuilder::outline(const Expr &E, Surroundings Around,
                            ir::Syntax &Row) {
  const auto Set = [&](Shape Is, const Expr *First,
                       const Expr *Second = nullptr) {
    Row.Is = Is;
    Row.Operands = {syntax(*First, Around),
                    Second ? syntax(*Second, Around) : Id<ir::Syntax>()};
  };
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    if (isa<VarDecl>(Name->getDecl())) {
      Row.Is = Shape::Name;
      Row.Named = variable(*Name->getDecl());
    }
  } else if (const auto *Member = dyn_cast<MemberExpr>(&E)) {
    if (!isa<FieldDecl>(Member->getMemberDecl()))
      return;
    Row.Named = variable(*Member->getMemberDecl());
    if (Member->isImplicitAccess())
      Row.Is = Shape::Name;
    else
      Set(Member->isArrow() ? Shape::Arrow : Shape::Member, Member->getBase());
  } else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E)) {
    Set(Shape::Subscript, Subscript->getBase(), Subscript->getIdx());
  } else if (const auto *Paren = dyn_cast<ParenExpr>(&E)) {
    Set(Shape::Cast, Paren->getSubExpr());
  } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&E)) {
    Set(Shape::Cast, Cast->getSubExpr());
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&E)) {
    if (Unary->getOpcode() == UO_AddrOf)
      Set(Shape::AddressOf, Unary->getSubExpr());
    else if (Unary->getOpcode() == UO_Deref)
      Set(Shape::Dereference, Unary->getSubExpr());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&E)) {
    if (Binary->isAdditiveOp() || Binary->getOpcode() == BO_Mul)
      Set(Binary->getOpcode() == BO_Add   ? Shape::Sum
          : Binary->getOpcode() == BO_Sub ? Shape::Difference
                                          : Shape::Product,
          Binary->getLHS(), Binary->getRHS());
    else if (Binary->getOpcode() == BO_Div)
      Set(Shape::Quotient, Binary->getLHS(), Binary->getRHS());
  } else if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(&E)) {
    Row.Is = Shape::SizeOf;
    if (!Trait->isArgumentType())
      Set(Shape::SizeOf, Trait->getArgumentExpr());
  } else if (isa<IntegerLiteral>(E)) {
    Row.Is = Shape::Number;
  }
}

Id<ir::Syntax> ModuleBuilder::syntax(const Expr &Whole, Surroundings Around) {
  const Expr &E = *Whole.IgnoreImplicit();
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(&E);
      Copy && Copy->getNumArgs() != 0 &&
      Copy->getArg(0)->getSourceRange() == E.getSourceRange())
    return syntax(*Copy->getArg(0), Around);
  if (const Id<ir::Syntax> Known = Syntaxes.lookup(&E))
    return Known;

  ir::Syntax Row;
  Row.Binds = precedenceOf(E);
  Row.IsInTemplate = Around.IsInTemplate;
  Row.OfType = type(E.getType());
  if (const QualType T = E.getType(); !T.isNull())
    Row.PointsToConst = (T->isPointerType() ? T->getPointeeType()
                                            : Context.getBaseElementType(T))
                            .isConstQualified();
  Row.Where = exactRange(E.getSourceRange());
  if (Row.Where) {
    Row.Text = textOf(Row.Where).take_front(MaxTextLength);
    // Braces are no operand, and they forbid the narrowing of what they hold.
    Row.IsEditable =
        !isa<InitListExpr>(E) &&
        (Around.IsInWrittenCall || !Surveyed.RepeatedTokens.contains(
                                       Sources.getFileLoc(E.getBeginLoc())));
  } else {
    Row.Where = nearestRange(E.getExprLoc());
    llvm::raw_string_ostream OS(Row.Text);
    E.printPretty(OS, nullptr, Context.getPrintingPolicy());
  }
  if (Row.Text.size() >= MaxTextLength) {
    Row.Text.replace(MaxTextLength / 4, std::string::npos, "...");
    Row.IsEditable = false;
  } else if (macroName(E).empty()) {
    outline(E, Around, Row);
  }
  return Syntaxes[&E] = Built.Syntaxes.add(std::move(Row));
}

Id<ir::Syntax> ModuleBuilder::syntax(SourceLocation Token, StringRef Text) {
  ir::Syntax Row;
  Row.Where = nearestRange(Token);
  Row.Text = Text;
  return Built.Syntaxes.add(std::move(Row));
}

/// With the lines that a backslash joins to it.
static StringRef restOfLine(StringRef Text) {
  size_t End = Text.find_first_of("\r\n");
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim(" \t").ends_with("\\"))
    End = Text.find_first_of(
        "\r\n", End + (Text.substr(End).starts_with("\r\n") ? 2 : 1));
  return Text.take_front(End);
}

static bool jumps(const Stmt *S) {
  if (!S || isa<Expr, CompoundStmt>(S) || S->getBeginLoc().isMacroID())
    return false;
  return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S) ||
         llvm::any_of(S->children(), jumps);
}

Id<ir::Statement> ModuleBuilder::statement(const Stmt &S,
                                           const CompoundStmt &Scope) {
  const auto [Known, IsNew] = Statements.try_emplace(&S);
  if (!IsNew)
    return Known->second;
  SourceRange Tokens =
      Sources.getExpansionRange(S.getSourceRange()).getAsRange();
  if (const std::optional<Token> Next =
          Lexer::findNextToken(Tokens.getEnd(), Sources, Context.getLangOpts());
      Next && Next->is(tok::semi))
    Tokens.setEnd(Next->getLocation());

  ir::Statement Row;
  Row.Where = exactRange(Tokens);
  if (!Row.Where)
    return {};
  Row.ScopeEnd = nearestRange(Scope.getRBracLoc()).Begin;
  const StringRef Text = FileContents[Row.Where.In.index()];
  const StringRef Before =
      Text.slice(Text.rfind('\n', Row.Where.Begin) + 1, Row.Where.Begin);
  const StringRef Rest = restOfLine(Text.substr(Row.Where.End));
  Row.IsOnOwnLines = Before.trim().empty() &&
                     (Rest.trim().empty() || Rest.trim().starts_with("//"));
  const auto [Name, Argument] = textOf(Row.Where).split('(');
  const auto *Call = dyn_cast<CallExpr>(&S);
  Row.IsWrapper =
      (S.getBeginLoc().isMacroID() || (Call && Call->getNumArgs() == 1)) &&
      isValidAsciiIdentifier(Name) && Argument.count('(') >= 1 &&
      !Argument.contains(',');
  Row.Jumps = jumps(&S);
  if (Row.IsOnOwnLines)
    Row.Indentation = Before;
  if (!isa<ReturnStmt>(S)) {
    const unsigned Offset =
        Row.Where.End + (Row.IsOnOwnLines ? Rest.size() : 0);
    Row.After = {Row.Where.In, Offset, Offset};
  }
  return Known->second = Built.Statements.add(std::move(Row));
}

} // namespace cudalint::lower
