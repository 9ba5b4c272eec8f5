//===- Wrappers.h - What a project says of its own functions ----*- C++ -*-===//
//
// A wrapper whose body is out of sight can be declared, by an annotation or by
// an option. Either becomes a row like those of the built-in tables.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_API_WRAPPERS_H
#define CUDALINT_API_WRAPPERS_H

#include "api/Function.h"
#include "ir/Module.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace cudalint::api {

class Wrappers {
public:
  enum class Fact : uint8_t { Allocates, Frees, DevicePointer, ByteCount };

  /// Reads a list such as "upload:2;pool::take:bytes". An entry is a function,
  /// with the number (from 1) or the name of a parameter if it is about one.
  llvm::Error declare(Fact What, llvm::StringRef List);

  /// Whether \p What is said of the parameter at \p Position, which counts
  /// `this`, or without one, of the function itself.
  bool says(Fact What, const ir::Module &M, const ir::Function &F,
            std::optional<unsigned> Position) const;

  /// The row for \p F, if anything is said of it.
  std::optional<Function> rowFor(const ir::Module &M,
                                 const ir::Function &F) const;

private:
  llvm::StringMap<std::vector<std::pair<Fact, std::string>>> Declared;
};

} // namespace cudalint::api

#endif // CUDALINT_API_WRAPPERS_H
