//===- PyTorch.h - Finds PyTorch's and Python's headers ---------*- C++ -*-===//

#ifndef CUDALINT_PROJECT_PYTORCH_H
#define CUDALINT_PROJECT_PYTORCH_H

#include <string>
#include <vector>

namespace cudalint::project {

/// The include folders of the `python3` on the PATH, and of its PyTorch. Empty
/// if there is none.
std::vector<std::string> findPythonFolders();

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_PYTORCH_H
