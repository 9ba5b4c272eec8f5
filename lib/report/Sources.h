//===- Sources.h - The files that findings point into -----------*- C++ -*-===//
//
// Reads each file once, so that a report quotes the code as it was before any
// fix, and turns offsets into lines and columns.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_SOURCES_H
#define CUDALINT_REPORT_SOURCES_H

#include "checks/Finding.h"
#include "support/Notebook.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace clang {
class DiagnosticsEngine;
class SourceManager;
} // namespace clang

namespace cudalint::report {

/// Counted from 1.
struct Position {
  unsigned Line = 1;
  /// In bytes, as compilers count.
  unsigned Column = 1;
  /// In UTF-16 code units and without a byte-order mark, as editors count.
  unsigned Utf16Column = 1;
};

/// A range as a program finds it on the disk.
struct StoredRange {
  std::string File;
  Position Begin;
  Position End;
  /// For a notebook, "cell 2, line 7: ". The columns then mean nothing.
  std::string CellPrefix;
};

class Sources {
public:
  Sources();
  ~Sources();

  /// Has the file shown as the user spelled it. Call before any other use.
  void showAs(llvm::StringRef Spelling);
  /// Gives \p File a text that is not on the disk. Call before any other use.
  void provide(llvm::StringRef File, llvm::StringRef Text,
               llvm::StringRef Spelling);
  void provide(llvm::StringRef File, const NotebookCell &Cell);

  /// The user's spelling, or else relative if inside the current folder. It
  /// holds no control character.
  std::string displayName(llvm::StringRef File) const;
  /// The file that has this display name and has been read.
  llvm::StringRef fileShownAs(llvm::StringRef Name) const;

  /// Null unless \p File stands for a notebook's cell.
  const NotebookCell *cellAt(llvm::StringRef File) const;
  /// The notebook, for a cell, and otherwise \p File.
  llvm::StringRef storedFile(llvm::StringRef File) const;
  StoredRange stored(const FileRange &Range);

  /// Empty if the file cannot be read.
  llvm::StringRef text(llvm::StringRef File);
  Position position(llvm::StringRef File, unsigned Offset);
  /// The line that holds \p Offset, without its line break.
  llvm::StringRef line(llvm::StringRef File, unsigned Offset);

  /// The same files for Clang's own printing and NOLINT code.
  clang::SourceLocation location(llvm::StringRef File, unsigned Offset);
  clang::CharSourceRange range(const FileRange &Range);
  clang::SourceManager &manager();
  clang::DiagnosticsEngine &diagnostics();

private:
  clang::FileID load(llvm::StringRef File);

  struct ClangState;
  std::unique_ptr<ClangState> Clang;
  std::string CurrentFolder;
  llvm::StringMap<std::string> Spellings;
  llvm::StringMap<std::string> Provided;
  llvm::StringMap<NotebookCell> Cells;
  llvm::StringMap<clang::FileID> Loaded;
};

} // namespace cudalint::report

#endif // CUDALINT_REPORT_SOURCES_H
