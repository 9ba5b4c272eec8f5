//===- Notebook.h - The code cells of a Jupyter notebook --------*- C++ -*-===//

#ifndef CUDALINT_SUPPORT_NOTEBOOK_H
#define CUDALINT_SUPPORT_NOTEBOOK_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudalint {

struct NotebookCell {
  std::string Notebook;
  /// Counted from 1, among cells of every kind.
  unsigned Number = 0;
  std::string Text;
  /// The line of the notebook's file that holds the cell's first line, and
  /// whether each further line has one of its own there.
  unsigned FirstStoredLine = 1;
  bool IsStoredByLine = false;

  unsigned storedLine(unsigned Line) const {
    return FirstStoredLine + (IsStoredByLine ? Line - 1 : 0);
  }
};

/// The code cells of the notebook at \p Path, which holds \p Json.
llvm::Expected<std::vector<NotebookCell>> readCodeCells(llvm::StringRef Path,
                                                        llvm::StringRef Json);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_NOTEBOOK_H
