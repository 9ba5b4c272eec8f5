//===- Evidence.h - How the program uses its numbers ------------*- C++ -*-===//
//
// What shows that a number counts elements, or bytes, often comes after the
// call that needs to know. So the analysis gathers it here, and Units judges
// afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ANALYSIS_EVIDENCE_H
#define CUDALINT_ANALYSIS_EVIDENCE_H

#include "analysis/Value.h"
#include "ir/Module.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::analysis {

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
  llvm::StringRef Text;
  /// The element type, if the evidence names one.
  Id<ir::Type> Element;
  bool IsVariable = false;
};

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

  explicit Evidence(const ir::Module &M) : M(M) {}

  Reason reason(Reason::Kind Is, Id<ir::Syntax> Written,
                Id<ir::Type> Element = {}) const;

  void noteCount(const Term &Count, const Reason &Why);
  void noteBytes(const Term &Bytes) { Divisors[Bytes.Form].push_back(AnySize); }
  void noteProduct(const Term &Left, const Term &Right, Id<ir::Syntax> Written);
  void noteQuotient(const Term &Dividend, const Term &Divisor);
  void noteAssignment(Id<ir::Variable> Slot, const Term &Assigned);
  void noteReach(Id<Object> Buffer, const Reach &Covered);
  void noteView(Id<Object> Buffer, Id<ir::Type> T);
  void noteByteAccess(Id<Object> Buffer) { Buffers[Buffer].HoldsBytes = true; }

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

private:
  static constexpr int64_t AnySize = -1;

  const ir::Module &M;
  llvm::DenseMap<const Polynomial *, Reason> Counts;
  llvm::DenseMap<std::pair<Id<ir::Variable>, const Polynomial *>, Reason>
      CountVariables;
  llvm::DenseMap<const Polynomial *, llvm::SmallVector<int64_t, 2>> Divisors;
  llvm::DenseMap<Id<ir::Variable>, llvm::SmallVector<const Term *, 2>>
      Assignments;
  llvm::DenseMap<Id<Object>, Usage> Buffers;
  Usage Unused;
};

} // namespace cudalint::analysis

#endif // CUDALINT_ANALYSIS_EVIDENCE_H
