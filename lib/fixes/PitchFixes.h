//===- PitchFixes.h - Mends uses of pitched memory --------------*- C++ -*-===//
//
// Each returns no edits where none is sure to work.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FIXES_PITCHFIXES_H
#define CUDALINT_FIXES_PITCHFIXES_H

#include "fixes/FixBuilder.h"
#include "units/Pitches.h"

namespace cudalint::fixes {

/// Rewrites `p[row * pitch + column]` or `p + row * pitch` so that the row is
/// found in bytes.
Fix findRowInBytes(const Analysis &A, const units::Pitches &Known,
                   const models::Step &Event);

/// Replaces a width that is made from a pitch by the bytes of one row.
Fix passRowAsWidth(const Analysis &A, const units::Pitches &Known,
                   const Call &Event);

/// Replaces \p Pitch by the one that \p Buffer has.
Fix passOwnPitch(const Analysis &A, const units::Pitches &Known,
                 const Call &Event, const Operand &Buffer,
                 const Operand &Pitch);

/// The 2D function that does the work of a linear copy or memset.
std::string pitchedVariantOf(const Call &Event);
Fix usePitchedVariant(const Analysis &A, const units::Pitches &Known,
                      const Call &Event, const Operand &Buffer);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_PITCHFIXES_H
