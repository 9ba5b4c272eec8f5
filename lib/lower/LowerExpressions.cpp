//===- LowerExpressions.cpp - Expressions as IR ---------------------------===//

#include "ir/Arithmetic.h"
#include "lower/FunctionLowering.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::lower {

using ir::Operator;

/// Deeper operands are unknown, which bounds the recursion.
static constexpr unsigned MaxExpressionDepth = 400;

static bool isObject(const Expr &E) {
  return E.isPRValue() &&
         (E.getType()->isRecordType() || E.getType()->isArrayType());
}

ir::Register FunctionLowering::lower(const Expr *E) {
  if (!E || E->getType().isNull() || Depth > MaxExpressionDepth)
    return emit(Opcode::Unknown);
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  // Clang says nothing at the uses of a declaration that it has rejected. And
  // a kernel's accesses cannot be judged without their sizes.
  Target.HasErrors |=
      E->containsErrors() || (Target.RunsOn != ir::Function::Side::Host &&
                              Builder.guesses().isGuessed(E->getType()));
  if (isObject(*E) && !Meetings.contains(E))
    return materialize(*E, /*Destroy=*/true);
  Register Value = lowerUnnamed(*E);
  if (E->isPRValue() && E->getType()->isIntegerType() &&
      !isa<ImplicitCastExpr>(E))
    if (const StringRef Macro = Builder.macroName(*E); !Macro.empty())
      Value = emitVariable(Opcode::Name, Builder.macro(Macro), Value);
  return Value;
}

ir::Register FunctionLowering::lowerUnnamed(const Expr &E) {
  if (const std::optional<Register> Geometry = lowerGeometry(E))
    return *Geometry;
  if (const std::optional<Register> Constant = lowerFloatingConstant(E))
    return *Constant;
  // An atomic access, like a volatile one, is a way to wait for the device.
  if (const auto *Atomic = dyn_cast<AtomicExpr>(&E))
    at(emit(Opcode::Load, emitUnknown(Atomic->getPtr()->getType())))
        .IsVolatile = true;
  if (const Expr *Inner = E.IgnoreParens(); Inner != &E)
    return lower(isa<ParenExpr>(E) ? cast<ParenExpr>(E).getSubExpr() : Inner);
  if (const auto *Full = dyn_cast<FullExpr>(&E))
    return lower(Full->getSubExpr());
  if (const auto *Own = dyn_cast<PredefinedExpr>(&E))
    return lower(Own->getFunctionName());
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return lowerName(E, *Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return lowerMember(*Member);
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return lowerCast(*Cast);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return lowerUnary(*Unary);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return lowerBinary(*Binary);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return lowerCall(*Call, std::nullopt);
  if (isa<ConditionalOperator, StmtExpr>(E))
    return lowerMeeting(E);
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return lowerNew(*New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E))
    return lowerDelete(*Delete);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E);
      Subscript && Subscript->getBase()->getType()->isPointerType())
    return emit(Opcode::Offset,
                {lower(Subscript->getBase()), lower(Subscript->getIdx())},
                Builder.type(E.getType()), syntax(E));
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E))
    return materialize(*Temporary->getSubExpr(),
                       Temporary->getStorageDuration() == SD_FullExpression);
  if (const auto *Compound = dyn_cast<CompoundLiteralExpr>(&E);
      Compound && E.isGLValue())
    return materialize(*Compound->getInitializer(), /*Destroy=*/false);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return lower(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return lower(Default->getExpr());
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&E))
    return lower(Rewritten->getSemanticForm());
  if (const auto *Argument = dyn_cast<SubstNonTypeTemplateParmExpr>(&E)) {
    const auto *Parameter = dyn_cast<ValueDecl>(Argument->getParameter());
    const Register Value = lower(Argument->getReplacement());
    return Parameter
               ? emitVariable(Opcode::Name, Builder.variable(*Parameter), Value)
               : Value;
  }
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return List->getNumInits() == 0 ? emitLiteral(0) : lower(List->getInit(0));
  if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(&E);
      Trait && Trait->getKind() == UETT_SizeOf)
    return lowerSizeOf(Trait->getTypeOfArgument(), E);
  if (const auto *Text = dyn_cast<StringLiteral>(&E)) {
    const Register R =
        emit(Opcode::String, {}, Builder.type(E.getType()), syntax(E));
    at(R).Text = Builder.module().Strings.add(Text->getBytes().str());
    return R;
  }
  if (const auto *Throw = dyn_cast<CXXThrowExpr>(&E)) {
    if (Throw->getSubExpr())
      lower(Throw->getSubExpr());
    return emit(Opcode::Throw, {}, {},
                Builder.syntax(Throw->getThrowLoc(), "throw"));
  }
  if (isa<CXXThisExpr>(E)) {
    if (Aggregate)
      return *Aggregate;
    if (!CapturedThis)
      return emitThis();
    const Register Field = emitField(emitThis(), *CapturedThis);
    return CapturedThis->getType()->isPointerType()
               ? emit(Opcode::Load, Field, Builder.type(E.getType()))
               : Field;
  }
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr,
          CXXScalarValueInitExpr>(E))
    return emitLiteral(0);
  return lowerOpaque(E);
}

std::optional<ir::Register>
FunctionLowering::lowerFloatingConstant(const Expr &E) {
  llvm::APFloat Number(0.0);
  if (!isa<FloatingLiteral, CastExpr>(E) || !E.isPRValue() ||
      !E.getType()->isRealFloatingType() || E.isValueDependent() ||
      E.containsErrors() || Builder.guesses().holdsGuess(&E) ||
      !E.EvaluateAsFloat(Number, Context))
    return std::nullopt;
  bool IsRounded = false;
  Number.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &IsRounded);
  const std::optional<int64_t> Held = ir::encodeFloat(Number.convertToDouble());
  return Held && !IsRounded ? std::optional(emitLiteral(*Held)) : std::nullopt;
}

/// Anything else is a constant, or may do anything to its operands.
ir::Register FunctionLowering::lowerOpaque(const Expr &E) {
  if (Expr::EvalResult Folded; E.isPRValue() && !E.isValueDependent() &&
                               !E.containsErrors() &&
                               !Builder.guesses().holdsGuess(&E) &&
                               E.getType()->isIntegralOrEnumerationType() &&
                               E.EvaluateAsInt(Folded, Context) &&
                               Folded.Val.getInt().getBitWidth() <= 64) {
    const llvm::APSInt &Number = Folded.Val.getInt();
    const Register Value =
        emitLiteral(Number.extend(65).trunc(64).getSExtValue());
    // Offsets and alignments are in bytes, like sizes.
    return isa<OffsetOfExpr, UnaryExprOrTypeTraitExpr>(E)
               ? emitBinary(Operator::Multiply, Value,
                            lowerSizeOf(Context.CharTy, E))
               : Value;
  }
  if (!isa<UnaryExprOrTypeTraitExpr, CXXTypeidExpr, BinaryConditionalOperator>(
          E))
    for (const Stmt *Child : E.children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
        emit(Opcode::Forget, lower(Operand));
  return emitUnknown(E.isGLValue() ? Context.VoidPtrTy : E.getType());
}

ir::Register FunctionLowering::lowerSizeOf(QualType T, const Expr &E) {
  const Id<ir::Type> Measured = Builder.type(T.getNonReferenceType());
  if (Builder.module().sizeOf(Measured) != 0)
    return emit(Opcode::SizeOf, {}, Measured, syntax(E));
  return emitBinary(Operator::Multiply, emitUnknown(Context.getSizeType()),
                    lowerSizeOf(Context.CharTy, E));
}

ir::Register FunctionLowering::lowerName(const Expr &E, const ValueDecl &D) {
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D)) {
    if (Builder.guesses().isGuessed(*Enumerator))
      return emitUnknown(E.getType());
    const Register Value =
        Enumerator->getInitExpr() && !isLibrary(D)
            ? lower(Enumerator->getInitExpr())
            : emitLiteral(
                  Enumerator->getInitVal().extOrTrunc(64).getSExtValue());
    return emitVariable(Opcode::Name, Builder.variable(D), Value);
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    const Register R = emit(Opcode::Callee);
    at(R).Callee = Builder.function(*Function);
    return R;
  }
  if (const FieldDecl *Capture = Captures.lookup(&D)) {
    const Register Field = emitField(emitThis(), *Capture);
    return isIndirect(*Capture)
               ? emit(Opcode::Load, Field, Builder.type(Capture->getType()),
                      syntax(E))
               : Field;
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(&D))
    return Binding->getHoldingVar() ? emitUnknown(Context.VoidPtrTy)
                                    : lower(Binding->getBinding());
  // A pointer to a member may be used to write it anywhere.
  if (const auto *Field = dyn_cast<FieldDecl>(&D))
    emit(Opcode::Forget, emitField(emitUnknown(Context.VoidPtrTy), *Field));
  const auto *Var = dyn_cast<VarDecl>(&D);
  if (!Var || Var->isInvalidDecl())
    return emitUnknown(Context.VoidPtrTy);
  if (Var->isNRVOVariable() && Target.Result && Var->getDeclContext() == Source)
    return emitValueOf(Target.Result);
  return isIndirect(D) ? emitValueOf(Builder.variable(D))
                       : emitVariable(Opcode::Address, Builder.variable(D));
}

ir::Register FunctionLowering::lowerMember(const MemberExpr &E) {
  const auto *Field = dyn_cast<FieldDecl>(E.getMemberDecl());
  if (isStandIn(*E.getMemberDecl()) && !E.isImplicitAccess())
    return emitSomewhereIn(lower(E.getBase()), E);
  if (!Field)
    return lowerName(E, *E.getMemberDecl());
  const Register Address = emitField(lower(E.getBase()), *Field);
  return isIndirect(*Field) ? emit(Opcode::Load, Address,
                                   Builder.type(Field->getType()), syntax(E))
                            : Address;
}

/// A constant from outside the function is lowered from its definition, which
/// keeps the factors that it was made of.
std::optional<ir::Register> FunctionLowering::lowerConstant(const Expr &Place) {
  const auto *Var =
      dyn_cast_or_null<VarDecl>(Place.getReferencedDeclOfCallee());
  if (!Var || !isa<DeclRefExpr, MemberExpr>(Place.IgnoreParens()) ||
      !Var->getType()->isIntegralOrEnumerationType() || Var->isInvalidDecl() ||
      isStandIn(*Var) ||
      (Var->hasLocalStorage() && Var->getDeclContext() == Source) ||
      !Var->isUsableInConstantExpressions(Context))
    return std::nullopt;
  const Expr *Definition = Var->getAnyInitializer();
  if (!Definition || Definition->isValueDependent())
    return std::nullopt;
  // A chain of constants that each use the last one twice would never end.
  constexpr unsigned MaxUnfoldingDepth = 24;
  const Register Value = isLibrary(*Var) || Depth > MaxUnfoldingDepth
                             ? lowerOpaque(*Definition)
                             : lower(Definition);
  const Register Named =
      emitVariable(Opcode::Name, Builder.variable(*Var), Value);
  at(Named).Source = Builder.syntax(
      *Definition, {Var->getTemplateInstantiationPattern() != nullptr ||
                    (Var->isLocalVarDecl() && Around.IsInTemplate)});
  return Named;
}

/// The value of a device's property, if every GPU has the same.
static std::optional<int64_t> fixedProperty(const Expr &Place) {
  const auto *Member = dyn_cast<MemberExpr>(Place.IgnoreParens());
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field || !isLibrary(*Field) ||
      Field->getParent()->getName() != "cudaDeviceProp")
    return std::nullopt;
  return llvm::StringSwitch<std::optional<int64_t>>(Field->getName())
      .Case("warpSize", 32)
      .Case("maxThreadsPerBlock", 1024)
      .Default(std::nullopt);
}

ir::Register FunctionLowering::lowerRead(const Expr &Place) {
  if (const std::optional<Register> Constant = lowerConstant(Place))
    return *Constant;
  const Register Address = lower(&Place);
  if (const std::optional<int64_t> Fixed = fixedProperty(Place))
    return emitLiteral(*Fixed);
  // Reading a local is never worth a message, unless the threads share it.
  const bool IsLocal =
      at(Address).Op == Opcode::Address &&
      Builder.module()[at(Address).Subject].Is != ir::Variable::Kind::Global &&
      Builder.module()[at(Address).Subject].isOrdinary();
  const Register Value =
      emit(Opcode::Load, Address, Builder.type(Place.getType()),
           IsLocal ? Id<ir::Syntax>() : syntax(Place));
  at(Value).IsVolatile = Place.getType().isVolatileQualified();
  return Value;
}

ir::Register FunctionLowering::lowerBaseCast(const CastExpr &E) {
  const bool Downwards = E.getCastKind() == CK_BaseToDerived;
  QualType Derived = Downwards ? E.getType() : E.getSubExpr()->getType();
  if (Derived->isPointerType())
    Derived = Derived->getPointeeType();
  Register Object = lower(E.getSubExpr());
  for (const CXXBaseSpecifier *Base : E.path()) {
    Object = emitBase(Object, Derived->getAsCXXRecordDecl(),
                      Base->getType()->getAsCXXRecordDecl(), Downwards);
    Derived = Base->getType();
  }
  return Object;
}

/// Whether a pointer to \p T says nothing of the data: `void *` or `void **`.
static bool isUntyped(QualType T) {
  return T.isNull() || T->isVoidType() || T->isVoidPointerType();
}

ir::Register FunctionLowering::lowerCast(const CastExpr &E) {
  const Expr &From = *E.getSubExpr();
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
    return lowerRead(From);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return lowerBaseCast(E);
  case CK_NullToPointer:
    return emitLiteral(0);
  case CK_IntegralToBoolean:
  case CK_FloatingToBoolean:
  case CK_PointerToBoolean: {
    const Register Value = lower(&From);
    return emitBinary(Operator::NotEqual, Value, emitLiteral(0));
  }
  case CK_ArrayToPointerDecay:
  case CK_BitCast:
  case CK_IntegralToPointer:
  case CK_PointerToIntegral: {
    QualType Pointee = E.getType()->getPointeeType();
    if (isUntyped(Pointee) || E.getType()->isIntegerType())
      Pointee = From.getType()->getPointeeType();
    const Register Value = lower(&From);
    return isUntyped(Pointee)
               ? Value
               : emit(Opcode::View, Value, Builder.type(Pointee));
  }
  case CK_NoOp:

  case CK_LValueBitCast:
  case CK_FunctionToPointerDecay:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
  case CK_ToVoid:
    return lower(&From);
  case CK_IntegralCast:
  case CK_FloatingCast:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return emitConversion(lower(&From), From.getType(), E.getType(), &From);
  case CK_Dynamic:
    lower(&From);
    return emit(Opcode::DynamicCast);
  default:
    lower(&From);
    return emitUnknown(E.isGLValue() ? Context.VoidPtrTy : E.getType());
  }
}

ir::Register FunctionLowering::lowerUnary(const UnaryOperator &E) {
  const Expr &Operand = *E.getSubExpr();
  const QualType T = Operand.getType();
  const Register Value = lower(&Operand);
  if (E.isIncrementDecrementOp()) {
    const Register Old =
        emit(Opcode::Load, Value, Builder.type(T), syntax(Operand));
    at(Old).IsVolatile = T.isVolatileQualified();
    const Register Step = emitLiteral(E.isIncrementOp() ? 1 : -1);
    const Register New =
        T->isPointerType()
            ? emit(Opcode::Offset, {Old, Step},
                   Builder.type(T->getPointeeType()))
            : emitBinary(Operator::Add, Old,
                         T->isFloatingType()
                             ? emitConversion(Step, Context.IntTy, T)
                             : Step,
                         Builder.type(T));
    emitWrite({Value, T, syntax(Operand)}, New, {});
    if (E.isPostfix())
      return Old;
    return E.isGLValue() ? Value : New;
  }
  switch (E.getOpcode()) {
  case UO_Deref:
  case UO_AddrOf:
  case UO_Plus:
    return Value;
  case UO_Minus:
    return emitBinary(Operator::Subtract, emitLiteral(0), Value,
                      Builder.type(T));
  case UO_Not:
    return emitBinary(
        Operator::Subtract,
        emitLiteral(formatOf(Builder.module(), Builder.type(T)).wrap(-1)),
        Value, Builder.type(T));
  case UO_LNot:
    return emitBinary(Operator::Equal, Value, emitLiteral(0));
  default:
    return emitUnknown(E.isGLValue() ? Context.VoidPtrTy : E.getType());
  }
}

static std::optional<Operator> operatorOf(BinaryOperatorKind Kind) {
  static constexpr std::array<std::pair<BinaryOperatorKind, Operator>, 16>
      Table = {{{BO_Add, Operator::Add},
                {BO_Sub, Operator::Subtract},
                {BO_Mul, Operator::Multiply},
                {BO_Div, Operator::Divide},
                {BO_Rem, Operator::Remainder},
                {BO_Shl, Operator::ShiftLeft},
                {BO_Shr, Operator::ShiftRight},
                {BO_And, Operator::And},
                {BO_Or, Operator::Or},
                {BO_Xor, Operator::Xor},
                {BO_EQ, Operator::Equal},
                {BO_NE, Operator::NotEqual},
                {BO_LT, Operator::Less},
                {BO_LE, Operator::LessOrEqual},
                {BO_GT, Operator::Less},
                {BO_GE, Operator::LessOrEqual}}};
  for (const auto &[Written, Op] : Table)
    if (Written == Kind)
      return Op;
  return std::nullopt;
}

ir::Register FunctionLowering::lowerArithmetic(const BinaryOperator &E,
                                               BinaryOperatorKind Kind,
                                               Register Left, Register Right) {
  const auto *Compound = dyn_cast<CompoundAssignOperator>(&E);
  QualType LeftType =
      Compound ? Compound->getComputationLHSType() : E.getLHS()->getType();
  QualType RightType = E.getRHS()->getType();
  if (Kind == BO_GT || Kind == BO_GE ||
      (Kind == BO_Add && RightType->isPointerType())) {
    std::swap(Left, Right);
    std::swap(LeftType, RightType);
  }
  if (LeftType->isPointerType() && BinaryOperator::isAdditiveOp(Kind)) {
    const QualType Pointee = LeftType->getPointeeType();
    const Id<ir::Type> Element =
        Builder.type(Pointee->isVoidType() ? Context.CharTy : Pointee);
    if (RightType->isPointerType())
      return emit(Opcode::Distance, {Left, Right}, Element, syntax(E));
    if (Kind == BO_Sub)
      Right = emitBinary(Operator::Subtract, emitLiteral(0), Right);
    return emit(Opcode::Offset, {Left, Right}, Element, syntax(E));
  }
  const std::optional<Operator> Op = operatorOf(Kind);
  if (!Op || LeftType->isVectorType() || LeftType->isAnyComplexType())
    return emitUnknown(E.getType());
  const Register Result = emitBinary(*Op, Left, Right, Builder.type(LeftType));
  if (LeftType->isIntegerType() &&
      llvm::is_contained({BO_Mul, BO_Div, BO_Add, BO_Shl}, Kind))
    at(Result).Written = syntax(E);
  return Result;
}

ir::Register FunctionLowering::lowerCompound(const CompoundAssignOperator &E,
                                             const Destination &To,
                                             Register Right) {
  Register Left =
      emit(Opcode::Load, To.Address, Builder.type(To.Type), To.Written);
  at(Left).IsVolatile = To.Type.isVolatileQualified();
  Left = emitConversion(Left, To.Type, E.getComputationLHSType());
  const Register Result = lowerArithmetic(
      E, BinaryOperator::getOpForCompoundAssignment(E.getOpcode()), Left,
      Right);
  return emitConversion(Result, E.getComputationResultType(), To.Type, &E);
}

ir::Register FunctionLowering::lowerBinary(const BinaryOperator &E) {
  if (E.isLogicalOp())
    return lowerMeeting(E);
  if (E.isCommaOp())
    return lower(E.getRHS());
  if (E.isPtrMemOp() || E.isTypeDependent())
    return lowerOpaque(E);
  if (!E.isAssignmentOp()) {
    const Register Left = lower(E.getLHS());
    return lowerArithmetic(E, E.getOpcode(), Left, lower(E.getRHS()));
  }
  Register Value = lower(E.getRHS());
  const Destination To{lower(E.getLHS()), E.getLHS()->getType(),
                       syntax(*E.getLHS())};
  Id<ir::Syntax> From;
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&E))
    Value = lowerCompound(*Compound, To, Value);
  else if (!To.Type->isFloatingType())
    From = syntax(*E.getRHS());
  // A fix may make it atomic.
  if (E.getOpcode() == BO_AddAssign && !isa<DeclRefExpr>(E.getLHS()) &&
      Target.RunsOn != ir::Function::Side::Host)
    From = syntax(E);
  emitWrite(To, Value, From);
  return E.isGLValue() ? To.Address : Value;
}

ir::Register FunctionLowering::lowerMeeting(const Expr &E) {
  if (const Id<ir::Variable> Temporary = Meetings.lookup(&E))
    return isObject(E) ? emitVariable(Opcode::Address, Temporary)
                       : emitValueOf(Temporary);
  // It is outside the CFG: a default argument, or a constant's definition.
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    if (bool Taken = false;
        !E.isValueDependent() && !E.containsErrors() &&
        Choice->getCond()->EvaluateAsBooleanCondition(Taken, Context))
      return lower(Taken ? Choice->getTrueExpr() : Choice->getFalseExpr());
  return emitUnknown(E.isGLValue() || isObject(E) ? Context.VoidPtrTy
                                                  : E.getType());
}

} // namespace cudalint::lower
