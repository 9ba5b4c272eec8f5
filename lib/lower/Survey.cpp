//===- Survey.cpp - A first look at the user's code -----------------------===//

#include "lower/Survey.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::lower {

bool isLibrary(const Decl &D) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  return D.getLocation().isInvalid() ||
         Sources.isInSystemHeader(Sources.getExpansionLoc(D.getLocation()));
}

bool isInPreamble(const Decl &D) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  return !isLibrary(D) && Sources.isLoadedSourceLocation(
                              Sources.getExpansionLoc(D.getLocation()));
}

namespace {

class Surveyor : public ConstDynamicRecursiveASTVisitor {
public:
  Surveyor(const SourceManager &Sources, Survey &Found)
      : Sources(Sources), Found(Found) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(const Decl *D) override {
    if (D && !isa<TranslationUnitDecl>(D) && isLibrary(*D))
      return true;
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool
  TraverseUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *E) override {
    const llvm::SaveAndRestore Inside(UnderSizeOf, true);
    return ConstDynamicRecursiveASTVisitor::TraverseUnaryExprOrTypeTraitExpr(E);
  }

  bool VisitFunctionDecl(const FunctionDecl *D) override {
    if (D->doesThisDeclarationHaveABody() && !D->isDependentContext())
      Found.Functions.insert(D);
    if (D->isDefined() || D->isDependentContext() ||
        D->getTemplateInstantiationPattern())
      return true;
    const QualType Result = D->getReturnType();
    if (const RecordDecl *Class =
            (Result->getPointeeType().isNull() ? Result
                                               : Result->getPointeeType())
                ->getAsRecordDecl();
        Class && D->isUserProvided())
      Found.SharedClasses.insert(Class->getCanonicalDecl());
    SmallVector<QualType> Given;
    if (const auto *Method = dyn_cast<CXXMethodDecl>(D);
        Method && Method->isImplicitObjectMemberFunction())
      Given.push_back(Method->getThisType());
    for (const ParmVarDecl *Parameter : D->parameters())
      Given.push_back(Parameter->getType());
    for (const QualType T : Given)
      if (const QualType Pointee = T->getPointeeType();
          !Pointee.isNull() && !Pointee.isConstQualified())
        if (const RecordDecl *Class = Pointee->getAsRecordDecl())
          Found.SharedClasses.insert(Class->getCanonicalDecl());
    return true;
  }

  bool VisitLambdaExpr(const LambdaExpr *E) override {
    return VisitFunctionDecl(E->getCallOperator());
  }

  bool VisitVarDecl(const VarDecl *D) override {
    if (!D->isFileVarDecl() || D->isTemplated() || !Found.Globals.insert(D))
      return true;
    if (!DeclarationStarts.insert(D->getBeginLoc()).second)
      Found.SharedDeclarations.insert(D->getBeginLoc());
    return true;
  }

  bool VisitBinaryOperator(const BinaryOperator *E) override {
    if (E->getOpcode() == BO_Assign)
      AssignedTo.insert(E->getLHS()->IgnoreParens());
    return true;
  }

  bool VisitImplicitCastExpr(const ImplicitCastExpr *E) override {
    if (E->getCastKind() == CK_LValueToRValue)
      Loaded.insert(E->getSubExpr()->IgnoreParens());
    return true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *E) override {
    mention(*E, *E->getDecl());
    return true;
  }

  bool VisitMemberExpr(const MemberExpr *E) override {
    mention(*E, *E->getMemberDecl());
    return true;
  }

  bool VisitIntegerLiteral(const IntegerLiteral *E) override {
    noteExpansion(E->getLocation());
    return true;
  }

private:
  void mention(const Expr &E, const ValueDecl &D) {
    SourceLocation Place = E.getExprLoc();
    noteExpansion(Place);
    if (!isa<VarDecl, FieldDecl>(D))
      return;
    // All the expansions of a macro argument are one mention.
    while (Sources.isMacroArgExpansion(Place))
      Place = Sources.getImmediateSpellingLoc(Place);
    Survey::Mentions &Of = Found.Mentioned[D.getCanonicalDecl()];
    if (!AssignedTo.contains(&E))
      Of.Reads.insert(Place);
    if (UnderSizeOf)
      return;
    Of.Uses.insert(Place);
    Of.IsModified |= !Loaded.contains(&E) && !E.isInstantiationDependent();
  }

  void noteExpansion(SourceLocation Token) {
    if (!Token.isMacroID())
      return;
    // A constant's macro may hold several tokens, yet it is expanded once.
    while (Token.isMacroID() && !Sources.isMacroArgExpansion(Token))
      Token = Sources.getImmediateExpansionRange(Token).getBegin();
    SourceLocation Spelled = Token;
    while (Sources.isMacroArgExpansion(Spelled))
      Spelled = Sources.getImmediateSpellingLoc(Spelled);
    if (FirstExpansion.try_emplace(Spelled, Token).first->second != Token)
      Found.RepeatedTokens.insert(Sources.getFileLoc(Spelled));
  }

  const SourceManager &Sources;
  Survey &Found;
  bool UnderSizeOf = false;
  llvm::DenseSet<const Expr *> AssignedTo;
  llvm::DenseSet<const Expr *> Loaded;
  llvm::DenseSet<SourceLocation> DeclarationStarts;
  llvm::DenseMap<SourceLocation, SourceLocation> FirstExpansion;
};

} // namespace

void surveyFunction(const FunctionDecl &Definition, Survey &Found) {
  Surveyor(Definition.getASTContext().getSourceManager(), Found)
      .TraverseDecl(&Definition);
}

Survey surveyUserCode(ASTContext &Context) {
  Survey Found;
  Surveyor(Context.getSourceManager(), Found).TraverseAST(Context);
  return Found;
}

} // namespace cudalint::lower
