//===- TestModule.h - Builds IR by hand -------------------------*- C++ -*-===//

#ifndef CUDALINT_TEST_UNIT_SUPPORT_TESTMODULE_H
#define CUDALINT_TEST_UNIT_SUPPORT_TESTMODULE_H

#include "ir/Module.h"

namespace cudalint::ir {

/// A module with the usual types, and helpers that append to the current block.
class TestModule {
public:
  struct Parameter {
    Id<Type> OfType;
    std::string Name = {};
  };

  Module M;
  const Id<Type> Void = type(Type::Kind::Void, 0, "void");
  const Id<Type> Char = type(Type::Kind::Integer, 1, "char");
  const Id<Type> Int = type(Type::Kind::Integer, 4, "int");
  const Id<Type> Long = type(Type::Kind::Integer, 8, "long");
  const Id<Type> Float = type(Type::Kind::Floating, 4, "float");
  const Id<Type> VoidPointer = pointerTo(Void);
  const Id<Type> FloatPointer = pointerTo(Float);

  Id<Type> type(Type::Kind Is, uint64_t Size, const std::string &Spelling,
                Id<Type> Element = {}) {
    Type Row;
    Row.Is = Is;
    Row.Size = Size;
    Row.Spelling = Spelling;
    Row.Element = Element;
    return M.Types.add(Row);
  }
  Id<Type> pointerTo(Id<Type> T) {
    return type(Type::Kind::Pointer, 8, M[T].Spelling + " *", T);
  }
  Id<Type> record(const std::string &Name,
                  const std::vector<Parameter> &Fields) {
    const Id<Type> Result = type(Type::Kind::Record, 0, Name);
    Type &Row = M.Types[Result];
    Row.ClassName = Name;
    for (const Parameter &Each : Fields) {
      Row.Fields.push_back(
          variable(Each.Name, Each.OfType, Variable::Kind::Field));
      M.Variables[Row.Fields.back()].Offset = Row.Size;
      Row.Size += M.sizeOf(Each.OfType);
    }
    return Result;
  }

  Id<Variable> variable(const std::string &Name, Id<Type> OfType,
                        Variable::Kind Is = Variable::Kind::Local) {
    Variable Row;
    Row.Is = Is;
    Row.Name = Name;
    Row.OfType = OfType;
    return M.Variables.add(Row);
  }

  /// One of the user's functions, with no body.
  Id<Function> prototype(const std::string &Name,
                         const std::vector<Parameter> &Parameters) {
    Function Row;
    Row.Name = Name;
    for (const Parameter &Each : Parameters)
      Row.Parameters.push_back(
          variable(Each.Name, Each.OfType, Variable::Kind::Parameter));
    return M.Functions.add(Row);
  }
  Id<Function> library(const std::string &Name,
                       const std::vector<Parameter> &Parameters) {
    const Id<Function> Result = prototype(Name, Parameters);
    M.Functions[Result].IsLibrary = true;
    return Result;
  }
  /// Starts an entry point, whose last block is its exit.
  Id<Function> define(const std::string &Name,
                      const std::vector<Parameter> &Parameters = {},
                      uint32_t BlockCount = 1) {
    Defined = prototype(Name, Parameters);
    M.Functions[Defined].IsEntry = true;
    M.Functions[Defined].Blocks.resize(BlockCount);
    M.Functions[Defined].ExitBlock = BlockCount - 1;
    CurrentBlock = 0;
    return Defined;
  }
  /// A call whose arguments have the types of the parameters.
  Id<CallSite> siteOf(Id<Function> Callee) {
    CallSite Site;
    Site.Callee = Callee;
    for (const Id<Variable> Each : M[Callee].Parameters)
      Site.Arguments.push_back({written(), M[Each].OfType});
    return M.CallSites.add(Site);
  }

  /// Ends the current block, and goes on with the next.
  void endBlock(llvm::SmallVector<uint32_t, 2> Successors,
                Register Condition = 0) {
    block().Successors = std::move(Successors);
    block().Condition = Condition;
    ++CurrentBlock;
  }

  Register literal(int64_t Number) {
    add(Opcode::Literal, Long).Number = Number;
    return last();
  }
  Register sizeOf(Id<Type> T) {
    add(Opcode::SizeOf, T);
    return last();
  }
  Register binary(Operator Op, Register Left, Register Right) {
    add(Opcode::Binary, Long, {Left, Right}).Operation = Op;
    return last();
  }
  Register declare(Id<Variable> V) {
    add(Opcode::Declare, {}).Subject = V;
    return last();
  }
  Register address(Id<Variable> V) {
    add(Opcode::Address, {}).Subject = V;
    return last();
  }
  Register offset(Id<Type> Element, Register Pointer, Register Index) {
    add(Opcode::Offset, Element, {Pointer, Index});
    return last();
  }
  Register load(Id<Type> T, Register Address) {
    add(Opcode::Load, T, {Address});
    return last();
  }
  Register read(Id<Variable> V) { return load(M[V].OfType, address(V)); }
  void store(Id<Type> T, Register Address, Register Stored) {
    add(Opcode::Store, T, {Address, Stored});
  }
  Register call(Id<Function> Callee, llvm::SmallVector<Register, 2> Arguments) {
    add(Opcode::Call, Int, std::move(Arguments)).Site = siteOf(Callee);
    return last();
  }

private:
  Id<Syntax> written() { return M.Syntaxes.add({}); }
  Block &block() { return M.Functions[Defined].Blocks[CurrentBlock]; }
  Register last() { return block().Instructions.size() - 1; }
  Instruction &add(Opcode Op, Id<Type> OfType,
                   llvm::SmallVector<Register, 2> Operands = {}) {
    Instruction &Added = block().Instructions.emplace_back();
    Added.Op = Op;
    Added.OfType = OfType;
    Added.Operands = std::move(Operands);
    Added.Written = written();
    return Added;
  }

  Id<Function> Defined;
  uint32_t CurrentBlock = 0;
};

} // namespace cudalint::ir

#endif // CUDALINT_TEST_UNIT_SUPPORT_TESTMODULE_H
