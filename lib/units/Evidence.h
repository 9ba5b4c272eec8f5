//===- Evidence.h - How the program uses its numbers ------------*- C++ -*-===//
//
// What shows that a number counts elements, or bytes, often comes after the
// call that needs to know. So it is gathered here, and Units judges afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_UNITS_EVIDENCE_H
#define CUDALINT_UNITS_EVIDENCE_H

#include "engine/Value.h"
#include "ir/Module.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::units {

using engine::Object;
using symbolic::Polynomial;
using symbolic::Term;

/// Why a number is taken to count elements.
struct Reason {
  enum class Kind : uint8_t {
    /// It is multiplied by a sizeof.
    Scaled,
    /// It bounds an index.
    Indexes,
    /// It is a number of threads.
    Launches,
    /// It is a container's size, or comes from dividing by a sizeof.
    IsLength,
    /// A buffer holds, or another call moves, exactly that many elements.
    Measures,
    /// Its whole derivation is in sight, and nothing there speaks of bytes.
    IsBare,
  };

  Kind Is = Kind::IsBare;
  ir::Range Where;
  /// The expression or the variable at Where.
  std::string Text;
  /// The element type, if the evidence names one.
  Id<ir::Type> Element;
  bool IsVariable = false;
};

/// What a number is made of, as far as its derivation shows.
enum class Dimension : uint8_t { Plain, Size, Pitch };

class Evidence {
public:
  /// How many bytes of a buffer, or of each of its rows, something covers.
  struct Reach {
    const Polynomial *Bytes;
    bool IsRow;
    Reason Why;
  };
  struct Usage {
    llvm::SmallVector<Reach, 0> Reaches;
    /// The types wider than a byte that it is cast to, one of each size.
    llvm::SmallVector<Id<ir::Type>, 1> Views;
    bool HoldsBytes = false;
    bool IsPitchTested = false;
    bool IsPitchCompared = false;
  };

  Evidence(const ir::Module &M, symbolic::Terms &Make) : M(M), Make(Make) {}

  Reason reason(Reason::Kind Is, Id<ir::Syntax> Written,
                Id<ir::Type> Element = {}) const;

  void noteCount(const Term &Count, const Reason &Why);
  void noteBytes(const Term &Bytes) { noteDivisor(Bytes, AnySize); }
  void noteProduct(const Term &Left, const Term &Right, Id<ir::Syntax> Written);
  void noteQuotient(const Term &Dividend, const Term &Divisor);
  void noteAssignment(Id<ir::Variable> Slot, const Term &Assigned);
  void noteReach(Id<Object> Buffer, const Reach &Covered);
  void noteView(Id<Object> Buffer, Id<ir::Type> T);
  void noteByteAccess(Id<Object> Buffer) { Buffers[Buffer].HoldsBytes = true; }

  /// A caller runs the pointer arithmetic \p Step with \p Index.
  void noteIndex(const ir::Instruction &Step, const Term &Index);

  /// The program tests whether the buffer's pitch can be divided.
  void notePitchTest(Id<Object> Buffer) {
    Buffers[Buffer].IsPitchTested = true;
  }

  /// The program compares the buffer's pitch with a width or another pitch.
  void notePitchComparison(Id<Object> Buffer) {
    Buffers[Buffer].IsPitchCompared = true;
  }

  /// Why any number with this Form is a count, or null.
  const Reason *countReason(const Polynomial *Form) const;
  /// Why this very variable is a count, or null.
  const Reason *variableReason(const Term &Named) const;
  /// Whether it is divided by a sizeof, or otherwise known to be in bytes.
  bool isBytes(const Term &T) const { return isDividedBy(T, AnySize); }
  bool isDividedBy(const Term &T, int64_t Divisor) const;
  llvm::ArrayRef<const Term *> assignments(Id<ir::Variable> Slot) const;
  const Usage &usage(Id<Object> Buffer) const;
  /// Whether all the indices that callers give to \p Step are of one dimension.
  bool isAlwaysIndexedBy(const ir::Instruction &Step, Dimension Wanted) const;

private:
  static constexpr int64_t AnySize = -1;

  void noteDivisor(const Term &Dividend, int64_t Divisor);

  const ir::Module &M;
  symbolic::Terms &Make;
  llvm::DenseMap<const Polynomial *, Reason> Counts;
  llvm::DenseMap<std::pair<Id<ir::Variable>, const Polynomial *>, Reason>
      CountVariables;
  llvm::DenseMap<const Polynomial *, llvm::SmallVector<int64_t, 2>> Divisors;
  llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<const Term *, 2>>
      Assignments;
  llvm::DenseMap<Id<Object>, Usage> Buffers;
  llvm::DenseMap<const ir::Instruction *, llvm::SmallVector<Dimension, 3>>
      Indices;
  Usage Unused;
};

} // namespace cudalint::units

#endif // CUDALINT_UNITS_EVIDENCE_H
