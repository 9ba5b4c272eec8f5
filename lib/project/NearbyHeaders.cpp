#include "project/NearbyHeaders.h"
#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {

static std::vector<std::string> headerFoldersIn(StringRef Folder) {
  std::vector<std::string> Found = subfolders(Folder);
  erase_if(Found, [](StringRef Child) {
    return !is_contained({"common", "headers", "helper", "helpers", "inc",
                          "include", "includes", "shared", "src", "util",
                          "utilities", "utils"},
                         sys::path::filename(Child).lower());
  });
  return Found;
}

const std::vector<std::string> &NearbyHeaders::candidatesAt(StringRef Folder) {
  auto [Entry, IsNew] = Candidates.try_emplace(Folder);
  std::vector<std::string> &Found = Entry->second;
  if (IsNew) {
    Found.push_back(Folder.str());
    for (const std::string &Child : headerFoldersIn(Folder)) {
      Found.push_back(Child);
      append_range(Found, headerFoldersIn(Child));
    }
  }
  return Found;
}

std::optional<std::string> NearbyHeaders::findFolder(StringRef Header,
                                                     StringRef File) {
  constexpr unsigned MaxLevels = 6;
  StringRef Folder = sys::path::parent_path(File);
  for (unsigned Level = 0; Level < MaxLevels && Folder.size() > 1;
       ++Level, Folder = sys::path::parent_path(Folder)) {
    std::optional<std::string> Found;
    for (const std::string &Candidate : candidatesAt(Folder)) {
      std::string Path = resolvePath(Candidate, Header);
      if (!sys::fs::is_regular_file(Path))
        continue;
      if (!Found)
        Found = Candidate;
      else if (!sys::fs::equivalent(Path, resolvePath(*Found, Header)))
        return std::nullopt;
    }
    // The top of a repository is the top of the project.
    if (Found || sys::fs::exists(Folder + "/.git"))
      return Found;
  }
  return std::nullopt;
}

} // namespace cudalint::project
