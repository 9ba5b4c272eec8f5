//===- JobBuilder.h - Writes the Clang command for a file -------*- C++ -*-===//
//
// Joins the project's flags, the user's flags, the toolkit and the injected
// headers.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_JOBBUILDER_H
#define CUDALINT_PROJECT_JOBBUILDER_H

#include "project/IncludeScanner.h"
#include "project/NearbyHeaders.h"
#include "project/Project.h"
#include "project/ProjectTree.h"
#include "project/Toolkit.h"
#include <map>

namespace cudalint::project {

/// A file whose flags are settled, but for the toolkit's.
struct Unit {
  std::string File;
  std::string Directory;
  flags::Language Kind = flags::Language::Cuda;
  flags::Flags Settings;
  ScannedUnit Scanned;
  std::vector<UnsavedFile> Unsaved;

  bool usesCuda() const {
    return flags::languageOfSource(File) == flags::Language::Cuda ||
           Settings.ChosenLanguage == flags::Language::Cuda ||
           Scanned.Traits.UsesCuda;
  }
};

class JobBuilder {
public:
  JobBuilder(const ProjectOptions &Options, const Resources &Installed)
      : Options(Options), Installed(Installed), Tree(Options.Inputs) {}

  /// Gives \p File the flags of \p Entry, which is its own command, that of
  /// another file, or null.
  llvm::Expected<Unit> describe(llvm::StringRef File, const Job *Entry,
                                llvm::ArrayRef<UnsavedFile> Unsaved = {});

  /// Fails if there is no toolkit.
  llvm::Expected<Job> build(const Unit &Described);

  /// Lets files that nvcc does not compile use the toolkit of those it does.
  void noteCompiler(const Unit &Described);

private:
  llvm::Expected<const Toolkit &> toolkitFor(const Unit &Described);
  bool isSystemHeader(llvm::StringRef Name, const Unit &Described);
  bool hidesSystemHeader(llvm::StringRef Folder, const Unit &Described);
  ScannedUnit scanWithNearbyHeaders(Unit &Described, IncludeScanner &Reader);
  llvm::Error readFlags(const Job *Entry, bool IsOwnCommand, Unit &Described);
  std::string clangPath() const;

  const ProjectOptions &Options;
  const Resources &Installed;
  IncludeScanner Scanner;
  NearbyHeaders Nearby;
  ProjectTree Tree;
  std::vector<std::string> ProjectRoots;
  std::map<std::vector<std::string>, Toolkit> ToolkitsByRoots;
  /// The folders that Clang searches by itself, once they are needed.
  std::optional<std::vector<std::string>> StandardFolders;
  std::optional<std::vector<std::string>> PythonFolders;
  bool HasCxxHeaders = false;
};

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_JOBBUILDER_H
