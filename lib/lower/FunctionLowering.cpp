//===- FunctionLowering.cpp - Emits single instructions -------------------===//

#include "lower/FunctionLowering.h"
#include "ir/Arithmetic.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cudalint::lower {

ir::Register FunctionLowering::emit(Opcode Op, ArrayRef<Register> Operands,
                                    Id<ir::Type> T, Id<ir::Syntax> Written) {
  std::vector<ir::Instruction> &Code = Target.Blocks[Current].Instructions;
  ir::Instruction &I = Code.emplace_back();
  I.Op = Op;
  I.Operands.assign(Operands.begin(), Operands.end());
  I.OfType = T;
  I.Written = Written;
  I.Within = CurrentStatement;
  if (Op == Opcode::Call || Op == Opcode::Throw)
    I.Handler = CurrentHandler;
  return Code.size() - 1;
}

ir::Register FunctionLowering::emitLiteral(int64_t Value) {
  const Register R = emit(Opcode::Literal);
  at(R).Number = Value;
  return R;
}

ir::Register FunctionLowering::emitUnknown(QualType T) {
  return emit(Opcode::Unknown, {}, Builder.type(T));
}

ir::Register FunctionLowering::emitVariable(Opcode Op, Id<ir::Variable> Subject,
                                            ArrayRef<Register> Operands) {
  const Register R = emit(Op, Operands);
  at(R).Subject = Subject;
  return R;
}

ir::Register FunctionLowering::emitBinary(ir::Operator Op, Register Left,
                                          Register Right, Id<ir::Type> T) {
  const Register R = emit(Opcode::Binary, {Left, Right}, T);
  at(R).Operation = Op;
  return R;
}

/// Whether the conversion leaves every number held as it was.
static bool changesNothing(ir::Format From, ir::Format To) {
  if (From.IsFloating || To.IsFloating)
    return From.IsFloating == To.IsFloating && From.Bits <= To.Bits;
  if (From.IsUnsigned == To.IsUnsigned)
    return From.Bits <= To.Bits;
  return To.Bits >= 64 || (From.IsUnsigned && From.Bits < To.Bits);
}

ir::Register FunctionLowering::emitConversion(Register Value, QualType From,
                                              QualType To,
                                              const Expr *Written) {
  if (To->isBooleanType() && !From->isBooleanType())
    return emitBinary(ir::Operator::NotEqual, Value, emitLiteral(0));
  const Id<ir::Type> Old = Builder.type(From), New = Builder.type(To);
  const ir::Format Before = formatOf(Builder.module(), Old),
                   After = formatOf(Builder.module(), New);
  if (changesNothing(Before, After))
    return Value;
  if (at(Value).Op == Opcode::Literal)
    if (const auto Folded = convert(at(Value).Number, Before, After))
      return Folded->Number == at(Value).Number ? Value
                                                : emitLiteral(Folded->Number);
  const bool CutsASize =
      Written && !Before.isNarrow() && !Before.IsFloating && After.isNarrow();
  const Register R = emit(Opcode::Convert, Value, New,
                          CutsASize ? syntax(*Written) : Id<ir::Syntax>());
  at(R).From = Old;
  return R;
}

ir::Register FunctionLowering::emitValueOf(Id<ir::Variable> Subject) {
  return emit(Opcode::Load, emitVariable(Opcode::Address, Subject),
              Builder.module()[Subject].OfType);
}

ir::Register FunctionLowering::emitField(Register Object,
                                         const FieldDecl &Field) {
  // Bit-fields share bytes, and a broken class has no layout.
  if (Field.isBitField() || Field.getParent()->isInvalidDecl()) {
    const Register Somewhere = emitUnknown(Context.IntTy);
    return Field.isBitField() && !Field.getParent()->isInvalidDecl()
               ? emitUnknown(Context.VoidPtrTy)
               : emit(Opcode::Offset, {Object, Somewhere},
                      Builder.type(Context.CharTy));
  }
  return emitVariable(Opcode::Field, Builder.variable(Field), Object);
}

ir::Register FunctionLowering::emitBase(Register Object,
                                        const CXXRecordDecl *Derived,
                                        const CXXRecordDecl *Base,
                                        bool Downwards) {
  if (!Derived || !Base || !Derived->hasDefinition() ||
      Derived->isInvalidDecl())
    return emitUnknown(Context.VoidPtrTy);
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Derived);
  // The place of a virtual base depends on the complete object.
  if (Derived->isVirtuallyDerivedFrom(Base)) {
    emit(Opcode::Forget, Object);
    return emitUnknown(Context.VoidPtrTy);
  }
  const int64_t Bytes =
      Layout.getBaseClassOffset(Base->getDefinition()).getQuantity();
  if (Bytes == 0)
    return Object;
  return emit(Opcode::Offset, {Object, emitLiteral(Downwards ? -Bytes : Bytes)},
              Builder.type(Context.CharTy));
}

void FunctionLowering::emitWrite(const Destination &To, Register Value,
                                 Id<ir::Syntax> From) {
  const bool IsObject = To.Type->isRecordType() || To.Type->isArrayType();
  const Register R =
      emit(IsObject ? Opcode::Copy : Opcode::Store, {To.Address, Value},
           Builder.type(To.Type), To.Written);
  at(R).Source = From;
  at(R).IsVolatile = To.Type.isVolatileQualified();
}

ir::Register FunctionLowering::emitThis() {
  return Target.IsMethod ? emitValueOf(Target.Parameters.front())
                         : emitUnknown(Context.VoidPtrTy);
}

} // namespace cudalint::lower
