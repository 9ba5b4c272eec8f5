#include "project/Toolkit.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cudalint::project {

using Folders = std::vector<std::string>;

/// The folders in \p Parent whose names start with \p Prefix, newest first.
static Folders versionedFolders(StringRef Parent, StringRef Prefix) {
  Folders Found = subfolders(Parent);
  erase_if(Found, [&](StringRef Folder) {
    return !sys::path::filename(Folder).starts_with(Prefix);
  });
  sort(Found,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Found;
}

/// Adds the layouts of pip's "nvidia" folder: one tree for each major version
/// since CUDA 13, and one for each package before.
static void addPipLayouts(StringRef Nvidia, std::vector<Folders> &Layouts) {
  for (const std::string &Tree : versionedFolders(Nvidia, "cu1"))
    Layouts.push_back({Tree + "/include"});
  if (!sys::fs::exists(Nvidia + "/cuda_runtime/include"))
    return;
  Folders &Packages = Layouts.emplace_back();
  for (const std::string &Package : subfolders(Nvidia))
    if (!sys::path::filename(Package).starts_with("cu1"))
      Packages.push_back(Package + "/include");
}

/// Every list of include folders that \p Root might stand for.
static std::vector<Folders> possibleLayouts(const std::string &Root) {
  std::vector<Folders> Layouts;
  // conda keeps the toolkit under "targets", and libraries like cuDNN beside.
  StringRef Host =
      Triple::getArchTypeName(Triple(sys::getProcessTriple()).getArch());
  for (bool IsNative : {true, false})
    for (const std::string &Target : subfolders(Root + "/targets"))
      if (sys::path::filename(Target).starts_with(Host) == IsNative)
        Layouts.push_back({Target + "/include", Root + "/include"});
  Layouts.push_back({Root + "/include"});
  Layouts.push_back({Root});

  // Debian's folders under /usr/lib leave their headers to /usr/include.
  if (StringRef(Root).ends_with("/lib/nvidia-cuda-toolkit") ||
      StringRef(Root).ends_with("/lib/cuda"))
    Layouts.push_back({resolvePath(Root, "../../include")});

  addPipLayouts(Root, Layouts);
  addPipLayouts(Root + "/nvidia", Layouts);
  StringRef Parent = sys::path::parent_path(Root);
  if (sys::path::filename(Parent) == "nvidia" &&
      sys::path::filename(Root).starts_with("cuda_"))
    addPipLayouts(Parent, Layouts);
  for (const char *Lib : {"/lib", "/lib64"})
    for (const std::string &Python : versionedFolders(Root + Lib, "python3"))
      for (StringRef Site : {"/site-packages/nvidia", "/dist-packages/nvidia"})
        addPipLayouts(Python + Site.str(), Layouts);
  return Layouts;
}

static std::optional<std::string> findHeader(const Folders &Layout,
                                             StringRef Name) {
  for (const std::string &Folder : Layout)
    if (std::string Path = resolvePath(Folder, Name); sys::fs::exists(Path))
      return Path;
  return std::nullopt;
}

static Expected<unsigned> readVersion(StringRef RuntimeHeader) {
  auto Buffer = readTextFile(RuntimeHeader);
  if (!Buffer)
    return Buffer.takeError();
  StringRef Text = (*Buffer)->getBuffer();
  unsigned Version = 0;
  if (Text.split("#define CUDART_VERSION")
          .second.ltrim()
          .consumeInteger(10, Version))
    return createStringError("'" + RuntimeHeader +
                             "' does not define CUDART_VERSION");
  return Version;
}

static Expected<Toolkit> loadLayout(StringRef Root, const Folders &Layout) {
  for (StringRef Needed : {"cuda_runtime_api.h", "crt/host_config.h"})
    if (!findHeader(Layout, Needed))
      return createStringError("the CUDA headers in '" + Root + "' lack " +
                               Needed);
  Expected<unsigned> Version =
      readVersion(*findHeader(Layout, "cuda_runtime_api.h"));
  if (!Version)
    return Version.takeError();

  Toolkit Found{Root.str(), {}, *Version};
  // CUDA 13 moved Thrust, CUB and libcu++ into a folder of their own.
  for (StringRef Suffix : {"", "/cccl"})
    for (const std::string &Folder : Layout)
      if (std::string Real = realPath(Folder + Suffix.str());
          sys::fs::is_directory(Real) &&
          !is_contained(Found.IncludeFolders, Real))
        Found.IncludeFolders.push_back(std::move(Real));
  return Found;
}

/// Nothing if \p Root shows no sign of a toolkit; an error if it is incomplete.
static Expected<std::optional<Toolkit>> probeRoot(StringRef Root) {
  std::string Absolute = absolutePath(Root);
  std::string Defect;
  for (const Folders &Layout : possibleLayouts(Absolute)) {
    if (!findHeader(Layout, "cuda_runtime.h"))
      continue;
    Expected<Toolkit> Found = loadLayout(Absolute, Layout);
    if (Found)
      return std::move(*Found);
    Defect = toString(Found.takeError());
  }
  if (!Defect.empty())
    return createStringError(Defect);
  return std::nullopt;
}

Expected<Toolkit> loadToolkit(StringRef Root) {
  auto Found = probeRoot(Root);
  if (!Found)
    return Found.takeError();
  if (!*Found)
    return createStringError("no CUDA toolkit in '" + Root +
                             "': it holds no include/cuda_runtime.h");
  return std::move(**Found);
}

Folders rootsOfCompiler(StringRef Compiler) {
  // A link may lead into the toolkit, or out of it to a launcher like ccache.
  Folders Roots;
  for (const std::string &Path : {realPath(Compiler), absolutePath(Compiler)})
    Roots.emplace_back(sys::path::parent_path(sys::path::parent_path(Path)));
  return Roots;
}

static bool hasCondaToolkit(const std::string &Prefix) {
  Folders Places = subfolders(Prefix + "/targets");
  Places.push_back(Prefix);
  return findHeader(Places, "include/cuda_runtime.h").has_value();
}

Folders usualToolkitRoots(StringRef OwnPrefix) {
  Folders Roots;
  auto AddVariable = [&](StringRef Name, StringRef Suffix = "") {
    std::optional<std::string> Value = sys::Process::GetEnv(Name);
    if (Value && !Value->empty())
      Roots.push_back(*Value + Suffix.str());
  };
  AddVariable("CUDA_PATH");
  AddVariable("CUDA_HOME");
  if (ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    append_range(Roots, rootsOfCompiler(*Nvcc));
  // Our own environment has NVIDIA's header wheels because we depend on them,
  // not because the project is built with them.
  for (StringRef Name : {"CONDA_PREFIX", "VIRTUAL_ENV"})
    if (std::string Active = sys::Process::GetEnv(Name).value_or("");
        !sys::fs::equivalent(Active, OwnPrefix) || hasCondaToolkit(Active))
      AddVariable(Name);
  Roots.push_back("/usr/local/cuda");
  append_range(Roots, versionedFolders("/usr/local", "cuda-"));
  Roots.insert(Roots.end(), {"/opt/cuda", "/usr"});
  // Where scripts/fetch-cuda-headers puts them, and then where pip does.
  AddVariable("XDG_DATA_HOME", "/cuda-memcheck-lint/cuda");
  AddVariable("HOME", "/.local/share/cuda-memcheck-lint/cuda");
  Roots.emplace_back(OwnPrefix);
  AddVariable("HOME", "/.local");
  Roots.push_back("/usr/local");
  return Roots;
}

Expected<Toolkit> findToolkit(ArrayRef<std::string> Roots) {
  std::string Defect;
  for (const std::string &Root : Roots) {
    auto Found = probeRoot(Root);
    if (Found && *Found)
      return std::move(**Found);
    if (!Found)
      Defect = " (" + toString(Found.takeError()) + ")";
  }
  return createStringError("no CUDA toolkit was found" + Defect +
                           "; name one with --cuda-path or CUDA_PATH");
}

} // namespace cudalint::project
