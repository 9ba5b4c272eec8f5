#include "report/Paths.h"
#include <filesystem>

namespace fs = std::filesystem;

namespace cudalint::report {

std::string realPath(llvm::StringRef Path) {
  std::error_code Failure;
  fs::path Absolute = fs::absolute(Path.str(), Failure);
  fs::path Real = fs::weakly_canonical(Absolute, Failure);
  return Failure ? Absolute.lexically_normal() : Real;
}

std::string relativePath(llvm::StringRef Path, llvm::StringRef Root) {
  return fs::path(Path.str()).lexically_relative(Root.str()).generic_string();
}

bool isInside(llvm::StringRef Path, llvm::StringRef Root) {
  return !llvm::StringRef(relativePath(Path, Root)).starts_with("../");
}

} // namespace cudalint::report
