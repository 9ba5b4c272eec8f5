//===- WidthInElements.cpp - cuda-width-in-elements -----------------------===//
//
// An element count is given as the byte width of a 2D or 3D region.
//
//===----------------------------------------------------------------------===//

#include "checks/ElementCounts.h"

namespace cudalint::checks {

void checkWidthInElements(Context &C) {
  for (const SizeUse &Use : C.Sizes) {
    if (Use.Is != api::Role::Width || !Use.isWrong())
      continue;
    const api::Effect Does = Use.By->row().Does;
    reportElementCount(C, Use, "its width",
                       Does == api::Effect::Allocate ? "each row is allocated"
                       : Does == api::Effect::Set    ? "each row is set"
                                                     : "each row is copied");
  }
}

} // namespace cudalint::checks
