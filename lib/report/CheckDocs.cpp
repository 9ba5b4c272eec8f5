#include "report/CheckDocs.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudalint::report {

llvm::StringRef checkDocumentation(llvm::StringRef Check) {
  return llvm::StringSwitch<llvm::StringRef>(Check)
#include "CheckDocs.inc"
      .Default("");
}

} // namespace cudalint::report
