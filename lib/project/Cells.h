//===- Cells.h - The C++ and CUDA in a notebook -----------------*- C++ -*-===//
//
// Each cell that "%%cuda" compiles or "%%writefile" saves is a source file with
// a made-up path beside the notebook.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_CELLS_H
#define CUDALINT_PROJECT_CELLS_H

#include "project/Job.h"
#include "support/Notebook.h"
#include <map>

namespace cudalint::project {

struct SourceCells {
  std::map<std::string, NotebookCell> ByPath;
  /// The cells, and for each file that one of them writes, a file that includes
  /// that cell.
  std::vector<UnsavedFile> Files;
};

/// Fails if \p Json, which the file \p Notebook holds, is not a notebook.
llvm::Expected<SourceCells> findSourceCells(llvm::StringRef Notebook,
                                            llvm::StringRef Json);

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_CELLS_H
