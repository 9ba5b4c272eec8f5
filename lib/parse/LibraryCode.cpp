#include "parse/LibraryCode.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint::parse {

static bool isInLibrary(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

bool canSkipBody(const Decl &Function) {
  return !Function.isTemplated() && isInLibrary(Function);
}

namespace {

/// Whatever it does not know is taken to lead to the user's code.
class UserCodeSearch {
public:
  bool reaches(const Decl &D) {
    if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D) ||
        !Visited.insert(&D).second)
      return false;
    return !isInLibrary(D) || reaches(argumentsOf(D)) ||
           reaches(*cast<Decl>(D.getDeclContext())) ||
           // A friend may be defined in a class template.
           reaches(*cast<Decl>(D.getLexicalDeclContext()));
  }

private:
  static ArrayRef<TemplateArgument> argumentsOf(const Decl &D) {
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
      return Class->getTemplateArgs().asArray();
    if (const auto *Function = dyn_cast<FunctionDecl>(&D))
      if (const auto *Arguments = Function->getTemplateSpecializationArgs())
        return Arguments->asArray();
    return {};
  }

  bool reaches(ArrayRef<TemplateArgument> Arguments) {
    return llvm::any_of(Arguments, [&](const TemplateArgument &Argument) {
      switch (Argument.getKind()) {
      case TemplateArgument::Type:
        return reaches(Argument.getAsType());
      case TemplateArgument::Integral:
        return reaches(Argument.getIntegralType());
      case TemplateArgument::Pack:
        return reaches(Argument.pack_elements());
      default:
        return true;
      }
    });
  }

  bool reaches(QualType Written) {
    const Type *T = Written.getCanonicalType().getTypePtr();
    if (isa<PointerType, ReferenceType>(T))
      return reaches(T->getPointeeType());
    if (const auto *Array = dyn_cast<ArrayType>(T))
      return reaches(Array->getElementType());
    if (const TagDecl *Tag = T->getAsTagDecl())
      return reaches(*Tag);
    return !T->isBuiltinType();
  }

  llvm::SmallPtrSet<const Decl *, 16> Visited;
};

} // namespace

void cancelNeedlessInstantiation(const FunctionDecl &Function, Sema &Analysis) {
  // A body that decides a type or a constant is instantiated without this
  // queue.
  auto &Queue = Analysis.PendingInstantiations;
  if (Queue.empty() || Queue.back().first != &Function ||
      Function.isConstexpr())
    return;
  // The user may have written a partial specialisation, or the definition.
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  if (Pattern && Pattern->isDefined() && isInLibrary(*Pattern) &&
      !UserCodeSearch().reaches(Function))
    Queue.pop_back();
}

} // namespace cudalint::parse
