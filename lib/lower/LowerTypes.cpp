//===- LowerTypes.cpp - Clang's types as IR types -------------------------===//

#include "lower/ModuleBuilder.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/QualTypeNames.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cudalint::lower {

using Kind = ir::Type::Kind;

/// Keeps the typedefs that a user would write, such as `real` or `uint32_t`,
/// and drops those that mean nothing elsewhere, such as `value_type`.
static QualType withoutLocalSugar(QualType T, const ASTContext &Context) {
  while (true) {
    if (const auto *Alias = dyn_cast<TypedefType>(T.getTypePtr())) {
      const TypedefNameDecl *D = Alias->getDecl();
      if (D->getDeclContext()->getRedeclContext()->isFileContext() &&
          !D->getName().starts_with("_") && !D->getDescribedTemplate())
        return T.getUnqualifiedType();
    }
    const QualType Plainer = T.getSingleStepDesugaredType(Context);
    if (Plainer == T)
      return T.getUnqualifiedType();
    T = Plainer;
  }
}

static Kind kindOf(QualType T) {
  if (T->isVoidType())
    return Kind::Void;
  if (T->isIntegralOrEnumerationType())
    return Kind::Integer;
  if (T->isFloatingType())
    return Kind::Floating;
  if (T->isPointerType() || T->isNullPtrType())
    return Kind::Pointer;
  if (T->isArrayType())
    return Kind::Array;
  return T->isRecordType() ? Kind::Record : Kind::Other;
}

static bool hasConstantSize(QualType T) {
  if (T->isDependentType() || T->isUndeducedType() || T->isPlaceholderType() ||
      T->containsErrors() || T->isFunctionType() || T->isIncompleteType() ||
      T->isSizelessType() || !T->isConstantSizeType())
    return false;
  const TagDecl *Tag = T->getBaseElementTypeUnsafe()->getAsTagDecl();
  return !Tag || !Tag->isInvalidDecl();
}

static bool isNameable(QualType T) {
  if (isa<TypedefType>(T.getTypePtr()))
    return true;
  if (T->isPointerType() || T->isArrayType())
    return isNameable(QualType(T->getPointeeOrArrayElementType(), 0));
  const TagDecl *Tag = T->getAsTagDecl();
  return !Tag ||
         (Tag->getIdentifier() && !isStandIn(*Tag) &&
          !Tag->getParentFunctionOrMethod() && Tag->getAccess() != AS_private &&
          Tag->getAccess() != AS_protected);
}

static QualType typeArgument(const RecordDecl &Record, unsigned Position) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
  if (!Instance || Position >= Instance->getTemplateArgs().size())
    return {};
  const TemplateArgument &Argument = Instance->getTemplateArgs()[Position];
  return Argument.getKind() == TemplateArgument::Type ? Argument.getAsType()
                                                      : QualType();
}

/// Whether Thrust is set to keep its "device" vectors on the host.
static bool hasHostBackEnd(const RecordDecl &Allocator) {
  ASTContext &Context = Allocator.getASTContext();
  const auto *Tag = Allocator.getDeclContext()
                        ->lookup(&Context.Idents.get("device_system_tag"))
                        .find_first<TypedefNameDecl>();
  const RecordDecl *System =
      Tag ? Tag->getUnderlyingType()->getAsRecordDecl() : nullptr;
  return System && !StringRef(plainName(*System)).contains("cuda");
}

/// Whether the second template argument, an allocator or a deleter, is other
/// than the default.
static bool hasCustomPolicy(const RecordDecl &Record) {
  const QualType Policy = typeArgument(Record, 1);
  if (Policy.isNull())
    return false;
  const RecordDecl *Class = Policy->getAsRecordDecl();
  if (Class && plainName(*Class) == "thrust::device_allocator")
    return hasHostBackEnd(*Class);
  return !Class ||
         !llvm::is_contained({"std::allocator", "std::default_delete"},
                             plainName(*Class));
}

static bool holdsUserObjects(const RecordDecl &Record) {
  // These hide the type of their deleter, or of their contents.
  if (llvm::is_contained({"std::shared_ptr", "std::any"}, plainName(Record)))
    return true;
  for (const unsigned Position : {0, 1}) {
    const QualType Argument = typeArgument(Record, Position);
    if (const CXXRecordDecl *Class =
            Argument.isNull()
                ? nullptr
                : Argument->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        Class &&
        (isLibrary(*Class)
             ? isStandIn(*Class) || holdsUserObjects(*Class)
             : !Class->hasDefinition() || !Class->hasTrivialDestructor()))
      return true;
  }
  return false;
}

static uint32_t countOf(const RecordDecl &Record) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
  if (!Instance ||
      Instance->getTemplateArgs()[0].getKind() != TemplateArgument::Integral)
    return 0;
  return Instance->getTemplateArgs()[0].getAsIntegral().getLimitedValue(
      UINT32_MAX);
}

ir::Type ModuleBuilder::describe(QualType T) {
  ir::Type Row;
  Row.Is = kindOf(T);
  Row.IsUnsigned = T->isUnsignedIntegerOrEnumerationType();
  Row.IsNameable = isNameable(T);
  if (hasConstantSize(T) && !Guessed.isGuessed(T)) {
    Row.Size = Context.getTypeSizeInChars(T).getQuantity();
    Row.Alignment = Context.getTypeAlignInChars(T).getQuantity();
  }

  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.AnonymousTagLocations = false;
  Row.Spelling = isC() || !Row.IsNameable || Row.Size == 0
                     ? T.getAsString(Policy)
                     : TypeName::getFullyQualifiedName(T, Context, Policy);

  if (T->isPointerType())
    Row.Element = type(T->getPointeeType());
  else if (const ArrayType *Array = Context.getAsArrayType(T))
    Row.Element = type(Array->getElementType());
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record)
    return Row;
  Row.ClassName = plainName(*Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record);
      Class && Row.Size != 0) {

    Row.IsCallable =
        isLibrary(*Class)
            ? Row.ClassName == "std::function"
            : !Class
                   ->lookup(
                       Context.DeclarationNames.getCXXOperatorName(OO_Call))
                   .empty();
  }
  if (!isLibrary(*Record))
    return Row;
  Row.HoldsUserObjects = holdsUserObjects(*Record);
  Row.Count = countOf(*Record);
  Row.HasCustomPolicy = hasCustomPolicy(*Record);
  if (Row.HasCustomPolicy)
    Row.Policy = type(typeArgument(*Record, 1));
  if (const QualType First = typeArgument(*Record, 0); !First.isNull())
    Row.Element = type(First);
  return Row;
}

Id<ir::Type> ModuleBuilder::type(QualType T) {
  if (T.isNull())
    return {};
  if (T->isReferenceType())
    return pointerTo(T);
  T = withoutLocalSugar(T, Context);
  if (const Id<ir::Type> Known = Types.lookup(T))
    return Known;
  const Id<ir::Type> Added = Built.Types.add(describe(T));
  Types[T] = Added;

  // The API tables name members of structs such as cudaExtent.
  const RecordDecl *Record = T->getAsRecordDecl();
  if (Record && Built[Added].Size != 0 && isLibrary(*Record) &&
      (Record->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
       (!Record->getIdentifier() &&
        Record->getEnclosingNamespaceContext()->isTranslationUnit())))
    for (const FieldDecl *Field : Record->fields())
      Built.Types[Added].Fields.push_back(variable(*Field));
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
      Class && Built[Added].Size != 0 && !Class->hasTrivialDestructor() &&
      Class->getDestructor())
    Built.Types[Added].Destructor = function(*Class->getDestructor());
  if (Built[Added].IsCallable && !isLibrary(*Record)) {
    const DeclContextLookupResult Operators =
        Record->lookup(Context.DeclarationNames.getCXXOperatorName(OO_Call));
    if (const auto *Only = dyn_cast<CXXMethodDecl>(Operators.front());
        Only && Operators.isSingleResult())
      Built.Types[Added].CallOperator = function(*Only);
  }
  return Added;
}

Id<ir::Type> ModuleBuilder::dynamicType(const CXXRecordDecl &Class) {
  const Id<ir::Type> Row = type(Context.getCanonicalTagType(&Class));
  if (!Built[Row].Overriders.empty())
    return Row;
  // Only the chain of primary bases shares the object's address.
  std::vector<std::array<Id<ir::Function>, 2>> Overriders;
  llvm::SmallPtrSet<const CXXRecordDecl *, 4> Chain;
  for (const CXXRecordDecl *Base = Class.getDefinition();
       Base && !Base->isInvalidDecl();
       Base = Context.getASTRecordLayout(Base).getPrimaryBase()) {
    Chain.insert(Base);
    for (const CXXMethodDecl *Method : Base->methods())
      if (const CXXMethodDecl *Runs =
              Method->isVirtual()
                  ? Method->getCorrespondingMethodInClass(&Class)
                  : nullptr;
          Runs && Chain.contains(Runs->getParent()))
        Overriders.push_back({function(*Method), function(*Runs)});
  }
  Built.Types[Row].Overriders = std::move(Overriders);
  return Row;
}

} // namespace cudalint::lower
