//===- LowerForwarding.cpp - Library calls that call the user's code ------===//
//
// `cudaLaunchKernel` is a launch, and `std::make_unique` is a `new`. Only the
// AST says which types their arguments take on the way.
//
//===----------------------------------------------------------------------===//

#include "lower/FunctionLowering.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudalint::lower {

using namespace clang;

/// Passes the \p Given object at \p Address for a parameter of the type \p
/// Wanted.
void FunctionLowering::addForwarded(CallBuilder &Call, Register Address,
                                    QualType Given, QualType Wanted,
                                    Id<ir::Syntax> Written,
                                    Id<ir::Syntax> ReadAt) {
  const QualType Plain = Wanted.getNonReferenceType();
  const bool IsSame = ASTContext::hasSameUnqualifiedType(Given, Plain);
  if (Wanted->isReferenceType() || Wanted->isRecordType()) {
    Register Passed = Address;
    if (!IsSame || (!Wanted->isReferenceType() &&
                    !Plain.isTriviallyCopyableType(Context))) {
      emit(Opcode::Forget, Address);
      Passed = emitUnknown(Context.VoidPtrTy);
    } else if (!Wanted->isReferenceType()) {
      Passed =
          emitVariable(Opcode::Declare, Builder.temporary(Builder.type(Plain)));
      emitWrite({Passed, Plain, {}}, Address, {});
    }
    addArgument(Call, Passed, Context.getPointerType(Plain), Written);
    Call.Site.Arguments.back().Passed =
        Wanted->isReferenceType() ? ir::Passing::Reference : ir::Passing::Copy;
    return;
  }
  Register Value = Address;
  if (Given->isScalarType())
    Value =
        emitConversion(emit(Opcode::Load, Address, Builder.type(Given), ReadAt),
                       Given, Wanted);
  else if (!Given->isArrayType())
    Value = emitUnknown(Wanted);
  addArgument(Call, Value, Wanted, Written);
}

/// The constructor of \p Class that \p S calls, itself or through library
/// functions.
static const CXXConstructorDecl *
findConstructor(const Stmt *S, const CXXRecordDecl &Class,
                llvm::SmallPtrSetImpl<const FunctionDecl *> &Seen) {
  if (!S)
    return nullptr;
  const FunctionDecl *Callee = nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(S))
    Callee = Call->getDirectCallee();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
    if (declaresSameEntity(Construct->getConstructor()->getParent(), &Class))
      return Construct->getConstructor();
    Callee = Construct->getConstructor();
  }
  SmallVector<const Stmt *> Parts(S->children());
  if (const FunctionDecl *Definition = nullptr;
      Callee && isLibrary(*Callee) && Callee->getBody(Definition) &&
      Seen.insert(Definition).second) {
    Parts.push_back(Definition->getBody());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        Parts.push_back(Each->getInit());
  }
  for (const Stmt *Part : Parts)
    if (const CXXConstructorDecl *Found = findConstructor(Part, Class, Seen))
      return Found;
  return nullptr;
}

static bool allocatesItself(const CXXRecordDecl &Class) {
  const auto Declares = [](const CXXRecordDecl *Each) {
    return !Each->lookup(
                    Each->getASTContext().DeclarationNames.getCXXOperatorName(
                        OO_New))
                .empty();
  };
  return Declares(&Class) || !Class.forallBases([&](const CXXRecordDecl *Base) {
    return !Declares(Base);
  });
}

/// `std::make_unique<T[]>(count)`, which gives zeros.
ir::Register FunctionLowering::lowerArrayFactory(const CallExpr &E,
                                                 QualType Element,
                                                 Register Slot) {
  CallBuilder Allocation;
  Allocation.Site.Callee = Builder.libraryFunction("std::make_unique[]");
  addArgument(Allocation, *E.getArg(0));
  const QualType Pointer = Context.getPointerType(Element);
  emitWrite({Slot, Pointer, {}},
            emitCall(std::move(Allocation), Opcode::Call, Pointer, syntax(E)),
            {});
  return Slot;
}

std::optional<ir::Register> FunctionLowering::lowerFactory(const CallExpr &E,
                                                           Register Slot) {
  const FunctionDecl &Factory = *E.getDirectCallee();
  const TemplateArgumentList *Arguments =
      Factory.getTemplateSpecializationArgs();
  if (!Arguments || Arguments->get(0).getKind() != TemplateArgument::Type)
    return std::nullopt;
  const QualType T = Arguments->get(0).getAsType();
  if (const ArrayType *Array = Context.getAsIncompleteArrayType(T);
      Array && Array->getElementType()->isScalarType() && E.getNumArgs() == 1)
    return lowerArrayFactory(E, Array->getElementType(), Slot);
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl() ||
      isLibrary(*Class) || allocatesItself(*Class))
    return std::nullopt;
  llvm::SmallPtrSet<const FunctionDecl *, 32> Seen;
  const CXXConstructorDecl *Constructor =
      findConstructor(Factory.getBody(), *Class, Seen);
  if (!Constructor || Constructor->getNumParams() < E.getNumArgs() ||
      (Constructor->isTrivial() && E.getNumArgs() != 0))
    return std::nullopt;

  CallBuilder Allocation;
  Allocation.Site.Callee = Builder.libraryFunction("operator new");
  addArgument(Allocation, lowerSizeOf(T, E), Context.getSizeType(), {});
  const QualType Pointer = Context.getPointerType(T);
  const Register Object =
      emitCall(std::move(Allocation), Opcode::Call, Pointer, syntax(E));
  if (!Constructor->isUserProvided())
    emit(Opcode::Zero, Object, Builder.type(T));
  if (!Constructor->isTrivial()) {
    CallBuilder Call;
    Call.Site.Callee = Builder.function(*Constructor);
    addArgument(Call, Object, Pointer, syntax(E));
    for (const auto &[Given, Parameter] :
         zip(E.arguments(), Constructor->parameters()))
      addForwarded(Call, lower(Given), Given->getType(), Parameter->getType(),
                   syntax(*Given));
    emitCall(std::move(Call), Opcode::Call, Context.VoidTy, syntax(E));
  }
  if (Class->isPolymorphic())
    emit(Opcode::Become, Object, Builder.dynamicType(*Class), syntax(E));
  emitWrite({Slot, Pointer, {}}, Object, {});
  return Slot;
}

/// The type of the kernel that \p E names or points to, under any casts.
static const FunctionProtoType *kernelTypeOf(const Expr &E) {
  const QualType T = E.IgnoreParenCasts()->getType();
  return (T->isPointerType() ? T->getPointeeType() : T)
      ->getAs<FunctionProtoType>();
}

ir::Register FunctionLowering::emitLaunch(CallBuilder Call, const Expr &Kernel,
                                          const CallExpr &E) {
  const Register Callee = lower(&Kernel);
  if (at(Callee).Op == Opcode::Callee)
    Call.Site.Callee = at(Callee).Callee;
  else
    Call.Operands.push_back(Callee);
  emitCall(std::move(Call), Opcode::Launch, Context.VoidTy, syntax(E));
  return emitLiteral(0);
}

/// `cudaLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream)`.
std::optional<ir::Register>
FunctionLowering::lowerLaunchByTable(const CallExpr &E) {
  const FunctionProtoType *Kernel =
      E.getNumArgs() == 6 ? kernelTypeOf(*E.getArg(0)) : nullptr;
  if (!Kernel)
    return std::nullopt;
  CallBuilder Call;
  for (const unsigned Setting : {1, 2, 4, 5})
    addArgument(Call, *E.getArg(Setting));
  const Register Table = lower(E.getArg(3));
  const Id<ir::Type> Entry = Builder.type(Context.VoidPtrTy);
  for (const auto &[Position, T] : enumerate(Kernel->param_types())) {
    const Register Place =
        emit(Opcode::Offset, {Table, emitLiteral(int64_t(Position))}, Entry);
    addForwarded(Call, emit(Opcode::Load, Place, Entry), T, T, {},
                 syntax(*E.getArg(3)));
  }
  return emitLaunch(std::move(Call), *E.getArg(0), E);
}

/// `cudaLaunchKernelEx(&config, kernel, arguments...)`.
std::optional<ir::Register>
FunctionLowering::lowerLaunchByConfig(const CallExpr &E) {
  const FunctionProtoType *Kernel =
      E.getNumArgs() >= 2 ? kernelTypeOf(*E.getArg(1)) : nullptr;
  const RecordDecl *Config =
      Kernel ? E.getArg(0)->getType()->getPointeeType()->getAsRecordDecl()
             : nullptr;
  if (!Config || Kernel->getNumParams() + 2 != E.getNumArgs())
    return std::nullopt;
  CallBuilder Call;
  const Register Settings = lower(E.getArg(0));
  // Its first members are those of `<<<...>>>`.
  for (const FieldDecl *Field : Config->fields())
    if (Field->getFieldIndex() < ir::FirstKernelArgument)
      addForwarded(Call, emitField(Settings, *Field), Field->getType(),
                   Field->getType(), {});
  for (const auto &[Given, T] :
       zip(drop_begin(E.arguments(), 2), Kernel->param_types()))
    addForwarded(Call, lower(Given), Given->getType(), T, syntax(*Given));
  return emitLaunch(std::move(Call), *E.getArg(1), E);
}

/// `make_int2(x, y)`, which often holds sizes or indices.
std::optional<ir::Register> FunctionLowering::lowerVector(const CallExpr &E,
                                                          Register Slot) {
  const RecordDecl *Vector = E.getType()->getAsRecordDecl();
  if (!Vector || Vector->getNumFields() != E.getNumArgs() ||
      !llvm::all_of(E.arguments(), [](const Expr *Each) {
        return Each->isPRValue() && Each->getType()->isIntegerType();
      }))
    return std::nullopt;
  // An argument may read the vector that receives the result.
  const auto Numbers = llvm::map_to_vector(
      E.arguments(), [&](const Expr *Each) { return lower(Each); });
  for (const auto &[Field, Number] : llvm::zip_equal(Vector->fields(), Numbers))
    emitWrite({emitField(Slot, *Field), Field->getType(), {}}, Number, {});
  return Slot;
}

std::optional<ir::Register>
FunctionLowering::lowerForwarding(const CallExpr &E,
                                  std::optional<Register> Slot) {
  const FunctionDecl *Callee = E.getDirectCallee();
  if (!Callee || !Callee->getIdentifier() || !isLibrary(*Callee))
    return std::nullopt;
  StringRef Name = Callee->getName();
  Name.consume_back("_ptsz");
  if (Name == "cudaLaunchKernel" || Name == "cudaLaunchCooperativeKernel")
    return lowerLaunchByTable(E);
  if (Name == "cudaLaunchKernelEx")
    return lowerLaunchByConfig(E);
  if (Slot && Callee->isInStdNamespace() &&
      (Name == "make_unique" || Name == "make_shared"))
    return lowerFactory(E, *Slot);
  if (Slot && (Name.starts_with("make_int") || Name.starts_with("make_uint")))
    return lowerVector(E, *Slot);
  return std::nullopt;
}

} // namespace cudalint::lower
