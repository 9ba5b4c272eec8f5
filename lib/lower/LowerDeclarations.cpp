//===- LowerDeclarations.cpp - Variables and functions as IR rows ---------===//

#include "lower/Lower.h"
#include "lower/ModuleBuilder.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint::lower {

using Storage = ir::Variable::Storage;
using Side = ir::Function::Side;

std::string plainName(const NamedDecl &D) {
  std::string Name = isa<CXXConstructorDecl>(D)  ? "(constructor)"
                     : isa<CXXDestructorDecl>(D) ? "(destructor)"
                                                 : D.getNameAsString();
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Named = dyn_cast<NamedDecl>(Scope);
    if (Named && Named->getIdentifier() && !Scope->isInlineNamespace() &&
        !Scope->isFunctionOrMethod())
      Name = (Named->getName() + "::" + Name).str();
  }
  return Name;
}

bool isIndirect(const ValueDecl &D) {
  return D.getType()->isReferenceType() ||
         (isa<ParmVarDecl>(D) && D.getType()->isRecordType());
}

/// Clang adds CUDA attributes of its own to lambdas and to constants.
template <typename AttrT> static bool hasWritten(const Decl &D) {
  return any_of(D.getMostRecentDecl()->specific_attrs<AttrT>(),
                [](const AttrT *A) { return !A->isImplicit(); });
}

static std::vector<std::string> annotationsOf(const Decl &D) {
  std::vector<std::string> Found;
  for (const auto *A : D.getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    Found.push_back(A->getAnnotation().str());
  return Found;
}

std::string identityOf(const Decl &D) {
  SmallString<128> Name;
  return index::generateUSRForDecl(&D, Name) ? "" : Name.str().str();
}

static std::string linkNameOf(const NamedDecl &D) {
  const bool IsShared = isa<FieldDecl>(D) || D.isExternallyVisible();
  return IsShared && !isLibrary(*D.getCanonicalDecl()) ? identityOf(D) : "";
}

static bool needsHost(const Stmt *Code) {
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Code))
    if (const FunctionDecl *Callee = Call->getDirectCallee();
        isa<CUDAKernelCallExpr>(Call) ||
        (Callee && isLibrary(*Callee) &&
         StringRef(Callee->getNameAsString()).starts_with("cuda")))
      return true;
  return Code && any_of(Code->children(), needsHost);
}

Side sideOf(const FunctionDecl &D) {
  if (D.hasAttr<CUDAGlobalAttr>())
    return Side::Kernel;
  if (hasWritten<CUDADeviceAttr>(D))
    return hasWritten<CUDAHostAttr>(D) ? Side::Both : Side::Device;
  if (hasAnnotation(D, SpecifierAnnotation) && !needsHost(D.getBody()))
    return Side::Both;
  // A plain lambda or a local class runs where the enclosing function does.
  const auto *Outer =
      dyn_cast_or_null<FunctionDecl>(D.getParentFunctionOrMethod());
  if (!Outer || !isa<CXXMethodDecl>(D))
    return Side::Host;
  return sideOf(*Outer) == Side::Kernel ? Side::Device : sideOf(*Outer);
}

/// Whether no other translation unit can hold the same declaration.
bool ModuleBuilder::isInMainSource(const Decl &D) const {
  const SourceLocation Place = Sources.getExpansionLoc(D.getLocation());
  if (Place.isInvalid() || !Sources.isInMainFile(Place))
    return false;
  const StringRef Ending =
      llvm::sys::path::extension(Sources.getFilename(Place));
  return llvm::is_contained({".cu", ".c", ".cc", ".cpp", ".cxx"}, Ending);
}

bool ModuleBuilder::isInSight(const FieldDecl &D) {
  if (D.getParent()->isUnion())
    return false;
  if (isInMainSource(*D.getParent()))
    return !Surveyed.SharedClasses.contains(D.getParent()->getCanonicalDecl());
  const auto *Class = dyn_cast<CXXRecordDecl>(D.getParent());
  if (!Class || D.getAccess() != AS_private || Class->hasFriends() ||
      isLibrary(D))
    return false;
  return all_of(Class->decls(), [&](const Decl *Member) {
    if (isa<FunctionTemplateDecl>(Member))
      return false;
    const auto *Method = dyn_cast<CXXMethodDecl>(Member);
    return !Method || !Method->isUserProvided() || Method->getBody() ||
           (Method->isConst() && !D.isMutable());
  });
}

Storage ModuleBuilder::storageOf(const VarDecl &D) {
  const std::vector<std::string> Annotations = annotationsOf(D);
  if (is_contained(Annotations, ManagedAnnotation) ||
      D.hasAttr<HIPManagedAttr>())
    return Storage::Managed;
  if (is_contained(Annotations, SharedAnnotation) ||
      D.hasAttr<CUDASharedAttr>())
    return D.hasExternalStorage() ? Storage::DynamicShared : Storage::Shared;
  if (is_contained(Annotations, SpecifierAnnotation))
    return Storage::Unknown;
  if (!D.hasGlobalStorage())
    return Storage::Host;

  // Outside CUDA mode, a keyword leaves no trace in the AST.
  const ir::Range Name = nearestRange(D.getLocation());
  if (!Context.getLangOpts().CUDA)
    return specifiersBefore(Name).contains("__managed__") ? Storage::Managed
                                                          : Storage::Unknown;
  if (hasWritten<CUDAConstantAttr>(D))
    return Storage::Constant;
  if (hasWritten<CUDADeviceAttr>(D))
    return Storage::Device;
  const auto *Owner =
      dyn_cast_or_null<FunctionDecl>(D.getParentFunctionOrMethod());
  const bool IsDoubtful = D.isInvalidDecl() || !D.hasDefinition() ||
                          !damagedLines(Name).empty() ||
                          (Owner && sideOf(*Owner) != Side::Host);
  return IsDoubtful ? Storage::Unknown : Storage::Host;
}

Id<ir::Variable> ModuleBuilder::hiddenSymbol(const ValueDecl &D) {
  if (!D.getIdentifier())
    return {};
  const DeclContext *Scope = D.getDeclContext();
  while ((Scope = Scope->getParent())) {
    if (!Scope->isFileContext())
      continue;
    for (const NamedDecl *Other : Scope->lookup(D.getDeclName())) {
      const auto *Global = dyn_cast<VarDecl>(Other);
      if (Global &&
          Sources.isBeforeInTranslationUnit(Global->getLocation(),
                                            D.getLocation()) &&
          llvm::is_contained(
              {Storage::Device, Storage::Constant, Storage::Managed},
              storageOf(*Global)))
        return variable(*Global);
    }
  }
  return {};
}

void ModuleBuilder::describeGlobal(const VarDecl &D, ir::Variable &Row) {
  Row.Is = ir::Variable::Kind::Global;
  Row.QualifiedName = "::" + plainName(D);
  Row.LinkName = linkNameOf(D);
  Row.IsInSight = !D.isExternallyVisible() || D.isStaticLocal() ||
                  all_of(D.redecls(), [&](const VarDecl *Each) {
                    return isInMainSource(*Each) && !Each->hasExternalStorage();
                  });
  if (D.isFileVarDecl() && !D.isStaticDataMember() && !D.getPreviousDecl() &&
      D.getMostRecentDecl() == &D && D.getBeginLoc().isFileID() &&
      !Surveyed.SharedDeclarations.contains(D.getBeginLoc()) &&
      D.getTLSKind() == VarDecl::TLS_None && D.getType().isTrivialType(Context))
    Row.DeclarationStart = nearestRange(D.getBeginLoc()).start();

  const VarDecl *Definition = D.getDefinition();
  // Only a tentative definition knows which of them acts as the definition.
  for (VarDecl *Each : D.redecls())
    if (!Definition)
      Definition = Each->getActingDefinition();
  if (!Definition || Definition->isInvalidDecl() || isLibrary(D) ||
      (Definition->isStaticLocal() && Definition->hasInit() &&
       !Definition->hasConstantInitialization() && !isC()))
    return;
  ir::Function Initializer;
  Initializer.Name = "(initializer of " + Row.Name + ")";
  Initializer.Where = Row.Where;
  Row.Initializer = Built.Functions.add(std::move(Initializer));
  Pending.emplace_back(Definition, Row.Initializer);
}

/// Code that the preprocessor left out may read a variable too.
unsigned
ModuleBuilder::readsInOtherConfigurations(const VarDecl &D,
                                          const Survey::Mentions &Seen) {
  if (!D.getIdentifier() || !D.getType()->isIntegerType() ||
      !D.getLocation().isFileID() || isLibrary(D))
    return 0;
  const auto *Owner = dyn_cast<FunctionDecl>(D.getDeclContext());
  const SourceLocation End =
      Owner ? Owner->getEndLoc()
            : Sources.getLocForEndOfFile(Sources.getFileID(D.getLocation()));
  return llvm::count_if(
      Preprocessed.conditionalMentions({D.getLocation(), End}, D.getName()),
      [&](SourceLocation Place) {
        return !Seen.Uses.contains(Place) && !Seen.Reads.contains(Place);
      });
}

static bool isTypedByMacro(const ValueDecl &D) {
  const auto *Declared = dyn_cast<DeclaratorDecl>(&D);
  return Declared && D.getLocation().isFileID() &&
         Declared->getTypeSpecStartLoc().isMacroID();
}

/// A name is one variable, whatever types its stand-ins have.
Id<ir::Variable> ModuleBuilder::undeclared(const ValueDecl &D) {
  Id<ir::Variable> &Known = Undeclared[D.getName()];
  if (!Known) {
    ir::Variable Row;
    Row.Is = ir::Variable::Kind::Global;
    Row.In = Storage::Unknown;
    Row.Name = Row.QualifiedName = D.getName();
    Row.OfType = type(D.getType());
    Row.IsConst = D.getType().isConstQualified();
    Row.IsModified = !Row.IsConst;
    Row.IsInSight = false;
    Known = Built.Variables.add(std::move(Row));
  }
  return Known;
}

Id<ir::Variable> ModuleBuilder::variable(const ValueDecl &D) {
  if (Guessed.any() && isa<VarDecl>(D) && !isa<ParmVarDecl>(D) && isStandIn(D))
    return undeclared(D);
  const Decl *Key = D.getCanonicalDecl();
  if (const Id<ir::Variable> Known = Variables.lookup(Key))
    return Known;
  if (const auto *Var = dyn_cast<VarDecl>(&D);
      FromHost && (isa<FieldDecl>(D) || (Var && Var->isFileVarDecl())))
    if (const Id<ir::Variable> Shared =
            FromHost->Variables.lookup(identityOf(D)))
      return Variables[Key] = Shared;
  const Id<ir::Variable> Added = Variables[Key] = Built.Variables.add({});
  ir::Variable &Row = Built.Variables[Added];
  Row.Name = D.getNameAsString();
  Row.Where = nearestRange(D.getLocation());
  Row.OfType = isIndirect(D) ? pointerTo(D.getType()) : type(D.getType());
  Row.IsConst = Context.getBaseElementType(D.getType()).isConstQualified();
  Row.IsTypedByMacro = isTypedByMacro(D);
  Row.Annotations = annotationsOf(D);
  if (const auto Of = Surveyed.Mentioned.find(Key);
      Of != Surveyed.Mentioned.end()) {
    Row.Reads = Of->second.Reads.size();
    if (const auto *Var = dyn_cast<VarDecl>(&D); Var && !FromHost)
      Row.Reads += readsInOtherConfigurations(*Var, Of->second);
    Row.Uses = Of->second.Uses.size();
    Row.IsModified = Of->second.IsModified && !Row.IsConst;
  }

  if (const auto *Field = dyn_cast<FieldDecl>(&D)) {
    Row.Is = ir::Variable::Kind::Field;
    Row.IsInSight = isInSight(*Field);
    if (!isInMainSource(D))
      Row.LinkName = linkNameOf(D);
    if (!Field->getParent()->isInvalidDecl())
      Row.Offset = Context.getFieldOffset(Field) / Context.getCharWidth();
  } else if (const auto *Var = dyn_cast<VarDecl>(&D)) {
    Row.Is = isa<ParmVarDecl>(Var) ? ir::Variable::Kind::Parameter
                                   : ir::Variable::Kind::Local;
    Row.In = storageOf(*Var);
    if (Var->hasGlobalStorage())
      describeGlobal(*Var, Row);
    const auto *Owner = dyn_cast<FunctionDecl>(Var->getDeclContext());
    if (isa<ParmVarDecl>(Var) && Owner && Owner->isFirstDecl() &&
        Owner->getMostRecentDecl() == Owner && !isC() &&
        D.getLocation().isFileID())
      Row.DeclarationStart = Row.Where.start();
  } else {
    Row.Is = ir::Variable::Kind::Constant;
  }
  if (Row.isMemberOrGlobal() && isInPreamble(D)) {
    Row.IsInSight = false;
    Row.IsModified = !Row.IsConst;
  }
  if (Row.Where && Row.Uses != 0 && !isLibrary(D))
    Row.Hides = hiddenSymbol(D);
  return Added;
}

Id<ir::Variable> ModuleBuilder::macro(StringRef Name) {
  Id<ir::Variable> &Known = Macros[Name];
  if (!Known) {
    ir::Variable Row;
    Row.Is = ir::Variable::Kind::Constant;
    Row.Name = Name;
    Known = Built.Variables.add(std::move(Row));
  }
  return Known;
}

Id<ir::Variable> ModuleBuilder::temporary(Id<ir::Type> T) {
  ir::Variable Row;
  Row.OfType = T;
  return Built.Variables.add(std::move(Row));
}

Id<ir::Function> ModuleBuilder::libraryFunction(StringRef Name) {
  Id<ir::Function> &Known = LibraryFunctions[Name];
  if (!Known) {
    ir::Function Row;
    Row.Name = Name;
    Row.IsLibrary = true;
    Known = Built.Functions.add(std::move(Row));
  }
  return Known;
}

Id<ir::Function> ModuleBuilder::undeclaredFunction(StringRef Name,
                                                   Side RunsOn) {
  Id<ir::Function> &Known = UndeclaredFunctions[Name];
  if (!Known) {
    ir::Function Row;
    Row.Name = Name;
    Row.RunsOn = RunsOn;
    Row.HasErrors = true;
    Known = Built.Functions.add(std::move(Row));
  }
  return Known;
}

static uint32_t maxThreadsOf(const FunctionDecl &D) {
  const auto *Bounds = D.getAttr<CUDALaunchBoundsAttr>();
  if (!Bounds || Bounds->getMaxThreads()->isValueDependent())
    return 0;
  const std::optional<llvm::APSInt> Number =
      Bounds->getMaxThreads()->getIntegerConstantExpr(D.getASTContext());
  return Number ? Number->getLimitedValue(UINT32_MAX) : 0;
}

Id<ir::Function> ModuleBuilder::function(const FunctionDecl &Callee,
                                         const CXXRecordDecl *Object) {
  const FunctionDecl *Definition = nullptr;
  const bool HasBody = Callee.getBody(Definition) && !isLibrary(*Definition) &&
                       !hasAnnotation(*Definition, DamageAnnotation);
  const FunctionDecl &D = HasBody ? *Definition : *Callee.getMostRecentDecl();
  const bool IsUndeclared = Guessed.any() && isStandIn(D);
  const bool IsLibrary =
      !HasBody && !IsUndeclared &&
      (isLibrary(*D.getFirstDecl()) || D.getBuiltinID() != 0);
  if (!IsLibrary || (Object && !isLibrary(*Object)))
    Object = nullptr;
  Id<ir::Function> &Known = Functions[{D.getCanonicalDecl(), Object}];
  if (Known)
    return Known;
  if (HasBody && isInPreamble(D))
    surveyFunction(D, Surveyed);
  const Id<ir::Function> Replaced =
      FromHost && HasBody ? FromHost->Functions.lookup(identityOf(D))
                          : Id<ir::Function>();
  const Id<ir::Function> Added = Known =
      Replaced ? Replaced : Built.Functions.add({});
  ir::Function &Row = Built.Functions[Added] = {};
  Row.Name = Object
                 ? plainName(*Object) +
                       "::" + StringRef(plainName(D)).rsplit("::").second.str()
                 : plainName(D);
  Row.Where = nearestRange(D.getLocation());
  Row.LinkName = linkNameOf(D);
  // A function for both sides has a body for each.
  if (FromHost && HasBody && !Replaced && !Row.LinkName.empty())
    Row.LinkName += " on the device";
  Row.RunsAtStart = D.hasAttr<ConstructorAttr>();
  Row.MaxThreads = maxThreadsOf(D);
  Row.IsInline = D.isInlined() || D.isTemplateInstantiation();
  Row.RunsOn = sideOf(D);
  // Clang drops a keyword that it rejects, as on a kernel inside a class.
  if (const StringRef Written = specifiersBefore(Row.Where);
      Row.RunsOn == Side::Host &&
      (Written.contains("__global__") || Written.contains("__device__")) &&
      !damagedLines(Row.Where).empty())
    Row.RunsOn = Side::Device;
  Row.IsLibrary = IsLibrary;
  Row.HasErrors = IsUndeclared;
  Row.Annotations = annotationsOf(D);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D);
      Method && Method->isImplicitObjectMemberFunction()) {
    Row.IsMethod = true;
    Row.Parameters.push_back(temporary(type(Method->getThisType())));
  }
  for (const ParmVarDecl *Parameter : D.parameters())
    Row.Parameters.push_back(variable(*Parameter));
  if (!HasBody || D.isDependentContext())
    return Added;

  Row.End = nearestRange(D.getEndLoc());
  Row.IsEntry = Row.RunsOn == Side::Host && !D.isDefaulted() && !FromHost &&
                !isInPreamble(D);
  if (const QualType Result = D.getReturnType(); !Result->isVoidType())
    Row.Result =
        temporary(Result->isRecordType() ? pointerTo(Result) : type(Result));
  Pending.emplace_back(&D, Added);
  return Added;
}

} // namespace cudalint::lower
