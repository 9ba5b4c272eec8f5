#include "project/ProjectTree.h"
#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {

static bool holds(StringRef Folder, StringRef File) {
  return sys::fs::exists(Folder + "/" + File);
}

bool isGenerated(StringRef Folder) {
  StringRef Name = sys::path::filename(Folder);
  return Name.starts_with(".") || Name == "CMakeFiles" ||
         holds(Folder, "pyvenv.cfg") || holds(Folder, "conda-meta") ||
         (holds(Folder, "CMakeCache.txt") && !holds(Folder, "CMakeLists.txt"));
}

ProjectTree::ProjectTree(ArrayRef<std::string> Inputs) {
  for (const std::string &Input : Inputs)
    if (sys::fs::is_directory(Input))
      NamedFolders.push_back(absolutePath(Input));
}

const ProjectTree::PathsByName &ProjectTree::filesBelow(StringRef Root) {
  // A home folder may be a repository too.
  constexpr unsigned MaxEntries = 500'000;
  auto [Listing, IsNew] = Listings.try_emplace(Root);
  if (!IsNew)
    return Listing->second;
  std::vector<std::string> Pending = {Root.str()};
  for (size_t Next = 0, Count = 0; Next < Pending.size() && Count < MaxEntries;
       ++Next) {
    std::error_code Failure;
    for (sys::fs::directory_iterator It(Pending[Next], Failure,
                                        /*follow_symlinks=*/false),
         End;
         !Failure && It != End; It.increment(Failure), ++Count) {
      const std::string &Path = It->path();
      if (sys::fs::get_file_type(Path, /*Follow=*/false) !=
          sys::fs::file_type::directory_file)
        Listing->second[sys::path::filename(Path)].push_back(Path);
      else if (!isGenerated(Path))
        Pending.push_back(Path);
    }
  }
  return Listing->second;
}

/// The top of the repository that holds \p File, or else the highest folder
/// above it that has a build file. Empty if there is neither.
static StringRef topOfProject(StringRef File) {
  StringRef Top;
  for (StringRef Folder = sys::path::parent_path(File); Folder.size() > 1;
       Folder = sys::path::parent_path(Folder)) {
    if (holds(Folder, ".git"))
      return Folder;
    for (StringRef Name : {"CMakeLists.txt", "Makefile", "makefile",
                           "meson.build", "pyproject.toml", "setup.py"})
      if (holds(Folder, Name))
        Top = Folder;
  }
  return Top;
}

static bool areAlike(StringRef A, StringRef B) {
  const auto First = sys::fs::md5_contents(A),
             Second = sys::fs::md5_contents(B);
  return First && Second && *First == *Second;
}

std::optional<std::string> ProjectTree::findFolder(StringRef Header,
                                                   StringRef File) {
  SmallVector<StringRef> Roots;
  for (StringRef Folder : NamedFolders)
    if (isWithin(File, Folder))
      Roots.push_back(Folder);
  if (StringRef Top = topOfProject(File); !Top.empty())
    Roots.push_back(Top);

  const std::string Ending = ("/" + Header).str();
  auto Nearness = [&](StringRef Path) {
    return commonAncestor(Path, File).size();
  };
  for (StringRef Root : Roots) {
    std::vector<std::string> Found =
        filesBelow(Root).lookup(sys::path::filename(Header));
    erase_if(Found, [&](StringRef Path) { return !Path.ends_with(Ending); });
    if (Found.empty())
      continue;
    sort(Found);
    StringRef Best = *max_element(Found, [&](StringRef A, StringRef B) {
      return Nearness(A) < Nearness(B);
    });
    if (any_of(Found, [&](StringRef Other) {
          return Nearness(Other) == Nearness(Best) && !areAlike(Other, Best);
        }))
      return std::nullopt;
    return Best.drop_back(Ending.size()).str();
  }
  return std::nullopt;
}

} // namespace cudalint::project
