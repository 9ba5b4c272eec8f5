#include "lower/Guesses.h"
#include "lower/Lower.h"
#include "lower/Survey.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint::lower {

bool hasAnnotation(const Decl &D, StringRef Annotation) {
  return llvm::any_of(D.specific_attrs<AnnotateAttr>(), [&](const auto *A) {
    return A->getAnnotation() == Annotation;
  });
}

bool isStandIn(const Decl &D) {
  const auto *Home = dyn_cast<NamespaceDecl>(
      D.getDeclContext()->getEnclosingNamespaceContext());
  return (Home && Home->getName() == StandInNamespace) ||
         hasAnnotation(D, StandInAnnotation);
}

bool isStandIn(QualType T) {
  const RecordDecl *Record = T.isNull() ? nullptr : T->getAsRecordDecl();
  return Record && isStandIn(*Record);
}

static bool namesStandIn(const Stmt *Code) {
  if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(Code))
    return isStandIn(*Name->getDecl());
  return Code && llvm::any_of(Code->children(), namesStandIn);
}

namespace {

/// An array's type does not keep the expression of its bound.
class BoundFinder : public ConstDynamicRecursiveASTVisitor {
public:
  bool TraverseDecl(const Decl *D) override {
    return (D && !isa<TranslationUnitDecl>(D) && isLibrary(*D)) ||
           ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitConstantArrayTypeLoc(ConstantArrayTypeLoc Array) override {
    Arrays.push_back(Array);
    return true;
  }

  SmallVector<ConstantArrayTypeLoc> Arrays;
};

} // namespace

/// Without the qualifiers of an array's elements.
static const Type *plainType(QualType T) {
  return T.getCanonicalType().getUnqualifiedType().getTypePtr();
}

Guesses::Guesses(ASTContext &Context, ArrayRef<SourceLocation> Errors)
    : Errors(Errors),
      HasStandIns(!Context.getTranslationUnitDecl()
                       ->lookup(&Context.Idents.get("__cudalint_omitted"))
                       .empty()) {
  if (!HasStandIns)
    return;
  BoundFinder Finder;
  Finder.ShouldVisitTemplateInstantiations = true;
  Finder.TraverseAST(Context);
  for (const ConstantArrayTypeLoc Array : Finder.Arrays)
    if (namesStandIn(Array.getSizeExpr()) || holdsGuess(Array.getSizeExpr()))
      Verdicts[plainType(Array.getType())] = true;
}

bool Guesses::isGuessed(QualType Written) {
  if (!HasStandIns || Written.isNull())
    return false;
  const Type *T = plainType(Written);
  if (const auto [Known, IsNew] = Verdicts.try_emplace(T, false); !IsNew)
    return Known->second;

  bool Verdict = isStandIn(Written);
  if (const auto *Array = dyn_cast<ArrayType>(T))
    Verdict = isGuessed(Array->getElementType());
  if (const RecordDecl *Record = T->getAsRecordDecl())
    for (const FieldDecl *Field : Record->fields())
      Verdict |= isGuessed(Field->getType());
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
      Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->bases())
      Verdict |= isGuessed(Base.getType());
  return Verdicts[T] = Verdict;
}

bool Guesses::isGuessed(const EnumConstantDecl &Enumerator) const {
  const SourceManager &Sources = Enumerator.getASTContext().getSourceManager();
  const CharSourceRange Whole = Sources.getExpansionRange(
      cast<EnumDecl>(Enumerator.getDeclContext())->getSourceRange());
  return llvm::any_of(Errors, [&](SourceLocation Error) {
    const SourceLocation Place = Sources.getExpansionLoc(Error);
    return !(Place < Whole.getBegin()) && !(Whole.getEnd() < Place);
  });
}

bool Guesses::holdsGuess(const Stmt *Code) {
  if ((!HasStandIns && Errors.empty()) || !Code)
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Code))
    if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Name->getDecl()))
      return isGuessed(*Enumerator);
  if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(Code))
    return isGuessed(Trait->getTypeOfArgument());
  return llvm::any_of(Code->children(),
                      [&](const Stmt *Child) { return holdsGuess(Child); });
}

} // namespace cudalint::lower
