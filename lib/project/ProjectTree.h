//===- ProjectTree.h - Finds a header anywhere in a project -----*- C++ -*-===//
//
// The last resort for a file that comes without flags.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_PROJECTTREE_H
#define CUDALINT_PROJECT_PROJECTTREE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace cudalint::project {

/// Whether a folder holds a tool's files and not the project's sources.
bool isGenerated(llvm::StringRef Folder);

class ProjectTree {
public:
  /// The folders among \p Inputs count as projects, as do repositories and
  /// folders with a build file.
  explicit ProjectTree(llvm::ArrayRef<std::string> Inputs);

  /// The folder, in the project of \p File, from which \p Header leads to a
  /// file. Of several the nearest is taken, unless a different file is as near.
  std::optional<std::string> findFolder(llvm::StringRef Header,
                                        llvm::StringRef File);

private:
  using PathsByName = llvm::StringMap<std::vector<std::string>>;

  const PathsByName &filesBelow(llvm::StringRef Root);

  std::vector<std::string> NamedFolders;
  llvm::StringMap<PathsByName> Listings;
};

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_PROJECTTREE_H
