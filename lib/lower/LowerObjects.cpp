//===- LowerObjects.cpp - The start and end of objects' lives -------------===//

#include "lower/FunctionLowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::lower {

/// The later elements of a longer table are unknown.
static constexpr size_t MaxInitializedElements = 32;

void FunctionLowering::lowerDeclaration(const VarDecl &D) {
  if (D.isInvalidDecl() || D.hasExternalStorage())
    return;
  const Id<ir::Variable> Row = Builder.variable(D);
  if (Builder.module()[Row].Initializer)
    return;
  Register Address = 0;
  if (D.isNRVOVariable() && Target.Result)
    Address = emitValueOf(Target.Result);
  else
    Address = emitVariable(
        D.hasLocalStorage() ? Opcode::Declare : Opcode::Address, Row);
  // A variable-length array's length is a count, like that of `new T[n]`.
  if (const VariableArrayType *Array =
          Context.getAsVariableArrayType(D.getType());
      Array && Array->getSizeExpr()) {
    const Register Length = lower(Array->getSizeExpr());
    const Register Bytes =
        emitBinary(ir::Operator::Multiply, Length,
                   lowerSizeOf(Array->getElementType(), *Array->getSizeExpr()));
    at(Bytes).Written = syntax(*Array->getSizeExpr());
  }
  // A constructor that is out of sight may set any part of it.
  if (Builder.guesses().isGuessed(D.getType()))
    emit(Opcode::Forget, Address);
  if (D.hasInit())
    initialize({Address, D.getType(), {}}, D.getInit());
  else if (!Builder.damagedLines(Builder.module()[Row].Where).empty())
    emit(Opcode::Forget, Address);
}

void FunctionLowering::lowerMemberInitializer(
    const CXXCtorInitializer &Initializer) {
  const Expr *Value = Initializer.getInit();
  Destination To{emitThis(), Value->getType(),
                 Builder.syntax(Initializer.getSourceLocation(), "*this")};
  if (Initializer.isBaseInitializer()) {
    To.Address = emitBase(To.Address, cast<CXXMethodDecl>(Source)->getParent(),
                          Initializer.getBaseClass()->getAsCXXRecordDecl());
  } else if (Initializer.isAnyMemberInitializer()) {
    To.Type = Initializer.getAnyMember()->getType();
    if (Initializer.isMemberInitializer())
      To.Address = emitField(To.Address, *Initializer.getMember());
    else
      for (const NamedDecl *Step : Initializer.getIndirectMember()->chain())
        To.Address = emitField(To.Address, *cast<FieldDecl>(Step));
  }
  initialize(To, Value);
}

void FunctionLowering::lowerReturn(const ReturnStmt &S) {
  const Expr *Value = S.getRetValue();
  if (!Value)
    return;
  const QualType T = Source->getReturnType();
  if (!Target.Result)
    lower(Value);
  else if (!T->isRecordType())
    initialize({emitVariable(Opcode::Address, Target.Result), T, {}}, Value);
  else if (!S.getNRVOCandidate() || !S.getNRVOCandidate()->isNRVOVariable())
    initialize({emitValueOf(Target.Result), T, {}}, Value);
}

/// The operand that gives a class object its value, if \p E only wraps it.
static const Expr *wrappedObject(const Expr &E) {
  if (const Expr *Inner = E.IgnoreParens(); Inner != &E)
    return Inner;
  if (const auto *Full = dyn_cast<FullExpr>(&E))
    return Full->getSubExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *Compound = dyn_cast<CompoundLiteralExpr>(&E))
    return Compound->getInitializer();
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return List->isSemanticForm() && List->isTransparent() ? List->getInit(0)
                                                           : nullptr;
  if (const auto *Comma = dyn_cast<BinaryOperator>(&E))
    return Comma->isCommaOp() ? Comma->getRHS() : nullptr;
  if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(&E))
    return Loop->getCommonExpr()->getSourceExpr();
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(&E);
      Copy && Copy->isElidable())
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(
            Copy->getArg(0)->IgnoreImpCasts()))
      return Temporary->getSubExpr();
  const auto *Cast = dyn_cast<CastExpr>(&E);
  if (Cast && llvm::is_contained({CK_NoOp, CK_ConstructorConversion,
                                  CK_UserDefinedConversion, CK_LValueToRValue},
                                 Cast->getCastKind()))
    return Cast->getSubExpr();
  return nullptr;
}

void FunctionLowering::initialize(const Destination &To, const Expr *Value) {
  if (!Value || Value->getType().isNull()) {
    emit(Opcode::Forget, To.Address);
    return;
  }
  if (!To.Type->isRecordType() && !To.Type->isArrayType()) {
    const Register Scalar = lower(Value);
    const bool IsQuotable =
        !To.Type->isFloatingType() ||
        isa<FloatingLiteral, IntegerLiteral>(Value->IgnoreParenImpCasts());
    emitWrite(To, Scalar, IsQuotable ? syntax(*Value) : Id<ir::Syntax>());
    return;
  }
  while (const Expr *Inner = wrappedObject(*Value))
    Value = Inner;

  if (Value->isGLValue() || Meetings.contains(Value)) {
    const Register From = lower(Value);
    emitWrite(To, From, syntax(*Value));
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Value)) {
    construct(To, *Construct);
  } else if (const auto *Call = dyn_cast<CallExpr>(Value)) {
    lowerCall(*Call, To.Address);
  } else if (const auto *List = dyn_cast<InitListExpr>(Value)) {
    initializeAggregate(To, List->inits(), List->getInitializedFieldInUnion());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Value)) {
    for (const auto &[Field, Capture] :
         zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      initialize({emitField(To.Address, *Field), Field->getType(), {}},
                 Capture);
  } else if (const auto *Braces = dyn_cast<CXXStdInitializerListExpr>(Value)) {
    // Like every container, it is a pointer and a length.
    const Expr &Elements = *Braces->getSubExpr();
    const Id<ir::Type> Word = Builder.type(Context.VoidPtrTy);
    emitWrite({To.Address, Context.VoidPtrTy, {}}, lower(&Elements), {});
    emitWrite(
        {emit(Opcode::Offset, {To.Address, emitLiteral(1)}, Word),
         Context.getSizeType(),
         {}},
        emitLiteral(
            Context.getAsConstantArrayType(Elements.getType())->getSExtSize()),
        {});
  } else if (isa<ImplicitValueInitExpr>(Value)) {
    emit(Opcode::Zero, To.Address, Builder.type(To.Type), To.Written);
  } else if (const auto *Assign = dyn_cast<BinaryOperator>(Value)) {
    emitWrite(To, lowerBinary(*Assign), {});
  } else {
    emitWrite(To, lowerOpaque(*Value), {});
  }
}

void FunctionLowering::initializeAggregate(const Destination &To,
                                           ArrayRef<const Expr *> Values,
                                           const FieldDecl *UnionMember) {
  emit(Opcode::Zero, To.Address, Builder.type(To.Type), To.Written);
  if (const ArrayType *Array = Context.getAsArrayType(To.Type)) {
    const QualType Element = Array->getElementType();
    const bool IsText = Values.size() == 1 && Values[0] &&
                        Values[0]->getType()->isArrayType() &&
                        !Element->isArrayType();
    if (Values.size() > MaxInitializedElements || IsText ||
        !Element.isTrivialType(Context))
      emitWrite(To, emitUnknown(Context.VoidPtrTy), {});
    if (IsText)
      return;
    for (const auto &[Index, Value] :
         enumerate(Values.take_front(MaxInitializedElements)))
      initialize(
          {emit(Opcode::Offset, {To.Address, emitLiteral(int64_t(Index))},
                Builder.type(Element)),
           Element, To.Written},
          Value);
    return;
  }

  const RecordDecl *Record = To.Type->getAsRecordDecl();
  SmallVector<Destination, 8> Parts;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record);
      Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->bases())
      Parts.push_back(
          {emitBase(To.Address, Class, Base.getType()->getAsCXXRecordDecl()),
           Base.getType(), To.Written});
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField() &&
        (!Record->isUnion() || Field == UnionMember))
      Parts.push_back(
          {emitField(To.Address, *Field), Field->getType(), To.Written});
  for (const auto &[Part, Value] : zip(Parts, Values)) {
    const llvm::SaveAndRestore Inside(
        Aggregate,
        isa_and_present<CXXDefaultInitExpr>(Value) ? To.Address : Aggregate);
    initialize(Part, Value);
  }
}

void FunctionLowering::construct(const Destination &To,
                                 const CXXConstructExpr &E) {
  const CXXConstructorDecl &Constructor = *E.getConstructor();
  if (isStandIn(*Constructor.getParent()))
    return constructUnknown(To, E);
  if (Constructor.isTrivial() && Constructor.isCopyOrMoveConstructor()) {
    const Register From = lower(E.getArg(0));
    if (!Constructor.getParent()->isEmpty())
      emitWrite(To, From, syntax(*E.getArg(0)));
    return;
  }
  if (E.requiresZeroInitialization())
    emit(Opcode::Zero, To.Address, Builder.type(To.Type), To.Written);
  if (Constructor.isTrivial())
    return;
  // The first element of an array is constructed, and the others are unknown.
  if (To.Type->isArrayType())
    emitWrite(To, emitUnknown(Context.VoidPtrTy), {});
  CallBuilder Call;
  Call.Site.Callee = Builder.function(Constructor);
  addArgument(Call, To.Address,
              Context.getPointerType(
                  Context.getBaseElementType(E.getType()).getUnqualifiedType()),
              To.Written);
  for (const Expr *Argument : E.arguments())
    addArgument(Call, *Argument);
  emitCall(std::move(Call), Opcode::Call, Context.VoidTy, syntax(E));
  if (Constructor.getParent()->isPolymorphic() && !isLibrary(Constructor) &&
      E.getConstructionKind() == CXXConstructionKind::Complete)
    emit(Opcode::Become, To.Address,
         Builder.dynamicType(*Constructor.getParent()), syntax(E));
}

ir::Register FunctionLowering::materialize(const Expr &E, bool Destroy) {
  const Id<ir::Variable> Temporary =
      Builder.temporary(Builder.type(E.getType()));
  const Destination To{
      emitVariable(Opcode::Declare, Temporary), E.getType(), {}};
  initialize(To, &E);
  if (Destroy)
    Temporaries.push_back(
        {To.Address, To.Type,
         To.Type.isDestructedType() ? syntax(E) : Id<ir::Syntax>()});
  return To.Address;
}

ir::Register FunctionLowering::lowerNew(const CXXNewExpr &E) {
  const QualType T = E.getAllocatedType();
  if (!E.getOperatorNew())
    return lowerOpaque(E);
  Register Bytes = lowerSizeOf(T, E);
  if (const std::optional<const Expr *> Length = E.getArraySize()) {
    Bytes = emitBinary(ir::Operator::Multiply, lower(*Length), Bytes);
    at(Bytes).Written = syntax(E);
  }
  CallBuilder Call;
  Call.Site.Callee = Builder.function(*E.getOperatorNew());
  addArgument(Call, Bytes, Context.getSizeType(), {});
  for (const Expr *Placement : E.placement_arguments())
    addArgument(Call, *Placement);
  const Register Memory =
      E.getOperatorNew()->isReservedGlobalPlacementOperator()
          ? Call.Operands[1]
          : emitCall(std::move(Call), Opcode::Call, E.getType(), syntax(E));
  const Register Address = emit(Opcode::View, Memory, Builder.type(T));
  if (!E.hasInitializer())
    return Address;
  if (!E.isArray())
    initialize({Address, T, syntax(E)}, E.getInitializer());
  else if (const auto *Default = dyn_cast<CXXConstructExpr>(E.getInitializer());
           !Default || !Default->getConstructor()->isTrivial() ||
           Default->requiresZeroInitialization())
    emit(Opcode::Forget, Address);
  return Address;
}

ir::Register FunctionLowering::lowerDelete(const CXXDeleteExpr &E) {
  if (!E.getOperatorDelete())
    return lowerOpaque(E);
  const Register Address = lower(E.getArgument());
  if (!E.isArrayForm() && !E.getDestroyedType().isNull())
    destroy(Address, E.getDestroyedType(), syntax(E), /*MayBeDerived=*/true);
  CallBuilder Call;
  Call.Site.Callee = Builder.function(*E.getOperatorDelete());
  addArgument(Call, Address, E.getArgument()->getType(),
              syntax(*E.getArgument()));
  return emitCall(std::move(Call), Opcode::Call, Context.VoidTy, syntax(E));
}

void FunctionLowering::destroy(Register Address, QualType T,
                               Id<ir::Syntax> Written, bool MayBeDerived) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor() ||
      !Class->getDestructor())
    return;
  CallBuilder Call;
  Call.Site.Callee = Builder.function(*Class->getDestructor());
  Call.Site.IsVirtual = MayBeDerived && Class->getDestructor()->isVirtual();
  addArgument(Call, Address, Context.getPointerType(T.getUnqualifiedType()),
              Written);
  emitCall(std::move(Call), Opcode::Call, Context.VoidTy, Written);
}

void FunctionLowering::destroyTemporaries() {
  for (const Destination &Temporary : llvm::reverse(Temporaries)) {
    destroy(Temporary.Address, Temporary.Type, Temporary.Written);
    emitVariable(Opcode::Expire, at(Temporary.Address).Subject);
  }
  Temporaries.clear();
}

} // namespace cudalint::lower
