//===- Pitches.h - What is known of pitched memory --------------*- C++ -*-===//

#ifndef CUDALINT_UNITS_PITCHES_H
#define CUDALINT_UNITS_PITCHES_H

#include "units/Analysis.h"

namespace cudalint::units {

/// Every pitch is a multiple of this, and a row of such a width gets no
/// padding.
inline constexpr int64_t PitchAlignment = 512;

/// Each buffer of a 2D or 3D call, with its pitch.
inline constexpr std::array<std::pair<api::Role, api::Role>, 2> PitchedSides = {
    {{api::Role::Destination, api::Role::DestinationPitch},
     {api::Role::Source, api::Role::SourcePitch}}};

/// A division of a pitch by a number that need not divide it.
const Term *inexactQuotient(const Term &T);

class Pitches {
public:
  explicit Pitches(const Analysis &A);

  bool isPitched(const Value &Buffer) const;
  const Term *rowBytes(Id<Object> Pitched) const;
  /// Whether its rows are, or may be, further apart than they are wide, and the
  /// program does not look.
  bool hasPadding(Id<Object> Pitched) const;
  /// Its size without the padding; null for one row.
  const Polynomial *denseSize(Id<Object> Pitched) const;
  /// Memory that is only ever used as if it were dense works too.
  bool isUsedAsPitched(Id<Object> Pitched) const {
    return UsedAsPitched.contains(Pitched);
  }
  /// Whether at \p Time its use with a pitch is over, and it is written anew
  /// and then read, both without one.
  bool isReusedAsDense(Id<Object> Pitched, uint64_t Time) const;
  /// Whether the buffer is exactly the rows that the call moves.
  bool isDense(const Call &Event, const Snapshot &Buffer) const;
  /// Whether the pitch itself, not a quotient of it, is a factor in \p T.
  bool hasBytePitch(const Term &T) const;

private:
  const Analysis &A;
  llvm::DenseSet<Id<Object>> UsedAsPitched;
};

} // namespace cudalint::units

#endif // CUDALINT_UNITS_PITCHES_H
