//===- NameUses.h - What an undeclared name must be -------------*- C++ -*-===//
//
// The way in which a name is written shows whether it is a type, a number or a
// function. A wrong answer only leaves a parse error, and so loses the code
// around it: whatever the name is taken for, its value and its size stay
// unknown.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_NAMEUSES_H
#define CUDALINT_PARSE_NAMEUSES_H

#include "parse/RawTokens.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace cudalint::parse {

enum class NameRole {
  /// A class or a namespace, ahead of "::".
  Scope,
  Type,
  ClassTemplate,
  Function,
  Kernel,
  /// An integer where the language wants a constant.
  Constant,
  Number,
  Value,
};

/// Pools what all the uses of each name show.
class NameUses {
public:
  void add(const RawTokens &Tokens);

  /// The role of the unqualified name at \p Index.
  NameRole roleAt(const RawTokens &Tokens, int Index) const;
  /// Whether the code assigns to \p Name, or takes its address.
  bool isWritten(llvm::StringRef Name) const {
    return Names.lookup(Name).IsWritten;
  }
  bool isDefinedAsClass(llvm::StringRef Name) const {
    return Names.lookup(Name).IsDefinedAsClass;
  }
  /// The names that follow ".", "->" or "::", each as a Type, a ClassTemplate,
  /// a Function that takes template arguments, or a Value.
  const std::map<std::string, NameRole> &members() const { return Members; }

private:
  struct Evidence {
    bool IsType = false;
    bool IsNumber = false;
    bool IsWritten = false;
    bool IsDefinedAsClass = false;
  };

  void addMember(const RawTokens &Tokens, int Index);

  llvm::StringMap<Evidence> Names;
  std::map<std::string, NameRole> Members;
};

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_NAMEUSES_H
