//===- Pitches.h - What is known of pitched memory --------------*- C++ -*-===//

#ifndef CUDALINT_CHECKS_PITCHES_H
#define CUDALINT_CHECKS_PITCHES_H

#include "analysis/Analysis.h"

namespace cudalint::checks {

/// Every pitch is a multiple of this, and a row of such a width gets no
/// padding.
inline constexpr int64_t PitchAlignment = 512;

/// Each buffer of a 2D or 3D call, with its pitch.
inline constexpr std::array<std::pair<api::Role, api::Role>, 2> PitchedSides = {
    {{api::Role::Destination, api::Role::DestinationPitch},
     {api::Role::Source, api::Role::SourcePitch}}};

/// A division of a pitch by a number that need not divide it.
const analysis::Term *inexactQuotient(const analysis::Term &T);

class Pitches {
public:
  explicit Pitches(const analysis::Analysis &A);

  bool isPitched(const analysis::Value &Buffer) const;
  const analysis::Term *rowBytes(Id<analysis::Object> Pitched) const;
  /// Whether its rows are, or may be, further apart than they are wide, and the
  /// program does not look.
  bool hasPadding(Id<analysis::Object> Pitched) const;
  /// Its size without the padding; null for one row.
  const analysis::Polynomial *denseSize(Id<analysis::Object> Pitched) const;
  /// Memory that is only ever used as if it were dense works too.
  bool isUsedAsPitched(Id<analysis::Object> Pitched) const {
    return UsedAsPitched.contains(Pitched);
  }
  /// Whether the pitch itself, not a quotient of it, is a factor in \p T.
  bool hasBytePitch(const analysis::Term &T) const;

private:
  const analysis::Analysis &A;
  llvm::DenseSet<Id<analysis::Object>> UsedAsPitched;
};

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_PITCHES_H
