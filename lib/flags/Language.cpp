#include "flags/Language.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::flags {

std::optional<Language> languageOfSource(StringRef Path) {
  return StringSwitch<std::optional<Language>>(sys::path::extension(Path))
      .Case(".c", Language::C)
      .CasesLower({".c", ".cc", ".cpp", ".cxx", ".c++"}, Language::Cxx)
      .CaseLower(".cu", Language::Cuda)
      .Default(std::nullopt);
}

bool isHeader(StringRef Path) {
  return StringSwitch<bool>(sys::path::extension(Path))
      .CasesLower({".cuh", ".h", ".hh", ".hpp", ".hxx"}, true)
      .Default(false);
}

} // namespace cudalint::flags
