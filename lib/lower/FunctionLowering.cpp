//===- FunctionLowering.cpp - Emits single instructions -------------------===//

#include "lower/FunctionLowering.h"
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
