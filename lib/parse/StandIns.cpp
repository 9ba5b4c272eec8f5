#include "parse/StandIns.h"
#include "lower/Lower.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudalint::parse {

/// What Clang takes an unknown constant for. No finding depends on it, and it
/// is odd so as to differ from the real labels of a switch and bounds of
/// arrays.
constexpr unsigned FirstConstant = 1021;

static const char *memberPattern(NameRole Role) {
  switch (Role) {
  case NameRole::Type:
    return " typedef __unknown {0};";
  case NameRole::ClassTemplate:
    return " template <class...> using {0} = __unknown;";
  case NameRole::Function:
    return " template <class..., class... __T> static __unknown &{0}(__T "
           "&&...);";
  default:
    return " static __unknown {0};";
  }
}

std::string standInPrologue(const NameUses &Uses, Preprocessor &Macros) {
  std::string Text = "#define CUDALINT_MEMBERS";
  for (const auto &[Name, Role] : Uses.members())
    if (!Macros.getIdentifierInfo(Name)->hadMacroDefinition())
      Text += llvm::formatv(memberPattern(Role), Name);
  return Text + "\n#include <cudalint/unknown.h>\n";
}

/// Looks \p Name up in cudalint/unknown.h.
static DeclContextLookupResult findOurs(StringRef Name, ASTContext &Context) {
  const auto *Ours = Context.getTranslationUnitDecl()
                         ->lookup(&Context.Idents.get(lower::StandInNamespace))
                         .find_first<NamespaceDecl>();
  return Ours ? Ours->lookup(&Context.Idents.get(Name))
              : DeclContextLookupResult();
}

static QualType unknownType(ASTContext &Context) {
  return Context.getCanonicalTagType(
      findOurs("__unknown", Context).find_first<CXXRecordDecl>());
}

template <typename T> static T *marked(T *Created) {
  Created->setImplicit();
  Created->addAttr(AnnotateAttr::CreateImplicit(
      Created->getASTContext(), lower::StandInAnnotation, nullptr, 0));
  return Created;
}

/// A class of its own, so that the file may go on to define its methods.
static RecordDecl *declareClass(const LookupResult &Wanted) {
  ASTContext &Context = Wanted.getSema().Context;
  IdentifierInfo *Name = Wanted.getLookupName().getAsIdentifierInfo();
  const SourceLocation Place = Wanted.getNameLoc();
  if (!Context.getLangOpts().CPlusPlus) {
    RecordDecl *Record = Context.buildImplicitRecord(Name->getName());
    Record->startDefinition();
    Record->completeDefinition();
    return marked(Record);
  }
  auto *Class = CXXRecordDecl::Create(
      Context, TagTypeKind::Struct,
      Wanted.getSema().CurContext->getEnclosingNamespaceContext(), Place, Place,
      Name);
  Class->startDefinition();
  const CXXBaseSpecifier Base(
      Place, /*V=*/false, /*BC=*/false, AS_public,
      Context.getTrivialTypeSourceInfo(unknownType(Context)), SourceLocation());
  const CXXBaseSpecifier *Bases[] = {&Base};
  Class->setBases(Bases, 1);
  auto *OwnName = CXXRecordDecl::Create(Context, TagTypeKind::Struct, Class,
                                        Place, Place, Name);
  OwnName->setImplicit();
  OwnName->setAccess(AS_public);
  Class->addDecl(OwnName);
  Class->completeDefinition();
  return marked(Class);
}

/// Unlike C's own implicit declaration, it cannot conflict with a later one.
static FunctionDecl *declareCFunction(const LookupResult &Wanted) {
  ASTContext &Context = Wanted.getSema().Context;
  const QualType Type = Context.getFunctionNoProtoType(Context.LongTy);
  return marked(FunctionDecl::Create(
      Context, Context.getTranslationUnitDecl(), Wanted.getNameLoc(),
      Wanted.getNameLoc(), Wanted.getLookupName(), Type,
      Context.getTrivialTypeSourceInfo(Type), SC_Extern, /*UsesFPIntrin=*/false,
      /*isInlineSpecified=*/false, /*hasWrittenPrototype=*/false));
}

NamedDecl *StandIns::declareType(const LookupResult &Wanted) {
  Sema &Analysis = Wanted.getSema();
  ASTContext &Context = Analysis.Context;
  const SourceLocation Place = Wanted.getNameLoc();
  QualType Type;
  if (auto *Numbered =
          findOurs("__type", Context).find_first<ClassTemplateDecl>()) {
    const TemplateArgument Number(
        Context, Context.MakeIntValue(Declared.size(), Context.IntTy),
        Context.IntTy);
    TemplateArgumentListInfo Arguments(Place, Place);
    Arguments.addArgument(
        Analysis.getTrivialTemplateArgumentLoc(Number, Context.IntTy, Place));
    Type = Analysis.CheckTemplateIdType(
        ElaboratedTypeKeyword::None, TemplateName(Numbered), Place, Arguments,
        /*Scope=*/nullptr, /*ForNestedNameSpecifier=*/false);
  }
  if (Type.isNull())
    Type = Context.getCanonicalTagType(declareClass(Wanted));
  return marked(
      TypedefDecl::Create(Context, Context.getTranslationUnitDecl(), Place,
                          Place, Wanted.getLookupName().getAsIdentifierInfo(),
                          Context.getTrivialTypeSourceInfo(Type, Place)));
}

NamedDecl *StandIns::declareVariable(NameRole Role,
                                     const LookupResult &Wanted) {
  ASTContext &Context = Wanted.getSema().Context;
  const IdentifierInfo *Name = Wanted.getLookupName().getAsIdentifierInfo();
  const SourceLocation Place = Wanted.getNameLoc();
  // C converts between integers and pointers by itself.
  QualType Type = Role == NameRole::Value && Context.getLangOpts().CPlusPlus
                      ? unknownType(Context)
                      : Context.LongTy;
  if (Role == NameRole::Constant || !Uses.isWritten(Name->getName()))
    Type.addConst();
  auto *Variable = VarDecl::Create(
      Context, Context.getTranslationUnitDecl(), Place, Place, Name, Type,
      Context.getTrivialTypeSourceInfo(Type, Place), SC_Extern);
  if (Role == NameRole::Constant) {
    Variable->setInit(IntegerLiteral::Create(
        Context,
        Context.MakeIntValue(FirstConstant + 2 * Declared.size(), Type),
        Context.LongTy, Place));
    SmallVector<PartialDiagnosticAt> Objections;
    Variable->checkForConstantInitialization(Objections);
  }
  return marked(Variable);
}

NamedDecl *StandIns::declare(NameRole Role, const LookupResult &Wanted) {
  NamedDecl *&Known =
      Declared[{Wanted.getLookupName().getAsIdentifierInfo()->getName(), Role}];
  if (Known)
    return Known;
  switch (Role) {
  case NameRole::Scope:
    return Known = declareClass(Wanted);
  case NameRole::Type:
    return Known = declareType(Wanted);
  case NameRole::Function:
    return Known = declareCFunction(Wanted);
  default:
    return Known = declareVariable(Role, Wanted);
  }
}

/// Nothing for a look-up that may well fail in sound code.
std::optional<NameRole> StandIns::roleOf(const LookupResult &Result) {
  const IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
  const SourceManager &Sources = Result.getSema().getSourceManager();
  const SourceLocation Place = Sources.getSpellingLoc(Result.getNameLoc());
  if (!Name || Name->getBuiltinID() || Result.isForRedeclaration() ||
      Place.isInvalid() || Sources.isInSystemHeader(Place))
    return std::nullopt;

  const auto [File, Offset] = Sources.getDecomposedLoc(Place);
  if (!Sources.getFileEntryRefForID(File))
    return std::nullopt;
  const RawTokens &Tokens = Files
                                .try_emplace(File, Sources.getBufferData(File),
                                             Result.getSema().getLangOpts())
                                .first->second;
  const std::optional<int> Index = Tokens.indexAt(Offset);
  if (!Index || Tokens[*Index].Text != Name->getName() ||
      Tokens[*Index - 1].is(tok::period, tok::arrow, tok::coloncolon))
    return std::nullopt;

  switch (Result.getLookupKind()) {
  case Sema::LookupTagName:
    // A base class is looked up in this way too.
    if (!Tokens[*Index - 1].is(tok::kw_struct, tok::kw_class, tok::kw_union,
                               tok::kw_enum))
      return Uses.roleAt(Tokens, *Index);
    if (!Tokens[*Index - 1].is(tok::kw_struct) ||
        Uses.isDefinedAsClass(Name->getName()))
      return std::nullopt;
    return NameRole::Scope;
  case Sema::LookupOrdinaryName:
  case Sema::LookupNestedNameSpecifierName:
    return Uses.roleAt(Tokens, *Index);
  default:
    return std::nullopt;
  }
}

bool StandIns::LookupUnqualified(LookupResult &Result, Scope *) {
  const std::optional<NameRole> Role = roleOf(Result);
  if (!Role)
    return false;
  // All unknown templates and functions share a few declarations in C++.
  const StringRef Shared = Role == NameRole::ClassTemplate ? "__template"
                           : Role == NameRole::Function    ? "__function"
                           : Role == NameRole::Kernel      ? "__kernel"
                                                           : "";
  if (Shared.empty() || !Result.getSema().getLangOpts().CPlusPlus)
    Result.addDecl(declare(*Role, Result));
  else
    for (NamedDecl *Each : findOurs(Shared, Result.getSema().Context))
      Result.addDecl(Each);
  if (Result.empty())
    return false;
  Result.resolveKind();
  Supplied.push_back({Result.getLookupName().getAsIdentifierInfo()->getName(),
                      Result.getNameLoc()});
  return true;
}

} // namespace cudalint::parse
