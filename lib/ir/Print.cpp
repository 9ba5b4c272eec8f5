//===- Print.cpp - The IR as text -----------------------------------------===//

#include "ir/Module.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudalint::ir {

static StringRef nameOf(Opcode Op) {
  static constexpr std::array Names = {
      "unknown",  "literal",  "sizeof", "name",    "string",  "callee",
      "geometry", "binary",   "become", "declare", "address", "field",
      "offset",   "distance", "view",   "load",    "store",   "copy",
      "zero",     "forget",   "call",   "launch"};
  static_assert(Names.size() == size_t(Opcode::Launch) + 1);
  return Names[size_t(Op)];
}

static StringRef nameOf(Operator Op) {
  static constexpr std::array Names = {"add", "sub", "mul", "div", "rem", "shl",
                                       "shr", "and", "or",  "xor", "min", "max",
                                       "eq",  "ne",  "lt",  "le"};
  static_assert(Names.size() == size_t(Operator::LessOrEqual) + 1);
  return Names[size_t(Op)];
}

static void print(const Module &M, Id<Variable> V, raw_ostream &OS) {
  OS << '@' << M[V].Name;
  if (M[V].Name.empty())
    OS << V.index();
}

static void print(const Module &M, const Instruction &I, raw_ostream &OS) {
  OS << (I.Op == Opcode::Binary ? nameOf(I.Operation) : nameOf(I.Op));
  if (I.Op == Opcode::Literal || I.Op == Opcode::Geometry)
    OS << ' ' << I.Immediate;
  if (I.Op == Opcode::String)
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
  for (const Function &F : M.Functions)
    if (F.hasBody())
      print(M, F, OS);
}

} // namespace cudalint::ir
