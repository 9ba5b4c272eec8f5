//===- WidthInElements.cpp - cuda-width-in-elements -----------------------===//
//
// An element count is given as the byte width of a 2D or 3D region.
//
//===----------------------------------------------------------------------===//

#include "checks/Registry.h"
#include "checks/SizeFixes.h"

namespace cudalint::checks {

using namespace analysis;

void checkWidthInElements(Context &C) {
  const SizeFixes Fixes(C);
  for (const SizeUse &Use : C.sizes()) {
    if (Use.Is != api::Role::Width || !Use.isWrong())
      continue;
    const api::Effect Does = Use.By->row().Does;
    reportElementCount(C, Fixes, Use, "its width",
                       Does == api::Effect::Allocate ? "each row is allocated"
                       : Does == api::Effect::Set    ? "each row is set"
                                                     : "each row is copied");
  }
}

} // namespace cudalint::checks
