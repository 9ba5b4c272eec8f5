//===- Print.cpp - The IR as text -----------------------------------------===//

#include "ir/Module.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudalint::ir {

static StringRef nameOf(Opcode Op) {
  switch (Op) {
  case Opcode::Unknown:
    return "unknown";
  case Opcode::DynamicCast:
    return "dynamic_cast";
  case Opcode::Literal:
    return "literal";
  case Opcode::SizeOf:
    return "sizeof";
  case Opcode::Name:
    return "name";
  case Opcode::String:
    return "string";
  case Opcode::Callee:
    return "callee";
  case Opcode::Geometry:
    return "geometry";
  case Opcode::Binary:
    return "binary";
  case Opcode::Convert:
    return "convert";
  case Opcode::Become:
    return "become";
  case Opcode::Declare:
    return "declare";
  case Opcode::Expire:
    return "expire";
  case Opcode::Address:
    return "address";
  case Opcode::Field:
    return "field";
  case Opcode::Offset:
    return "offset";
  case Opcode::Distance:
    return "distance";
  case Opcode::View:
    return "view";
  case Opcode::Load:
    return "load";
  case Opcode::Store:
    return "store";
  case Opcode::Copy:
    return "copy";
  case Opcode::Zero:
    return "zero";
  case Opcode::Forget:
    return "forget";
  case Opcode::Assembly:
    return "asm";
  case Opcode::Throw:
    return "throw";
  case Opcode::Resume:
    return "resume";
  case Opcode::Call:
    return "call";
  case Opcode::Launch:
    return "launch";
  }
  llvm_unreachable("covered switch");
}

static StringRef nameOf(Operator Op) {
  switch (Op) {
  case Operator::Add:
    return "add";
  case Operator::Subtract:
    return "sub";
  case Operator::Multiply:
    return "mul";
  case Operator::Divide:
    return "div";
  case Operator::Remainder:
    return "rem";
  case Operator::ShiftLeft:
    return "shl";
  case Operator::ShiftRight:
    return "shr";
  case Operator::And:
    return "and";
  case Operator::Or:
    return "or";
  case Operator::Xor:
    return "xor";
  case Operator::Minimum:
    return "min";
  case Operator::Maximum:
    return "max";
  case Operator::Equal:
    return "eq";
  case Operator::NotEqual:
    return "ne";
  case Operator::Less:
    return "lt";
  case Operator::LessOrEqual:
    return "le";
  case Operator::Ceiling:
    return "ceil";
  case Operator::Floor:
    return "floor";
  case Operator::SquareRoot:
    return "sqrt";
  case Operator::Absolute:
    return "abs";
  }
  llvm_unreachable("covered switch");
}

static StringRef nameOf(LaunchVariable V) {
  switch (V) {
  case ThreadIndex:
    return "threadIdx";
  case BlockIndex:
    return "blockIdx";
  case BlockSize:
    return "blockDim";
  case GridSize:
    return "gridDim";
  }
  llvm_unreachable("covered switch");
}

static void print(const Module &M, Id<Variable> V, raw_ostream &OS) {
  OS << '@' << M[V].Name;
  if (M[V].Name.empty())
    OS << V.index();
}

static void print(const Module &M, const Instruction &I, raw_ostream &OS) {
  OS << (I.Op == Opcode::Binary ? nameOf(I.Operation) : nameOf(I.Op));
  if (I.IsVolatile)
    OS << " volatile";
  if (I.Op == Opcode::Literal)
    OS << ' ' << I.Number;
  if (I.Op == Opcode::Geometry)
    OS << ' ' << nameOf(I.Measures) << '.' << "xyz"[I.Axis];
  if (I.Text)
    (OS << " \"").write_escaped(M.Strings[I.Text]) << '"';
  if (I.Op == Opcode::Callee)
    OS << ' ' << M[I.Callee].Name;
  if (I.Site && M[I.Site].Callee)
    OS << ' ' << M[M[I.Site].Callee].Name;
  if (I.Subject)
    print(M, I.Subject, OS << ' ');
  for (const Register Operand : I.Operands)
    OS << " %" << Operand;
  if (I.OfType)
    OS << " : " << M[I.OfType].Spelling;
}

static void print(const Module &M, const Function &F, raw_ostream &OS) {
  OS << "function " << F.Name << '(';
  interleaveComma(F.Parameters, OS, [&](Id<Variable> V) { print(M, V, OS); });
  OS << ") entry b" << F.EntryBlock << " exit b" << F.ExitBlock << '\n';
  for (const auto &[Number, B] : enumerate(F.Blocks)) {
    OS << " b" << Number << ":\n";
    for (const auto &[Position, I] : enumerate(B.Instructions)) {
      print(M, I, OS << "  %" << Position << " = ");
      OS << '\n';
    }
    if (B.Successors.size() == 1)
      OS << "  jump b" << B.Successors[0] << '\n';
    else if (B.Successors.size() == 2)
      OS << "  branch %" << B.Condition << " b" << B.Successors[0] << " b"
         << B.Successors[1] << '\n';
  }
}

void print(const Module &M, raw_ostream &OS) {
  for (const Function &F : skim(M.Functions))
    if (F.hasBody())
      print(M, F, OS);
}

} // namespace cudalint::ir
