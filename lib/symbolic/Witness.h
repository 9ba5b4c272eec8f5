//===- Witness.h - Values for the inputs of a path --------------*- C++ -*-===//
//
// A warning about a fault that only some inputs lead to has to name such
// inputs. A witness gives them values, and computes terms from those exactly as
// the program would. It never chooses a symbol whose origin is unknown.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_WITNESS_H
#define CUDALINT_SYMBOLIC_WITNESS_H

#include "symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::symbolic {

using Symbols = llvm::SmallSetVector<const Term *, 4>;

class Witness {
public:
  struct Number {
    std::optional<int64_t> Value;
    /// It depends on a value that was chosen freely, and is no default.
    bool IsChosen = false;
    /// The operation or the conversion within it that lost its high bits.
    const Term *Overflow = nullptr;
  };

  /// With \p UsesDefaults, an input that has a default has that value.
  explicit Witness(bool UsesDefaults) : UsesDefaults(UsesDefaults) {}
  /// The program's default run if that can take \p Taken, and otherwise no
  /// values at all.
  static Witness defaultRun(const Path *Taken);

  /// A witness that also gives \p Value to each of \p Free.
  Witness with(const Symbols &Free, int64_t Value) const;

  Number evaluate(const Term &T);
  /// Whether nothing speaks against the path. A condition that mixes a chosen
  /// value with an unknown one does.
  bool allows(const Path *Taken) { return follow(Taken) == Verdict::Possible; }
  /// Adds the symbols that \p T depends on and that have no value yet.
  void addOpenSymbols(const Term &T, Symbols &Open);

private:
  enum class Verdict : uint8_t { Possible, Doubtful, Impossible };

  Number compute(const Term &T);
  Number choose(const Term &Choice);
  Verdict follow(const Path *Taken);
  Verdict followLast(const Path &Step);
  bool spend();

  bool UsesDefaults;
  llvm::SmallDenseMap<const Term *, int64_t, 4> Chosen;
  llvm::DenseMap<const Term *, Number> Numbers;
  llvm::DenseMap<const Path *, Verdict> Verdicts;
  /// These bound the work and the stack, since a derivation is as long as the
  /// program likes.
  unsigned Steps = 0;
  unsigned Depth = 0;
};

/// The branches that \p Taken has taken since \p Start, the first one first.
llvm::SmallVector<const Path *, 2> branchesSince(const Path *Start,
                                                 const Path *Taken);

/// Whether some run surely takes the branches of \p Taken since \p Start: they
/// test one condition or one symbol, and values for that are found. Any other
/// conditions may be related in a way that is out of sight.
bool isEvidentlyFeasible(const Path *Start, const Path *Taken);

} // namespace cudalint::symbolic

#endif // CUDALINT_SYMBOLIC_WITNESS_H
