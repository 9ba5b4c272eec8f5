//===- Instruction.h - The IR's operations ----------------------*- C++ -*-===//
//
// Every variable lives in memory, and a reference is a pointer. An instruction
// yields at most one value, which later instructions of the same block name by
// its position.
//
// A floating-point number is an integer with the same order and the same zero;
// see Arithmetic.h.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_INSTRUCTION_H
#define CUDALINT_IR_INSTRUCTION_H

#include "ir/Source.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace cudalint::ir {

struct Function;

/// The position of an instruction in its block.
using Register = uint32_t;

enum class Opcode : uint8_t {
  Unknown,     ///< Some value of OfType.
  DynamicCast, ///< Some pointer, which depends on an object's dynamic type.
  Literal,     ///< The integer Number.
  SizeOf,      ///< The size of OfType.
  Name,        ///< Operand 0, known as the constant Subject.
  String,      ///< The address of the string Text.
  Callee,      ///< The address of Callee.
  Geometry,    ///< The Axis of the launch's variable Measures.
  Binary,      ///< Operand 0, Operation, operand 1.
  Convert,     ///< Operand 0, a number of the type From, as an OfType.
  Become,      ///< The object at operand 0 is now of the polymorphic OfType.
  Declare,     ///< Begins the life of the local Subject and yields its address.
  Expire,      ///< Ends the life of the temporary Subject.
  Address,     ///< The address of Subject.
  Field,       ///< The address of the member Subject of operand 0.
  Offset,      ///< Operand 0 advanced by operand 1 elements of OfType.
  Distance,    ///< The elements of OfType from operand 1 to operand 0.
  View,        ///< Operand 0 as a pointer to OfType.
  Load,        ///< The OfType at operand 0.
  Store,       ///< Writes operand 1, an OfType, to operand 0.
  Copy,        ///< Copies the OfType at operand 1 to operand 0.
  Zero,        ///< Clears the OfType at operand 0.
  Forget,      ///< Anything may have happened to what the operands reach.
  Assembly,    ///< Runs the inline assembly Text on the operands.
  Throw,       ///< Ends the path, which goes on at the Handler or in a caller.
  Resume,      ///< Ends the paths that no exception has led here.
  Call,        ///< See CallSite.
  Launch,      ///< A Call whose first arguments are the LaunchArgument values.
};

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Minimum,
  Maximum,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  // These ignore their right operand.
  Ceiling,
  Floor,
  SquareRoot,
  Absolute,
};

inline bool isComparison(Operator Op) {
  return Op == Operator::Equal || Op == Operator::NotEqual ||
         Op == Operator::Less || Op == Operator::LessOrEqual;
}

inline constexpr unsigned AxisCount = 3;
enum LaunchVariable : uint8_t { ThreadIndex, BlockIndex, BlockSize, GridSize };
enum LaunchArgument : uint8_t {
  GridArgument,
  BlockArgument,
  SharedBytesArgument,
  StreamArgument,
  FirstKernelArgument
};

enum class Passing : uint8_t {
  Value,
  Reference,
  /// A class object by value: the address of a copy that the caller made.
  Copy,
};

struct Argument {
  Id<Syntax> Written;
  /// The type of the operand: a pointer unless it is passed by value.
  Id<Type> OfType;
  Passing Passed = Passing::Value;
  /// Whether the callee promises not to write through it.
  bool IsReadOnly = false;
  bool IsDefaulted = false;
};

/// The operands of a call are its arguments, `this` first; then the address
/// for the result, if that is a class object; then the callee, if it is
/// indirect.
struct CallSite {
  /// Unset for an indirect call.
  Id<Function> Callee;
  std::vector<Argument> Arguments;
  /// The callee's name as written, with its qualifier, if it can be edited.
  Range CalleeName;
  bool HasResultSlot = false;
  bool IsResultUsed = false;
  /// An override of Callee may run in its place.
  bool IsVirtual = false;
};

struct Instruction {
  Opcode Op = Opcode::Unknown;
  Operator Operation = Operator::Add;
  /// For a Load, a Store or a Copy: volatile, or atomic.
  bool IsVolatile = false;
  LaunchVariable Measures = ThreadIndex;
  uint8_t Axis = 0;
  /// For a Binary, the operands' type. For a Call, the result's.
  Id<Type> OfType;
  Id<Type> From;
  Id<Variable> Subject;
  Id<Function> Callee;
  Id<std::string> Text;
  int64_t Number = 0;
  llvm::SmallVector<Register, 2> Operands;
  Id<CallSite> Site;
  /// The expression; for a write, the one that is written to.
  Id<Syntax> Written;
  /// For a Store, a Copy or a Name, the expression that gives the value.
  Id<Syntax> Source;
  Id<Statement> Within;
  /// For a Call or a Throw in a `try`, the block that catches. Otherwise 0,
  /// which is no such block.
  uint32_t Handler = 0;
};

struct Block {
  std::vector<Instruction> Instructions;
  /// With two, the first is taken if Condition is not zero. With none, the
  /// path ends: it returns only if this is the function's exit block.
  llvm::SmallVector<uint32_t, 2> Successors;
  Register Condition = 0;
  /// The condition, or the `return`, `break` or `continue` that ends the block.
  Id<Syntax> Written;
};

} // namespace cudalint::ir

#endif // CUDALINT_IR_INSTRUCTION_H
