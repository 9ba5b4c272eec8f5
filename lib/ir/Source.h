//===- Source.h - What the IR keeps of the source text ----------*- C++ -*-===//
//
// Messages quote the user's own words and fixes edit them, so the IR keeps the
// outline of the expressions and statements that either may need.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_SOURCE_H
#define CUDALINT_IR_SOURCE_H

#include "ir/Id.h"
#include <array>
#include <string>

namespace cudalint::ir {

struct Type;
struct Variable;

struct File {
  std::string Path;
  std::string LineBreak = "\n";
  /// Whether it was parsed as C.
  bool IsC = false;
};

/// The bytes [Begin, End) of a file.
struct Range {
  Id<File> In;
  unsigned Begin = 0;
  unsigned End = 0;
  /// The line of Begin.
  unsigned Line = 0;

  explicit operator bool() const { return bool(In); }
  bool contains(const Range &Inner) const {
    return In == Inner.In && Begin <= Inner.Begin && Inner.End <= End;
  }
  Range start() const { return {In, Begin, Begin}; }
  Range finish() const { return {In, End, End}; }
};

/// How tightly an expression binds, which decides where a fix needs
/// parentheses. The values are ranks.
enum class Precedence : uint8_t {
  Loose = 0,
  Product = 1,
  Prefix = 2,
  Postfix = 3
};

inline bool bindsAtLeast(Precedence Own, Precedence Needed) {
  return uint8_t(Own) >= uint8_t(Needed);
}

/// An expression as it was written.
struct Syntax {
  enum class Shape : uint8_t {
    Other,
    Name,      ///< A variable, or a member of the implicit `this`.
    Number,    ///< An integer literal.
    Member,    ///< Operands[0] . Named
    Arrow,     ///< Operands[0] -> Named
    Subscript, ///< Operands[0] [ Operands[1] ]
    AddressOf,
    Dereference,
    Cast, ///< A written cast, or parentheses.
    Sum,
    Difference,
    Product,
    SizeOf, ///< Has an operand unless it measures a type.
    Quotient,
  };

  Shape Is = Shape::Other;
  Precedence Binds = Precedence::Postfix;
  /// Whether Where holds just this expression, so that an edit of it changes
  /// nothing else. False in the body of a macro.
  bool IsEditable = false;
  /// An edit here must suit every instantiation.
  bool IsInTemplate = false;
  bool PointsToConst = false;
  Range Where;
  std::string Text;
  /// The type before implicit conversions.
  Id<Type> OfType;
  Id<Variable> Named;
  std::array<Id<Syntax>, 2> Operands;
};

/// A statement that stands directly in written braces, so that another one can
/// be put next to it.
struct Statement {
  Range Where;
  /// Where a following statement goes: past any trailing comment. Unset if
  /// control never gets there.
  Range After;
  /// The end of the enclosing braces.
  unsigned ScopeEnd = 0;
  /// Whether no other code shares its first and last lines.
  bool IsOnOwnLines = false;
  /// Whether it is just a macro or a function around one argument, as a check
  /// of a status is.
  bool IsWrapper = false;
  /// Whether a jump is written in it, outside any braces and macros.
  bool Jumps = false;
  std::string Indentation;
};

} // namespace cudalint::ir

#endif // CUDALINT_IR_SOURCE_H
