//===- LowerCalls.cpp - Calls and launches as IR --------------------------===//

#include "lower/FunctionLowering.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::lower {

void FunctionLowering::addArgument(CallBuilder &Call, Register Value,
                                   QualType T, Id<ir::Syntax> Written) {
  ir::Argument &Added = Call.Site.Arguments.emplace_back();
  Added.Written = Written;
  Added.OfType = Builder.type(T);
  Added.IsReadOnly =
      T->isPointerType() && T->getPointeeType().isConstQualified();
  Call.Operands.push_back(Value);
}

void FunctionLowering::addArgument(CallBuilder &Call, const Expr &E) {
  const bool IsDefaulted = E.isDefaultArgument();
  const bool IsIndirect = E.isGLValue() || E.getType()->isRecordType();
  const Id<ir::Syntax> Written = IsDefaulted ? Id<ir::Syntax>() : syntax(E);
  Register Value = lower(&E);
  // With its real type, it might have chosen another overload.
  if (Builder.guesses().any() && isStandIn(E.getType()) && Call.Site.Callee &&
      Builder.module()[Call.Site.Callee].IsLibrary) {
    emit(Opcode::Forget, Value);
    Value = emitUnknown(Context.VoidPtrTy);
  }
  addArgument(Call, Value,
              IsIndirect ? Context.getPointerType(E.getType()) : E.getType(),
              Written);
  ir::Argument &Added = Call.Site.Arguments.back();
  Added.IsDefaulted = IsDefaulted;
  if (IsIndirect)
    Added.Passed = E.isGLValue() ? ir::Passing::Reference : ir::Passing::Copy;
}

ir::Register FunctionLowering::emitCall(CallBuilder Call, Opcode Op,
                                        QualType Result,
                                        Id<ir::Syntax> Written) {
  const Register R = emit(Op, Call.Operands, Builder.type(Result), Written);
  at(R).Site = Builder.module().CallSites.add(std::move(Call.Site));
  return R;
}

/// The object that a method is called on, if the call has one.
static const Expr *objectOf(const CallExpr &E) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(E.getDirectCallee());
  if (Method && !Method->isImplicitObjectMemberFunction())
    return nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&E))
    return Member->getImplicitObjectArgument();
  return Method && isa<CXXOperatorCallExpr>(E) ? E.getArg(0) : nullptr;
}

void FunctionLowering::addCallee(CallBuilder &Call, const CallExpr &E,
                                 const Expr *Object) {
  const FunctionDecl *Callee = E.getDirectCallee();
  if (!Callee)
    return;
  // All unknown kernels share a declaration, but messages name them.
  if (isa<CUDAKernelCallExpr>(E) && isStandIn(*Callee)) {
    Call.Site.Callee = Builder.undeclaredFunction(
        Builder.textOf(Builder.nearestRange(E.getBeginLoc())),
        ir::Function::Side::Kernel);
    return;
  }
  const CXXRecordDecl *Class = nullptr;
  if (Object) {
    const auto *Method = cast<CXXMethodDecl>(Callee);
    const auto *Member = dyn_cast<MemberExpr>(E.getCallee()->IgnoreParens());
    Call.Site.IsVirtual =
        Method->isVirtual() && !(Member && Member->hasQualifier()) &&
        Method->getDevirtualizedMethod(Object, /*IsAppleKext=*/false) != Method;
    QualType Static = Object->IgnoreParenImpCasts()->getType();
    if (Static->isPointerType())
      Static = Static->getPointeeType();
    Class = Static->getAsCXXRecordDecl();
  }
  Call.Site.Callee = Builder.function(*Callee, Class);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E.getCallee()->IgnoreImpCasts()))
    Call.Site.CalleeName =
        Builder.exactRange({Name->getBeginLoc(), Name->getLocation()});
}

ir::Register FunctionLowering::lowerTrivialAssignment(const Expr &To,
                                                      const Expr &From) {
  const Register Value = lower(&From);
  const Register Address = lower(&To);
  const QualType T = From.getType().getUnqualifiedType();
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
      !Class || !Class->isEmpty())
    emitWrite({Address, T, syntax(To)}, Value, syntax(From));
  return Address;
}

static bool isOnlyForDevice(const FunctionDecl &F) {
  return F.hasAttr<CUDADeviceAttr>() && !F.hasAttr<CUDAHostAttr>();
}

/// The type that \p E names, if it is a `typeid` that needs no run.
static QualType typeNamedBy(const Expr &E, const ASTContext &Context) {
  const auto *Name = dyn_cast<CXXTypeidExpr>(E.IgnoreParenImpCasts());
  if (!Name || Name->isPotentiallyEvaluated())
    return {};
  return Name->isTypeOperand() ? Name->getTypeOperand(Context)
                               : Name->getExprOperand()->getType();
}

/// The answer, if \p E asks a library about types: a trait, a limit, or whether
/// two are the same. Generic code branches on these.
static std::optional<int64_t> foldTypeQuery(const CallExpr &E,
                                            const ASTContext &Context) {
  const FunctionDecl *Callee = E.getDirectCallee();
  if (!Callee || !isLibrary(*Callee) || E.isInstantiationDependent() ||
      E.containsErrors() || !E.isPRValue() || !E.getType()->isIntegerType())
    return std::nullopt;
  if (const OverloadedOperatorKind Op = Callee->getOverloadedOperator();
      (Op == OO_EqualEqual || Op == OO_ExclaimEqual) &&
      isa<CXXOperatorCallExpr>(E)) {
    const QualType Left = typeNamedBy(*E.getArg(0), Context);
    const QualType Right = typeNamedBy(*E.getArg(1), Context);
    if (!Left.isNull() && !Right.isNull())
      return ASTContext::hasSameUnqualifiedType(Left, Right) ==
             (Op == OO_EqualEqual);
  }
  // A container's size must stay a count, and an argument's units be kept.
  const bool IsQuery = E.getType()->isBooleanType() ||
                       (E.getNumArgs() == 0 && !objectOf(E)) ||
                       isOnlyForDevice(*Callee);
  if (Expr::EvalResult Folded;
      IsQuery && Callee->isConstexpr() && E.EvaluateAsInt(Folded, Context))
    return Folded.Val.getInt().tryExtValue();
  return std::nullopt;
}

/// Kernels tune themselves with whole tables of `constexpr` functions, which
/// would cost far more to run than the kernel.
static std::optional<int64_t> foldDeviceConstant(const CallExpr &E,
                                                 const ir::Function &Caller,
                                                 const ASTContext &Context) {
  const FunctionDecl *Callee = E.getDirectCallee();
  Expr::EvalResult Folded;
  if ((Caller.RunsOn != ir::Function::Side::Kernel &&
       Caller.RunsOn != ir::Function::Side::Device) ||
      !Callee || !Callee->isConstexpr() ||
      Context.getSourceManager().isLoadedSourceLocation(
          Callee->getLocation()) ||
      isLibrary(*Callee) || E.isInstantiationDependent() ||
      E.containsErrors() || !E.isPRValue() ||
      !E.getType()->isIntegralOrEnumerationType() ||
      !E.EvaluateAsInt(Folded, Context))
    return std::nullopt;
  return Folded.Val.getInt().tryExtValue();
}

ir::Register FunctionLowering::lowerCall(const CallExpr &E,
                                         std::optional<Register> Slot) {
  if (E.isTypeDependent() ||
      isa<CXXPseudoDestructorExpr>(E.getCallee()->IgnoreParens()))
    return lowerOpaque(E);
  if (E.isUnevaluatedBuiltinCall(Context))
    return emitUnknown(E.getType());
  if (const std::optional<Register> Result = lowerStandInCall(E))
    return *Result;
  if (const std::optional<int64_t> Answer = foldTypeQuery(E, Context))
    return emitLiteral(*Answer);
  // In the host's pass, the callee may lack what it does for `__CUDA_ARCH__`.
  if (!Builder.guesses().any() && (Context.getLangOpts().CUDAIsDevice ||
                                   !Builder.directives().anyDependsOnSide()))
    if (const std::optional<int64_t> Answer =
            foldDeviceConstant(E, Target, Context))
      return emitLiteral(*Answer);
  if (const std::optional<Register> Result = lowerForwarding(E, Slot))
    return *Result;

  if (const std::optional<Register> Result = lowerGroupQuery(E, Slot))
    return *Result;

  const Expr *Object = objectOf(E);
  ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(E.getDirectCallee());
  if (Method && isa<CXXOperatorCallExpr>(E))
    Arguments = Arguments.drop_front();
  if (Method && Object && Method->isTrivial())
    return Arguments.empty() ? lower(Object)
                             : lowerTrivialAssignment(*Object, *Arguments[0]);

  CallBuilder Call;
  addCallee(Call, E, Object);
  const SourceManager &Sources = Context.getSourceManager();
  const bool IsWritten =
      Call.Site.CalleeName && Sources.getFileLoc(E.getRParenLoc()) ==
                                  Sources.getSpellingLoc(E.getRParenLoc());
  const llvm::SaveAndRestore Inside(Around.IsInWrittenCall,
                                    Around.IsInWrittenCall || IsWritten);
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&E);
  if (Launch) {
    if (!Launch->getConfig() ||
        Launch->getConfig()->getNumArgs() != ir::FirstKernelArgument)
      return lowerOpaque(E);
    for (const Expr *Setting : Launch->getConfig()->arguments())
      addArgument(Call, *Setting);
  }
  if (Object) {
    // The class as written tells the tables more than the base that it was
    // converted to.
    QualType T = Object->IgnoreParenImpCasts()->getType();
    T = T->isPointerType() ? T : Context.getPointerType(T);
    addArgument(Call, lower(Object), T, syntax(*Object));
    Call.Site.Arguments.back().IsReadOnly = Method && Method->isConst();
  }
  for (const Expr *Argument : Arguments) {
    addArgument(Call, *Argument);
    // The same goes for an operator that a base class defines.
    if (const QualType T = Argument->IgnoreParenImpCasts()->getType();
        isa<CXXOperatorCallExpr>(E) && Argument->isGLValue() &&
        T->isRecordType() && Argument->getType()->isRecordType() &&
        Argument->IgnoreParenImpCasts()->isGLValue())
      Call.Site.Arguments.back().OfType =
          Builder.type(Context.getPointerType(T));
  }
  if (Slot) {
    Call.Site.HasResultSlot = true;
    Call.Operands.push_back(*Slot);
  }
  if (!Call.Site.Callee)
    Call.Operands.push_back(Object ? emit(Opcode::Unknown)
                                   : lower(E.getCallee()));
  return emitCall(std::move(Call), Launch ? Opcode::Launch : Opcode::Call,
                  E.isGLValue() ? Context.getPointerType(E.getType())
                                : E.getType(),
                  syntax(E));
}

} // namespace cudalint::lower
