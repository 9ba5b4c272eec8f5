#include "project/JobBuilder.h"
#include "project/PyTorch.h"
#include "support/Paths.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {

using Words = std::vector<std::string>;

static bool holds(StringRef Folder, StringRef Header) {
  return sys::fs::exists(Folder + "/" + Header);
}

std::string JobBuilder::clangPath() const {
  return resolvePath(Installed.ClangResources, "../../../bin/clang");
}

/// The folders that \p Command searches; none if Clang rejects it.
static Words findSearchFolders(const Words &Command) {
  const auto Arguments =
      map_to_vector(Command, [](const auto &Word) { return Word.c_str(); });
  clang::DiagnosticOptions DiagnosticOptions;
  clang::CreateInvocationOptions Quietly;
  Quietly.Diags = makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      clang::DiagnosticIDs::create(), DiagnosticOptions,
      new clang::IgnoringDiagConsumer);
  Words Folders;
  if (auto Invocation = clang::createInvocation(Arguments, Quietly))
    for (const auto &Entry : Invocation->getHeaderSearchOpts().UserEntries)
      Folders.push_back(Entry.Path);
  return Folders;
}

bool JobBuilder::isSystemHeader(StringRef Name, const Unit &Described) {
  if (!StandardFolders)
    StandardFolders = findSearchFolders({clangPath(), "any.cpp"});
  Words Folders = *StandardFolders;
  append_range(Folders, Described.Settings.SystemFolders);
  if (Expected<const Toolkit &> Cuda = toolkitFor(Described))
    append_range(Folders, Cuda->IncludeFolders);
  else
    consumeError(Cuda.takeError()); // build() will report it.
  return any_of(Folders, [&](StringRef Folder) { return holds(Folder, Name); });
}

/// As a folder of substitutes for another system's headers does.
bool JobBuilder::hidesSystemHeader(StringRef Folder, const Unit &Described) {
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure), End;
       !Failure && It != End; It.increment(Failure))
    if (flags::isHeader(It->path()) &&
        isSystemHeader(sys::path::filename(It->path()), Described))
      return true;
  return false;
}

ScannedUnit JobBuilder::scanWithNearbyHeaders(Unit &Described,
                                              IncludeScanner &Reader) {
  flags::Flags &Settings = Described.Settings;
  const flags::Flags Given = Settings;
  auto FindNearby = [&](const Include &Header) -> std::optional<std::string> {
    if (isSystemHeader(Header.Name, Described))
      return std::nullopt;
    std::optional<std::string> Folder =
        Nearby.findFolder(Header.Name, Described.File);
    if (!Folder) {
      Folder = Tree.findFolder(Header.Name, Described.File);
      if (!Folder || (Header.IsAngled && hidesSystemHeader(*Folder, Described)))
        return std::nullopt;
    }
    // Where it can, the folder is kept from hiding the system's headers.
    (Header.IsAngled ? Settings.IncludeFolders : Settings.QuoteFolders)
        .push_back(*Folder);
    return Folder;
  };
  return Reader.scanUnit(Described.File, Given, FindNearby);
}

/// The language of a file that has no command of its own.
static flags::Language guessLanguage(const Unit &Described, const Job *Lender,
                                     const SourceTraits &OwnTraits) {
  // C files often share a header that keeps its kernels behind __CUDACC__.
  std::optional<flags::Language> Named =
      flags::languageOfSource(Described.File);
  if (OwnTraits.HasCudaSyntax ||
      (Named == flags::Language::Cxx && Described.Scanned.Traits.HasCudaSyntax))
    return flags::Language::Cuda;
  if (Named)
    return *Named;
  if (!Lender || StringRef(Described.File).ends_with_insensitive(".cuh"))
    return flags::Language::Cuda;
  flags::Language Lent =
      flags::languageOfSource(Lender->File).value_or(flags::Language::Cuda);
  return Lent == flags::Language::C &&
                 !StringRef(Described.File).ends_with(".h")
             ? flags::Language::Cxx
             : Lent;
}

Error JobBuilder::readFlags(const Job *Entry, bool IsOwnCommand,
                            Unit &Described) {
  // A file without a command is taken to be built by nvcc.
  Words Command = Entry ? Entry->CommandLine : Words{"nvcc"};
  Words Typed = Options.ExtraFlags;
  if (Options.RemovedFlags)
    for (const std::string &Removed : Options.RemovedFlags(Described.File)) {
      erase(Command, Removed);
      erase(Typed, Removed);
    }

  flags::Flags &Settings = Described.Settings;
  const std::string Here = absolutePath(".");
  if (Error Failure =
          flags::readCommand(Command, Entry ? Entry->Directory : Here)
              .moveInto(Settings))
    return createStringError("cannot read the command for '" +
                             (Entry ? Entry->File : Described.File) +
                             "': " + toString(std::move(Failure)));
  if (!IsOwnCommand) {
    Settings.ChosenLanguage.reset();
    Settings.IsForNvcc = false;
  }
  return flags::readUserFlags(Typed, Here, Settings);
}

Expected<Unit> JobBuilder::describe(StringRef File, const Job *Entry,
                                    ArrayRef<UnsavedFile> Unsaved) {
  Unit Described;
  Described.Unsaved = Unsaved;
  Described.File = File;
  Described.Directory = Entry && sys::fs::is_directory(Entry->Directory)
                            ? Entry->Directory
                            : sys::path::parent_path(File).str();
  bool IsOwnCommand =
      Entry && (Entry->File == File || sys::fs::equivalent(Entry->File, File));
  if (Error Failure = readFlags(Entry, IsOwnCommand, Described))
    return Failure;

  const flags::Flags &Settings = Described.Settings;
  IncludeScanner OfUnsaved(Unsaved);
  IncludeScanner &Reader = Unsaved.empty() ? Scanner : OfUnsaved;
  Described.Scanned = IsOwnCommand ? Reader.scanUnit(File, Settings)
                                   : scanWithNearbyHeaders(Described, Reader);
  std::optional<flags::Language> Named = flags::languageOfSource(File);
  if (Settings.ChosenLanguage)
    Described.Kind = *Settings.ChosenLanguage;
  else if (!IsOwnCommand || !Named)
    Described.Kind = guessLanguage(Described, IsOwnCommand ? nullptr : Entry,
                                   Reader.scanFile(File).Traits);
  else if (Named == flags::Language::C &&
           StringRef(Settings.Compiler).contains("++"))
    Described.Kind = flags::Language::Cxx;
  else
    Described.Kind = *Named;
  return Described;
}

/// The roots of the toolkit that the project was configured with.
static Words rootsNamedBy(const Unit &Described) {
  const flags::Flags &Settings = Described.Settings;
  Words Roots;
  if (!Settings.CudaPath.empty())
    Roots.push_back(Settings.CudaPath);
  if (flags::isNvcc(Settings.Compiler) &&
      sys::path::has_parent_path(Settings.Compiler))
    append_range(Roots, rootsOfCompiler(resolvePath(Described.Directory,
                                                    Settings.Compiler)));
  for (const std::string &Folder : concat<const std::string>(
           Settings.IncludeFolders, Settings.SystemFolders))
    if (holds(Folder, "cuda_runtime.h"))
      Roots.emplace_back(sys::path::parent_path(Folder));
  return Roots;
}

void JobBuilder::noteCompiler(const Unit &Described) {
  if (ProjectRoots.empty() && flags::isNvcc(Described.Settings.Compiler))
    ProjectRoots = rootsNamedBy(Described);
}

Expected<const Toolkit &> JobBuilder::toolkitFor(const Unit &Described) {
  Words Roots = rootsNamedBy(Described);
  append_range(Roots, ProjectRoots);
  if (auto Known = ToolkitsByRoots.find(Roots); Known != ToolkitsByRoots.end())
    return Known->second;

  Words Search = Roots;
  append_range(Search, usualToolkitRoots(Installed.Prefix));
  Expected<Toolkit> Found = Options.CudaPath.empty()
                                ? findToolkit(Search)
                                : loadToolkit(Options.CudaPath);
  if (!Found)
    return createStringError(
        toString(Found.takeError()) + "; the headers are enough, and '" +
        resolvePath(Installed.InjectedHeaders, "../fetch-cuda-headers") +
        "' downloads them");
  return ToolkitsByRoots[Roots] = std::move(*Found);
}

static void addLanguageFlags(const Unit &Described, const Toolkit &Cuda,
                             Words &Command) {
  // Each of these is an error to Clang, and is accepted by nvcc and GCC.
  if (Described.Kind == flags::Language::C) {
    append_values(Command, "-xc", "-Wno-implicit-function-declaration",
                  "-Wno-implicit-int", "-Wno-incompatible-pointer-types",
                  "-Wno-incompatible-function-pointer-types",
                  "-Wno-int-conversion", "-Wno-return-mismatch");
    return;
  }
  append_values(Command, "-Wno-c++11-narrowing", "-Wno-register",
                "-Wno-reserved-user-defined-literal", "-Wno-non-pod-varargs",
                "-Wno-dynamic-exception-spec", "-Wno-return-mismatch",
                "-Wno-missing-template-arg-list-after-template-kw");
  if (Described.Kind == flags::Language::Cxx) {
    Command.push_back("-xc++");
    return;
  }

  // The prelude does what -nocudainc turns off, in a way that suits every
  // layout. The SDK version selects how a launch is represented.
  append_values(Command, "-xcuda", "--cuda-host-only", "-nocudainc",
                "-nocudalib", "--cuda-path=" + Cuda.Root, "-fgpu-rdc",
                "-Xclang", "-target-sdk-version=12.9",
                "-Wno-unknown-cuda-version", "-Wno-unknown-attributes",
                "-Wno-vla-cxx-extension", "-include", "cudalint/prelude.h");
  Words Architectures;
  for (unsigned Number : Described.Settings.Architectures)
    Architectures.push_back(utostr(Number));
  if (Architectures.empty())
    Architectures.push_back(Cuda.majorVersion() >= 13 ? "750" : "520");
  append_values(Command, "-U__CUDA_ARCH_LIST__",
                "-D__CUDA_ARCH_LIST__=" + join(Architectures, ","));
}

Job forDevicePass(Job Work) {
  Words &Command = Work.CommandLine;
  StringRef Newest;
  for (StringRef Word : Command)
    if (Word.consume_front("-D__CUDA_ARCH_LIST__="))
      Newest = Word.substr(Word.rfind(',') + 1);
  const std::string Target = ("--cuda-gpu-arch=sm_" + Newest.drop_back()).str();
  const auto Side = find(Command, "--cuda-host-only");
  assert(Side != Command.end() && "only a CUDA file has kernels");
  Command.insert(Command.erase(Side),
                 {"--cuda-device-only", "--no-cuda-version-check", Target});
  return Work;
}

/// The project's standard, unless the headers that we use need a newer one.
static StringRef standardFor(const Unit &Described, const Toolkit &Cuda) {
  if (Described.Kind == flags::Language::C)
    return Described.Settings.CStandard;
  StringRef Name = Described.Settings.CxxStandard;
  const auto *Standard = clang::LangStandard::getLangStandardForName(Name);
  if (!Standard)
    return "";
  if (Described.Scanned.Traits.UsesCccl && Cuda.majorVersion() >= 13 &&
      !Standard->isCPlusPlus17())
    return "gnu++17";
  return Standard->isCPlusPlus11() ? Name : "gnu++11";
}

/// The newest GCC's own include folder, which holds omp.h.
static std::optional<std::string> findGccHeaders() {
  std::optional<std::string> Newest;
  for (const std::string &Target : subfolders("/usr/lib/gcc"))
    for (const std::string &Version : subfolders(Target))
      if (holds(Version, "include/omp.h") &&
          (!Newest || StringRef(Version).compare_numeric(*Newest) > 0))
        Newest = Version + "/include";
  return Newest;
}

/// The macros by which code tells its compiler. A CUDA file has the prelude's.
static void addCompilerMacros(const Unit &Described, const Toolkit &Cuda,
                              Words &Command) {
  const flags::Flags &Settings = Described.Settings;
  const bool IsCuda = Described.Kind == flags::Language::Cuda;
  if (Settings.IsForNvcc && !IsCuda)
    append_values(Command, "-D__NVCC__",
                  "-D__CUDACC_VER_MAJOR__=" + utostr(Cuda.majorVersion()),
                  "-D__CUDACC_VER_MINOR__=" + utostr(Cuda.Version % 1000 / 10),
                  "-D__CUDACC_VER_BUILD__=0");

  StringRef Host = sys::path::filename(Settings.HostCompiler.empty()
                                           ? Settings.Compiler
                                           : Settings.HostCompiler);
  if (Host.contains("clang"))
    return;
  // GCC's version is in its name, as in g++-12, or in that of its folder.
  unsigned Version = 0;
  StringRef Suffix = flags::isNvcc(Host) ? "" : Host.rsplit('-').second;
  if (Suffix.consumeInteger(10, Version) && !IsCuda)
    if (std::optional<std::string> Headers = findGccHeaders())
      sys::path::filename(sys::path::parent_path(*Headers))
          .consumeInteger(10, Version);
  if (Version != 0)
    Command.push_back("-DCUDALINT_HOST_GCC=" + utostr(Version));
}

static void addSearchPath(const Unit &Described, const Toolkit &Cuda,
                          Words &Command) {
  const flags::Flags &Settings = Described.Settings;
  for (const std::string &Folder : Settings.QuoteFolders)
    append_values(Command, "-iquote", Folder);

  // The toolkit is searched as a system folder however the project names it,
  // and ahead of any other toolkit that the project names.
  Words Toolkits = Cuda.IncludeFolders;
  auto Add = [&](StringRef Flag, const std::string &Folder) {
    std::string Real = realPath(Folder);
    if (holds(Real, "cuda_runtime.h") || holds(Real, "../cuda_runtime.h") ||
        is_contained(Cuda.IncludeFolders, Real))
      Toolkits.push_back(Real);
    else
      append_values(Command, Flag.str(), Folder);
    if (Flag == "-I" && holds(Real, "thrust/version.h"))
      append_values(Command, "--system-header-prefix=thrust/",
                    "--system-header-prefix=cub/");
  };
  for (const std::string &Folder : Settings.IncludeFolders)
    Add("-I", Folder);
  for (const std::string &Folder : Settings.SystemFolders)
    Add("-isystem", Folder);
  StringSet<> Seen;
  // Moving /usr/include forward would break the C++ library's #include_next.
  Seen.insert("/usr/include");
  for (const std::string &Folder : Toolkits)
    if (Seen.insert(Folder).second)
      append_values(Command, "-isystem", Folder);

  if (Settings.UsesOpenMP || Described.Scanned.Traits.UsesGccHeaders)
    if (std::optional<std::string> Folder = findGccHeaders())
      append_values(Command, "-idirafter", *Folder);
}

static void addForcedIncludes(const flags::Flags &Settings,
                              IncludeScanner &Scanner, Words &Command) {
  for (const std::string &Header : Settings.ForcedIncludes) {
    if (sys::path::stem(Header) != "cmake_pch") {
      append_values(Command, "-include", Header);
      continue;
    }
    // CMake's list of headers to precompile would make system headers of them.
    for (const Include &Listed : Scanner.scanFile(Header).Includes)
      append_values(Command, "-include", Listed.Name);
  }
}

/// Every CUDA file needs them, and a wheel cannot depend on them.
static bool lacksCxxHeaders(const Words &Command) {
  const Words Folders = findSearchFolders(Command);
  return !Folders.empty() && none_of(Folders, [](StringRef Folder) {
    return holds(Folder, "cstdlib");
  });
}

Expected<Job> JobBuilder::build(const Unit &Described) {
  Expected<const Toolkit &> Cuda = toolkitFor(Described);
  if (!Cuda)
    return Cuda.takeError();
  const flags::Flags &Settings = Described.Settings;

  Words Command = {clangPath(),
                   "-fsyntax-only",
                   "-ferror-limit=0",
                   "-resource-dir=" + Installed.ClangResources,
                   "-isystem",
                   Installed.InjectedHeaders,
                   "-DCUDALINT_CUDA_VERSION=" + utostr(Cuda->Version)};
  addLanguageFlags(Described, *Cuda, Command);
  addCompilerMacros(Described, *Cuda, Command);
  if (StringRef Standard = standardFor(Described, *Cuda); !Standard.empty())
    Command.push_back(("-std=" + Standard).str());
  if (Described.Kind == flags::Language::Cuda)
    append_values(Command, "-iquote", Installed.InjectedHeaders + "/quoted");
  addSearchPath(Described, *Cuda, Command);
  if (Described.Scanned.Traits.UsesPython) {
    if (!PythonFolders)
      PythonFolders = findPythonFolders();
    for (const std::string &Folder : *PythonFolders)
      append_values(Command, "-isystem", Folder);
    // A build of PyTorch for the CPU lacks this one generated header.
    append_values(Command, "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE",
                  "--system-header-prefix=torch/",
                  "--system-header-prefix=ATen/",
                  "--system-header-prefix=c10/");
  }
  if (flags::isHeader(Described.File))
    Command.push_back("-Wno-pragma-once-outside-header");
  // The same code is compiled, but its loops stay plain loops in the AST.
  if (Settings.UsesOpenMP)
    Command.push_back("-D_OPENMP=201511");
  const SourceTraits &Traits = Described.Scanned.Traits;
  if (Traits.UsesTextureReferences && !Traits.DeclaresTextureType &&
      Described.usesCuda())
    append_values(Command, "-include", "cudalint/texture_references.h");
  addForcedIncludes(Settings, Scanner, Command);
  append_range(Command, Settings.Others);
  // It would turn the C library's functions into macros for other ones.
  Command.push_back("-U_FORTIFY_SOURCE");
  Command.push_back(Described.File);
  if (Described.Kind == flags::Language::Cuda && !HasCxxHeaders) {
    if (lacksCxxHeaders(Command))
      return createStringError(
          "the headers of the C++ library were not found; install g++, or "
          "name a GCC with --extra-arg=--gcc-toolchain=FOLDER");
    HasCxxHeaders = true;
  }
  return Job{Described.File, Described.Directory, std::move(Command),
             Described.Unsaved};
}

} // namespace cudalint::project
