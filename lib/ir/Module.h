#ifndef CUDALINT_IR_MODULE_H
#define CUDALINT_IR_MODULE_H

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace cudalint::ir {

struct Module {};

inline void print(const Module &, llvm::raw_ostream &) {}

} // namespace cudalint::ir

#endif // CUDALINT_IR_MODULE_H
