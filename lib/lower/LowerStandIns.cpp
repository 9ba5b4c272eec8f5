//===- LowerStandIns.cpp - Uses of undeclared names -----------------------===//
//
// Whatever is done with a stand-in is a call of code that is out of sight.
// These are the few facts that hold whatever the name turns out to be.
//
//===----------------------------------------------------------------------===//

#include "lower/FunctionLowering.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudalint::lower {

/// An unknown member or element may be an array, which yields its address
/// without being read. A variable's own storage can be read at no risk.
static bool isVariable(const Expr &Object) {
  const auto *Name = dyn_cast<DeclRefExpr>(Object.IgnoreParenImpCasts());
  if (const auto *Member = dyn_cast<MemberExpr>(Object.IgnoreParenImpCasts()))
    return Member->isImplicitAccess();
  return Name && !Name->getDecl()->getType()->isReferenceType();
}

/// Whether \p E is what a pointer of a known type points to.
static bool isElement(const Expr &E) {
  const auto *Unary = dyn_cast<UnaryOperator>(E.IgnoreParenImpCasts());
  return Unary ? Unary->getOpcode() == UO_Deref
               : isa<ArraySubscriptExpr>(E.IgnoreParenImpCasts());
}

/// Whether the operator makes no sense for an array, and so reads its operands.
static bool needsValues(const CXXOperatorCallExpr &E) {
  return !E.isComparisonOp() &&
         !llvm::is_contained(
             {OO_Plus, OO_Minus, OO_Equal, OO_LessLess, OO_GreaterGreater},
             E.getOperator());
}

/// An undeclared name where a call stores a pointer may be a macro for the
/// address of any local.
static bool mayHideAnAddress(const Expr *Argument) {
  const QualType Stored = Argument->getType()->getPointeeType();
  const auto *Name =
      dyn_cast<DeclRefExpr>(Argument->IgnoreUnlessSpelledInSource());
  return Name && isStandIn(*Name->getDecl()) && !Stored.isNull() &&
         Stored->isPointerType();
}

void FunctionLowering::emitTouch(Register Address, const Expr &E) {
  emit(Opcode::Load, Address,
       Builder.type(E.getType()->isArithmeticType() ? E.getType()
                                                    : Context.CharTy),
       syntax(E));
}

/// Without "%p", a format takes no array for its address alone.
void FunctionLowering::notePrintedValues(const CallExpr &E) {
  const FunctionDecl &Callee = *E.getDirectCallee();
  const unsigned Fixed = Callee.getNumParams();
  if (!Callee.isVariadic() || !isLibrary(Callee) || Fixed == 0 ||
      Fixed > E.getNumArgs())
    return;
  const auto *Format =
      dyn_cast<StringLiteral>(E.getArg(Fixed - 1)->IgnoreParenImpCasts());
  if (Format && !Format->getBytes().contains("%p"))
    for (const Expr *Argument : llvm::drop_begin(E.arguments(), Fixed))
      NeededValues.insert(Argument->IgnoreImplicit());
}

ir::Register FunctionLowering::emitSomewhereIn(Register Object, const Expr &E) {
  return emit(Opcode::Offset, {Object, emitUnknown(Context.LongTy)},
              Builder.type(E.getType()), syntax(E));
}

ir::Register FunctionLowering::lowerUnknownConversion(const Expr &Object,
                                                      QualType To) {
  if (To->isArithmeticType())
    NeededValues.insert(Object.IgnoreParenImpCasts());
  const Register Address = lower(&Object);
  if (To->isBooleanType() && isa<CallExpr>(Object.IgnoreParenImpCasts()))
    forgetNumbersIn(&Object);
  if (To->isArithmeticType() || (To->isPointerType() && isVariable(Object)))
    return Address;
  emit(Opcode::Forget, Address);
  return emitUnknown(Context.VoidPtrTy);
}

ir::Register
FunctionLowering::lowerUnknownElement(const CXXOperatorCallExpr &E) {
  const Expr &Object = *E.getArg(0);
  const Register Address = lower(&Object);
  if (E.getNumArgs() > 1)
    lower(E.getArg(1));
  if (!isVariable(Object)) {
    // The object holds either the element or the pointer to it.
    if (NeededValues.contains(&E))
      emitTouch(Address, Object);
    return emitUnknown(Context.VoidPtrTy);
  }
  return emitSomewhereIn(
      emit(Opcode::Load, Address, Builder.type(Context.VoidPtrTy)), E);
}

/// An operator reads the numbers that it is given, and an assignment writes.
ir::Register
FunctionLowering::lowerUnknownOperator(const CXXOperatorCallExpr &E) {
  CallBuilder Call;
  Call.Site.Callee = Builder.function(*E.getDirectCallee());
  for (const auto &[Position, Operand] : enumerate(E.arguments())) {
    const bool IsTarget = Position == 0 && E.isAssignmentOp();
    if (IsTarget || needsValues(E))
      NeededValues.insert(Operand->IgnoreParenImpCasts());
    addArgument(Call, *Operand);
    const Register Address = Call.Operands.back();
    Call.Site.Arguments.back().IsReadOnly &= !IsTarget;
    const QualType T = Operand->getType();
    if (IsTarget)
      emitWrite({Address, Context.CharTy, syntax(*Operand)},
                emitUnknown(Context.CharTy), {});
    else if (Operand->isGLValue() && E.getOperator() != OO_GreaterGreater &&
             (T->isArithmeticType() ||
              (isStandIn(T) && (needsValues(E) || isElement(*Operand)))))
      emitTouch(Address, *Operand);
  }
  return emitCall(std::move(Call), Opcode::Call,
                  Context.getPointerType(E.getType()), syntax(E));
}

std::optional<ir::Register>
FunctionLowering::lowerStandInCall(const CallExpr &E) {
  const FunctionDecl *Callee = E.getDirectCallee();
  if (!Callee || !Builder.guesses().any())
    return std::nullopt;
  if (hasAnnotation(*Callee, OmissionAnnotation)) {
    Target.HasErrors = true;
    return emitUnknown(E.isGLValue() ? Context.VoidPtrTy : E.getType());
  }
  if (!isStandIn(*Callee)) {
    Target.HasErrors |= llvm::any_of(E.arguments(), mayHideAnAddress);
    notePrintedValues(E);
    return std::nullopt;
  }
  if (isa<CXXConversionDecl>(Callee) && isa<CXXMemberCallExpr>(E))
    return lowerUnknownConversion(
        *cast<CXXMemberCallExpr>(E).getImplicitObjectArgument(), E.getType());

  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E);
  if (!Operator || Operator->getOperator() == OO_Call)
    return std::nullopt;
  const OverloadedOperatorKind Kind = Operator->getOperator();
  if (Kind == OO_Subscript || Kind == OO_Arrow ||
      (Kind == OO_Star && E.getNumArgs() == 1))
    return lowerUnknownElement(*Operator);
  return lowerUnknownOperator(*Operator);
}

/// The object may keep what it is made from, or be a copy of a pointer.
void FunctionLowering::constructUnknown(const Destination &To,
                                        const CXXConstructExpr &E) {
  for (const Expr *Argument : E.arguments()) {
    const Register Address = lower(Argument);
    const QualType T = Argument->getType();
    const bool IsCopy = E.getNumArgs() == 1 && Argument->isGLValue();
    const bool IsRead = E.getConstructor()->isTrivial()
                            ? isElement(*Argument) || NeededValues.contains(&E)
                            : T->isArithmeticType();
    if (IsCopy && IsRead)
      emitTouch(Address, *Argument);
    if (!IsCopy || !T->isArithmeticType())
      emit(Opcode::Forget, Address);
  }
  emit(Opcode::Forget, To.Address);
}

/// A destructor that is out of sight may free memory, or wait for the device.
void FunctionLowering::destroyUnknown(const VarDecl &Local) {
  if (isIndirect(Local) ||
      !Builder.guesses().isGuessed(Context.getBaseElementType(Local.getType())))
    return;
  const Id<ir::Syntax> Written =
      Builder.syntax(Local.getLocation(), Local.getName());
  CallBuilder Call;
  Call.Site.Callee = Builder.undeclaredFunction("(destructor)");
  addArgument(Call, emitVariable(Opcode::Address, Builder.variable(Local)),
              Context.getPointerType(Local.getType()), Written);
  emitCall(std::move(Call), Opcode::Call, Context.VoidTy, Written);
}

void FunctionLowering::noteGuard(const IfStmt &If) {
  for (const Stmt *Last : {If.getThen(), If.getElse()}) {
    if (const auto *Braces = dyn_cast_or_null<CompoundStmt>(Last))
      Last = Braces->body_back();
    if (const auto *E = dyn_cast_or_null<Expr>(Last))
      Guards[E->IgnoreImplicit()] = If.getCond();
  }
}

/// A test that is out of sight may rule out the values that would witness a
/// fault.
void FunctionLowering::forgetNumbersIn(const Stmt *Condition) {
  if (!Condition)
    return;
  for (const Stmt *Child : Condition->children())
    forgetNumbersIn(Child);
  if (const auto *Name = dyn_cast<DeclRefExpr>(Condition);
      Name && isa<VarDecl>(Name->getDecl()) &&
      Name->getType()->isIntegerType()) {
    emit(Opcode::Forget, lower(Name));
    Target.HasErrors = true;
  }
}

/// A name alone is a macro. A call may be an assertion, or may not return.
void FunctionLowering::allowForUnknownStatement(const Expr &Root) {
  if (!Builder.guesses().any() || Sinks.contains(&Root))
    return;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Root))
    Target.HasErrors |= isStandIn(*Name->getDecl());
  const auto *Call = dyn_cast<CallExpr>(Root.IgnoreImplicit());
  if (!Call || !Call->getDirectCallee() ||
      !isStandIn(*Call->getDirectCallee()) ||
      isa<CUDAKernelCallExpr, CXXMemberCallExpr>(Call))
    return;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
      Operator && Operator->isAssignmentOp())
    return;
  forgetNumbersIn(Guards.lookup(Call));
  for (const Expr *Argument : Call->arguments())
    if (Argument->IgnoreImplicit()->isKnownToHaveBooleanValue())
      forgetNumbersIn(Argument);
}

} // namespace cudalint::lower
