//===- Function.cpp - What a library function does ------------------------===//

#include "api/Function.h"
#include "llvm/Support/ErrorHandling.h"

namespace cudalint::api {

llvm::StringRef describe(Space In) {
  switch (In) {
  case Space::Unknown:
    return "memory";
  case Space::Pageable:
    return "pageable host memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Managed:
    return "managed memory";
  case Space::Device:
    return "device memory";
  case Space::Symbol:
    return "a device variable";
  case Space::Shared:
    return "shared memory";
  }
  llvm_unreachable("covered switch");
}

} // namespace cudalint::api
