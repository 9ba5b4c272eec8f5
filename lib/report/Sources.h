//===- Sources.h - The files that findings point into -----------*- C++ -*-===//
//
// Reads each file once, so that a report quotes the code as it was before any
// fix, and turns offsets into lines and columns.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_SOURCES_H
#define CUDALINT_REPORT_SOURCES_H

#include "checks/Finding.h"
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

class Sources {
public:
  Sources();
  ~Sources();

  /// Has the file shown as the user spelled it. Call before any other use.
  void showAs(llvm::StringRef Spelling);
  /// The user's spelling, or else relative if inside the current folder.
  std::string displayName(llvm::StringRef File) const;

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
  llvm::StringMap<clang::FileID> Loaded;
};

} // namespace cudalint::report

#endif // CUDALINT_REPORT_SOURCES_H
