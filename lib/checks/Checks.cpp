#include "checks/Checks.h"

namespace cudalint::checks {

std::vector<CheckInfo> allChecks() {
  return {
      {"cuda-host-deref", "Host code reads or writes device memory"},
      {"cuda-invalid-symbol",
       "A symbol function is given something that is not a device variable"},
      {"cuda-missing-sizeof",
       "An element count is given where bytes are wanted"},
      {"cuda-width-in-elements",
       "An element count is given as the byte width of a 2D or 3D region"}};
}

llvm::ArrayRef<OptionInfo> allOptions() { return {}; }

llvm::Expected<Results> runChecks(const ir::Module &, const Options &) {
  return Results{};
}

} // namespace cudalint::checks
