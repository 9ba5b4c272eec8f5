//===- Module.cpp - One translation unit in the IR ------------------------===//

#include "ir/Module.h"

namespace cudalint::ir {

Id<Type> Module::pointee(Id<Type> T) const {
  if (!is(T, Type::Kind::Pointer) || sizeOf(Types[T].Element) == 0)
    return {};
  return Types[T].Element;
}

Id<Type> Module::innermostElement(Id<Type> T) const {
  while (is(T, Type::Kind::Array))
    T = Types[T].Element;
  return T;
}

Id<Variable> Module::findField(Id<Type> Record, llvm::StringRef Name) const {
  if (!Record)
    return {};
  for (const Id<Variable> Field : Types[Record].Fields)
    if (Variables[Field].Name == Name)
      return Field;
  return {};
}

const Syntax &Module::withoutCasts(Id<Syntax> Written) const {
  while (Syntaxes[Written].Is == Syntax::Shape::Cast)
    Written = Syntaxes[Written].Operands[0];
  return Syntaxes[Written];
}

} // namespace cudalint::ir
