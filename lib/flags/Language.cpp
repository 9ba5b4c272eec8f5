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

bool isNotebook(StringRef Path) { return Path.ends_with_insensitive(".ipynb"); }

StringRef foreignLanguageOf(StringRef Path) {
  return StringSwitch<StringRef>(sys::path::extension(Path))
      .CaseLower(".hip", "HIP")
      .CasesLower({".py", ".pyi", ".pyx"}, "Python")
      .CasesLower({".cuf", ".f", ".f03", ".f90", ".f95"}, "Fortran")
      .CaseLower(".cl", "OpenCL")
      .CaseLower(".metal", "Metal")
      .CaseLower(".ptx", "PTX")
      .CaseLower(".rs", "Rust")
      .CaseLower(".jl", "Julia")
      .CaseLower(".go", "Go")
      .CaseLower(".java", "Java")
      .CaseLower(".cs", "C#")
      .CasesLower({".js", ".ts"}, "JavaScript")
      .CaseLower(".md", "Markdown")
      .CaseLower(".json", "JSON")
      .CasesLower({".sh", ".bat"}, "a shell script")
      .CaseLower(".cmake", "CMake")
      .Default(StringSwitch<StringRef>(sys::path::filename(Path))
                   .Case("CMakeLists.txt", "CMake")
                   .CaseLower("makefile", "a Makefile")
                   .Default(""));
}

} // namespace cudalint::flags
