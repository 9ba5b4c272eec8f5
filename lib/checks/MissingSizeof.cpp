//===- MissingSizeof.cpp - cuda-missing-sizeof ----------------------------===//
//
// An element count is given where bytes are wanted.
//
//===----------------------------------------------------------------------===//

#include "checks/ElementCounts.h"

namespace cudalint::checks {

static llvm::StringRef outcomeOf(const SizeUse &Use) {
  if (!Use.By)
    return "the shared array is allocated";
  switch (Use.By->row().Does) {
  case api::Effect::Allocate:
    return "the buffer is allocated";
  case api::Effect::Copy:
    return "the data is copied";
  case api::Effect::Set:
    return "the buffer is set";
  case api::Effect::Register:
    return "the buffer is registered";
  default:
    return "the buffer is covered";
  }
}

void checkMissingSizeof(Context &C) {
  for (const SizeUse &Use : C.Sizes)
    if (Use.Is == api::Role::Bytes && Use.isForCuda() && Use.isWrong())
      reportElementCount(C, Use, Use.By ? "its size" : "its shared memory size",
                         outcomeOf(Use));
}

} // namespace cudalint::checks
