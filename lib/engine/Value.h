//===- Value.h - Abstract values and objects --------------------*- C++ -*-===//

#ifndef CUDALINT_ENGINE_VALUE_H
#define CUDALINT_ENGINE_VALUE_H

#include "symbolic/Term.h"

namespace cudalint::engine {

using symbolic::Path;
using symbolic::Polynomial;
using symbolic::Term;
using symbolic::Terms;

/// A piece of memory. What it holds on a path is in the path's State.
struct Object {
  enum class Kind : uint8_t {
    Variable,
    Allocation,
    Text,
    /// Whatever an unknown pointer points to.
    Opaque,
    /// One of Members, or memory like theirs.
    Summary,
  };

  Kind Is = Kind::Opaque;
  /// Whether a pointer to it was ever freed or put where it outlives a call.
  bool IsKept = false;
  /// Whether the caller of the entry point decides what it holds at first.
  bool IsGiven = false;
  /// The variable itself, or else the one that a pointer to it was read from.
  Id<ir::Variable> Name;
  /// The element type, where the declaration or the allocation tells it.
  Id<ir::Type> Element;
  Id<std::string> Text;
  /// For an Opaque, the number that tests against null are about.
  const Term *Address = nullptr;
  /// A summary remembers no more of its members than this.
  static constexpr size_t MaxMembers = 16;
  llvm::SmallVector<Id<Object>, 0> Members;
};

struct Value {
  enum class Kind : uint8_t {
    Unknown,
    Uninitialized,
    Integer,
    Pointer,
    Function,
    /// The hidden first member of an object whose class is Pointee.
    VirtualTable
  };

  Kind Is = Kind::Unknown;
  bool MayBeNull = false;
  /// What a Pointer points to. A model may use it to tell VirtualTables apart.
  Id<Object> Target;
  /// The last type other than void that the pointer pointed to.
  Id<ir::Type> Pointee;
  Id<ir::Function> Callee;
  /// The integer, or the pointer's offset in bytes.
  const Term *Number = nullptr;
  /// The Address, Declare or Field instruction that the pointer comes from.
  const ir::Instruction *Origin = nullptr;

  static Value integer(const Term *Number) {
    Value Result;
    Result.Is = Kind::Integer;
    Result.Number = Number;
    return Result;
  }
  static Value pointer(Id<Object> Target, const Term *Offset) {
    Value Result;
    Result.Is = Kind::Pointer;
    Result.Target = Target;
    Result.Number = Offset;
    return Result;
  }
  static Value uninitialized() {
    Value Result;
    Result.Is = Kind::Uninitialized;
    return Result;
  }

  bool isInteger() const { return Is == Kind::Integer; }
  bool isPointer() const { return Is == Kind::Pointer; }
  bool isUninitialized() const { return Is == Kind::Uninitialized; }
  bool isNull() const { return constant() == 0; }
  const Term *term() const { return isInteger() ? Number : nullptr; }
  std::optional<int64_t> constant() const {
    return isInteger() ? Number->constant() : std::nullopt;
  }
  /// The variable or member that the pointer points into.
  Id<ir::Variable> slot() const {
    return Origin ? Origin->Subject : Id<ir::Variable>();
  }
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_VALUE_H
