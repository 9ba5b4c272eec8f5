//===- NvccFlags.cpp - nvcc's options -------------------------------------===//
//
// Every option has a long and a short name. Its value follows a space or an
// equals sign, or directly follows a one-letter name.
//
//===----------------------------------------------------------------------===//

#include "flags/Flags.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::flags {
namespace {

enum class Meaning {
  /// Has no value; stands for the host flags in Option::Host, if any.
  Switch,
  /// Has a value that makes no difference to parsing.
  Skipped,
  /// Has a value, which is appended to Option::Host.
  Joined,
  /// Has a list of values, each of which follows Option::Host.
  List,
  Macros,
  HostOptions,
  HostCompiler,
  Architecture,
  CodeSpecification,
  /// Stands for Option::Host if its value is "true" or "per-thread".
  Choice,
};

struct Option {
  StringRef Long;
  StringRef Short;
  Meaning Kind;
  StringRef Host = "";
};

} // namespace

static constexpr Option Options[] = {
    {"define-macro", "D", Meaning::Macros, "-D"},
    {"undefine-macro", "U", Meaning::Macros, "-U"},
    {"include-path", "I", Meaning::List, "-I"},
    {"system-include", "isystem", Meaning::List, "-isystem"},
    {"pre-include", "include", Meaning::List, "-include"},
    {"compiler-options", "Xcompiler", Meaning::HostOptions},
    {"compiler-bindir", "ccbin", Meaning::HostCompiler},
    {"std", "std", Meaning::Joined, "-std="},
    {"x", "x", Meaning::Joined, "-x"},
    {"optimize", "O", Meaning::Joined, "-O"},
    {"ftemplate-depth", "ftemplate-depth", Meaning::Joined,
     "-ftemplate-depth="},
    {"gpu-architecture", "arch", Meaning::Architecture},
    {"generate-code", "gencode", Meaning::CodeSpecification},
    {"default-stream", "default-stream", Meaning::Choice,
     "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"},
    {"relocatable-device-code", "rdc", Meaning::Choice, "-D__CUDACC_RDC__"},
    {"device-c", "dc", Meaning::Switch, "-D__CUDACC_RDC__"},
    {"device-debug", "G", Meaning::Switch, "-D__CUDACC_DEBUG__"},
    {"extensible-whole-program", "ewp", Meaning::Switch, "-D__CUDACC_EWP__"},
    {"extended-lambda", "extended-lambda", Meaning::Switch,
     "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-extended-lambda", "expt-extended-lambda", Meaning::Switch,
     "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Meaning::Switch,
     "-D__CUDACC_RELAXED_CONSTEXPR__"},
    {"no-exceptions", "noeh", Meaning::Switch, "-fno-exceptions"},
};

/// The options whose values we skip, as "long short".
static constexpr StringRef SkippedOptions[] = {
    "archive-options Xarchive",
    "archiver-binary arbin",
    "brief-diagnostics brief-diag",

    "compress-mode",
    "cudadevrt",
    "cudafe-options Xcudafe",
    "cudart",
    "dependency-drive-prefix ddp",
    "dependency-output MF",
    "dependency-target-name MT",
    "device-entity-has-hidden-visibility",
    "device-stack-protector",
    "diag-error",
    "diag-suppress",
    "diag-warn",
    "dopt",
    "drive-prefix dp",
    "entries e",
    "fatbin-options Xfatbin",
    "fdevice-time-trace",
    "fmad",
    "frandom-seed",
    "ftemplate-backtrace-limit",
    "ftz",
    "gpu-code code",
    "host-linker-script hls",
    "input-drive-prefix idp",
    "jump-table-density jtd",
    "keep-dir",
    "libdevice-directory ldir",
    "library l",
    "library-path L",
    "linker-options Xlinker",
    "machine",
    "maxrregcount",
    "nvlink-options Xnvlink",
    "Ofast-compile Ofc",
    "optimization-info opt-info",
    "output-directory odir",
    "output-file o",
    "prec-div",
    "prec-sqrt",
    "ptxas-options Xptxas",
    "qpp-config",
    "run-args",
    "sanitize",
    "split-compile",
    "split-compile-extended",
    "static-global-template-stub",
    "target-directory target-dir",
    "threads t",
    "time",
    "Werror",
    "Xcicc",
};

/// The switches that make no difference to parsing, in the same form.
static constexpr StringRef SkippedSwitches[] = {
    "allow-unsupported-compiler",
    "augment-host-linker-script aug-hls",
    "clean-targets clean",
    "compile c",
    "compile-as-tools-patch astoolspatch",
    "cubin",
    "cuda",
    "debug g",
    "device-link dlink",
    "device-w dw",
    "disable-warnings w",
    "display-error-number err-no",
    "dlink-time-opt dlto",
    "dont-use-profile noprof",
    "dryrun",
    "extra-device-vectorization",
    "fatbin",
    "fdevice-syntax-only",
    "force-cl-env-setup",
    "forward-unknown-opts",
    "forward-unknown-to-host-compiler",
    "forward-unknown-to-host-linker",
    "gen-opt-lto",
    "generate-dependencies M",
    "generate-dependencies-with-compile MD",
    "generate-dependency-targets MP",
    "generate-line-info lineinfo",
    "generate-nonsystem-dependencies MM",
    "generate-nonsystem-dependencies-with-compile MMD",
    "jobserver",
    "keep",
    "keep-device-functions",
    "lib",
    "link",
    "lto",
    "ltoir",
    "m64",
    "no-align-double",
    "no-compress",
    "no-device-link nodlink",
    "no-display-error-number no-err-no",
    "no-host-device-initializer-list nohdinitlist",
    "no-host-device-move-forward nohdmoveforward",
    "objdir-as-tempdir objtemp",
    "optix-ir",
    "preprocess E",
    "profile pg",
    "ptx",
    "relocatable-link r",
    "relocatable-ptx reloc-ptx",
    "resource-usage res-usage",
    "restrict",
    "run",
    "save-temps",
    "shared",
    "source-in-ptx src-in-ptx",
    "use-local-env",
    "use_fast_math",
    "verbose v",
    "Wdefault-stream-launch",
    "Wext-lambda-captures-this",
    "Wmissing-launch-bounds",
    "Wno-deprecated-declarations",
    "Wno-deprecated-gpu-targets",
    "Wreorder",
};

static std::optional<Option> findOption(StringRef Name) {
  bool IsLong = Name.consume_front("--");
  if (!IsLong && !Name.consume_front("-"))
    return std::nullopt;
  for (const Option &Known : Options)
    if (Name == (IsLong ? Known.Long : Known.Short))
      return Known;

  auto IsNamed = [&](StringRef Names) {
    auto [Long, Short] = Names.split(' ');
    return Name == (IsLong || Short.empty() ? Long : Short);
  };
  if (any_of(SkippedOptions, IsNamed))
    return Option{Name, Name, Meaning::Skipped};
  if (any_of(SkippedSwitches, IsNamed))
    return Option{Name, Name, Meaning::Switch};
  return std::nullopt;
}

std::vector<std::string> splitNvccList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    if (List.substr(I).starts_with("\\,"))
      Items.back() += List[++I];
    else if (List[I] == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += List[I];
    Quoted ^= List[I] == '"';
  }
  erase(Items, "");
  return Items;
}

/// Splits "A=1,B=2", but not at a comma that nvcc could not have meant as a
/// separator, so that Clang's "F(a,b)=a" and "SIZES=1,2" are understood too.
static std::vector<std::string> splitMacros(StringRef List) {
  std::vector<std::string> Macros;
  for (std::string &Item : splitNvccList(List)) {
    StringRef Last = Macros.empty() ? StringRef() : Macros.back();
    bool IsOpen =
        Last.count('(') > Last.count(')') || Last.count('{') > Last.count('}');
    if (!Last.empty() && (IsOpen || !(isAlpha(Item[0]) || Item[0] == '_')))
      Macros.back() += "," + Item;
    else
      Macros.push_back(std::move(Item));
  }
  return Macros;
}

void addArchitecture(StringRef Name, Flags &Into) {
  unsigned Number = 0;
  if ((Name.consume_front("sm_") || Name.consume_front("compute_")) &&
      !Name.consumeInteger(10, Number))
    Into.Architectures.insert(Number * 10);
}

static void translate(const Option &Known, StringRef Value,
                      std::vector<std::string> &Host, Flags &Into) {
  switch (Known.Kind) {
  case Meaning::Skipped:
    return;
  case Meaning::Switch:
    if (!Known.Host.empty())
      Host.push_back(Known.Host.str());
    return;
  case Meaning::Choice:
    if (Value == "true" || Value == "per-thread")
      Host.push_back(Known.Host.str());
    return;
  case Meaning::Joined:
    Host.push_back((Known.Host + Value).str());
    return;
  case Meaning::List:
    for (StringRef Item : splitNvccList(Value))
      Host.insert(Host.end(), {Known.Host.str(), Item.trim('"').str()});
    return;
  case Meaning::Macros:
    for (const std::string &Macro : splitMacros(Value))
      Host.insert(Host.end(), {Known.Host.str(), Macro});
    return;
  case Meaning::HostOptions:
    // nvcc hands these to a shell.
    for (const std::string &Item : splitNvccList(Value))
      append_range(Host, splitWords(Item));
    return;
  case Meaning::HostCompiler:
    Into.HostCompiler = Value;
    return;
  case Meaning::Architecture:
    addArchitecture(Value, Into);
    return;
  case Meaning::CodeSpecification:
    addArchitecture(Value.split("arch=").second, Into);
    return;
  }
}

void readNvccFlags(ArrayRef<std::string> Arguments, StringRef Directory,
                   Flags &Into) {
  std::vector<std::string> Host;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    StringRef Argument = Arguments[I];
    auto [Name, Value] = Argument.split('=');
    std::optional<Option> Known = findOption(Name);
    bool IsLast = I + 1 == Arguments.size();

    if (!Known && Argument.size() > 2 &&
        (is_contained({"-D", "-U", "-I"}, Argument.take_front(2)) ||
         (Argument.starts_with("-t") && isDigit(Argument[2])))) {
      Known = findOption(Argument.take_front(2));
      Value = Argument.drop_front(2);
    } else if (Argument == "-Werror" &&
               (IsLast || Arguments[I + 1][0] == '-')) {
      // The host compiler's flag of this name has no value.
      continue;
    } else if (Known && Known->Kind != Meaning::Switch && Name == Argument &&
               Argument != "-O") {
      if (IsLast) {
        Into.Unknown.push_back(Argument.str());
        continue;
      }
      Value = Arguments[++I];
    } else if (Argument == "-O" && !IsLast && isDigit(Arguments[I + 1][0])) {
      Value = Arguments[++I];
    }

    if (Known)
      translate(*Known, Value, Host, Into);
    else
      Host.push_back(Argument.str());
  }
  readHostFlags(Host, Directory, Into);
}

} // namespace cudalint::flags
