//===- Database.h - Reads compile databases ---------------------*- C++ -*-===//
//
// Clang's own reader accepts truncated JSON, prints its errors itself and lends
// flags between files in a way that garbles nvcc's, so this one is used
// instead.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_DATABASE_H
#define CUDALINT_PROJECT_DATABASE_H

#include "project/Job.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cudalint::project {

class Database {
public:
  /// Loads a compile_commands.json or a compile_flags.txt, given the file or
  /// its folder.
  static llvm::Expected<Database> load(llvm::StringRef Path);

  /// The database in \p Folder or in a build folder there, if there is one.
  static std::optional<std::string> findIn(llvm::StringRef Folder);

  /// The commands as the build system wrote them.
  llvm::ArrayRef<Job> entries() const { return Entries; }

  std::vector<const Job *> entriesFor(llvm::StringRef File) const;

  /// The entry nearest to \p File, which has none of its own, preferring those
  /// in its language.
  const Job *nearestEntry(llvm::StringRef File) const;

  /// The command for every file, if this is a compile_flags.txt.
  const Job *fixedEntry() const { return Fixed ? &*Fixed : nullptr; }

private:
  std::vector<Job> Entries;
  std::optional<Job> Fixed;
  /// The real path of each entry's file, and the way back.
  std::vector<std::string> RealPaths;
  llvm::StringMap<llvm::SmallVector<size_t, 1>> IndicesByRealPath;
};

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_DATABASE_H
