//===- HostFlags.cpp - Clang's and GCC's options --------------------------===//
//
// Clang's option table splits the command into flags and values; what is not
// listed here is dropped.
//
//===----------------------------------------------------------------------===//

#include "flags/Flags.h"
#include "support/Paths.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace clang::options;

namespace cudalint::flags {

/// Whether this is a -f flag that changes the language.
static bool isLanguageFlag(StringRef Spelling) {
  static constexpr StringRef Names[] = {
      "access-control",
      "aligned-allocation",
      "asm",
      "blocks",
      "bracket-depth=",
      "char8_t",
      "constexpr-depth=",
      "constexpr-steps=",
      "coroutines",
      "cxx-exceptions",
      "declspec",
      "delayed-template-parsing",
      "dollars-in-identifiers",
      "exceptions",
      "gnu-keywords",
      "gnu89-inline",
      "ms-extensions",
      "operator-names",
      "pack-struct",
      "pack-struct=",
      "rtti",
      "short-enums",
      "short-wchar",
      "signed-char",
      "sized-deallocation",
      "template-depth=",
      "unsigned-char",
  };
  return (Spelling.consume_front("-fno-") || Spelling.consume_front("-f")) &&
         is_contained(Names, Spelling);
}

static bool isKeptAsItIs(const opt::Arg &Flag) {
  static constexpr ID Kept[] = {
      OPT_D,         OPT_U,
      OPT_O_Group,   OPT_ansi,
      OPT_pthread,   OPT_nostdincxx,
      OPT_stdlib_EQ, OPT_target,
      OPT_march_EQ,  OPT_m_x86_Features_Group,
  };
  return any_of(Kept, [&](ID Id) { return Flag.getOption().matches(Id); }) ||
         isLanguageFlag(Flag.getSpelling());
}

/// The flags that are kept with their value made absolute.
static bool namesPath(const opt::Arg &Flag) {
  return is_contained({OPT_idirafter, OPT_imacros, OPT_isysroot,
                       OPT__sysroot_EQ, OPT_gcc_toolchain,
                       OPT_gcc_install_dir_EQ},
                      Flag.getOption().getID());
}

static void readStandard(StringRef Name, Flags &Into) {
  const clang::LangStandard *Standard =
      clang::LangStandard::getLangStandardForName(Name);
  if (!Standard)
    Into.Unknown.push_back(("-std=" + Name).str());
  else
    (Standard->isCPlusPlus() ? Into.CxxStandard : Into.CStandard) = Name;
}

static void readFlag(const opt::Arg &Flag, StringRef Directory, Flags &Into) {
  StringRef Value = Flag.getNumValues() ? Flag.getValue() : "";
  switch (Flag.getOption().getID()) {
  case OPT_I:
    return Into.IncludeFolders.push_back(resolvePath(Directory, Value));
  case OPT_iquote:
    return Into.QuoteFolders.push_back(resolvePath(Directory, Value));
  case OPT_isystem:
    return Into.SystemFolders.push_back(resolvePath(Directory, Value));
  case OPT_include: {
    // One that is not in the working directory is on the search path.
    std::string Path = resolvePath(Directory, Value);
    return Into.ForcedIncludes.push_back(sys::fs::exists(Path) ? Path
                                                               : Value.str());
  }
  case OPT_std_EQ:
    return readStandard(Value, Into);
  case OPT_x:
    Into.ChosenLanguage = StringSwitch<std::optional<Language>>(Value)
                              .Cases({"c", "c-header"}, Language::C)
                              .Cases({"c++", "c++-header"}, Language::Cxx)
                              .Cases({"cu", "cuda"}, Language::Cuda)
                              .Default(std::nullopt);
    return;
  case OPT_cuda_path_EQ:
    Into.CudaPath = resolvePath(Directory, Value);
    return;
  case OPT_offload_arch_EQ:
    for (StringRef Name : Flag.getValues())
      addArchitecture(Name, Into);
    return;
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    Into.UsesOpenMP = true;
    return;
  case OPT_Wp_COMMA:
    return readHostFlags(std::vector<std::string>(Flag.getValues().begin(),
                                                  Flag.getValues().end()),
                         Directory, Into);
  case OPT_UNKNOWN:
    // GCC has many options for code generation that Clang has not.
    if (!Value.starts_with("-f") && !Value.starts_with("-m"))
      Into.Unknown.push_back(Value.str());
    return;
  default:
    break;
  }

  std::string Spelling = Flag.getSpelling().str();
  if (namesPath(Flag))
    Into.Others.push_back(Spelling + resolvePath(Directory, Value));
  else if (isKeptAsItIs(Flag))
    Into.Others.push_back(Spelling + Value.str());
}

void readHostFlags(ArrayRef<std::string> Arguments, StringRef Directory,
                   Flags &Into) {
  SmallVector<const char *> Words;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    // CMake forces a precompiled header's source with "-Xclang -include".
    if (Arguments[I] == "-Xclang" && I + 3 < Arguments.size() &&
        Arguments[I + 1] == "-include") {
      Words.append({"-include", Arguments[I + 3].c_str()});
      I += 3;
    } else {
      Words.push_back(Arguments[I].c_str());
    }
  }

  unsigned MissingIndex = 0, MissingCount = 0;
  opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Words, MissingIndex, MissingCount, opt::Visibility(ClangOption));
  for (const opt::Arg *Flag : Parsed)
    readFlag(*Flag, Directory, Into);
  if (MissingCount)
    Into.Unknown.push_back(Words[MissingIndex]);
}

} // namespace cudalint::flags
