#include "lower/Lower.h"

namespace cudalint::lower {

ir::Module lowerTranslationUnit(clang::ASTContext &,
                                llvm::ArrayRef<clang::SourceLocation>) {
  return {};
}

} // namespace cudalint::lower
