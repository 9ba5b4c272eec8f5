//===- Toolkit.h - Finds the CUDA headers -----------------------*- C++ -*-===//
//
// Only headers are needed, so a toolkit is a list of include folders in any of
// the layouts that NVIDIA, Debian, conda and pip use.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_TOOLKIT_H
#define CUDALINT_PROJECT_TOOLKIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudalint::project {

struct Toolkit {
  std::string Root;
  std::vector<std::string> IncludeFolders;
  /// As CUDART_VERSION spells it: 12090 is 12.9.
  unsigned Version = 0;

  unsigned majorVersion() const { return Version / 1000; }
};

/// The toolkit at \p Root, which is an installation, an environment, a folder
/// of Python packages or an include folder. The error says what is missing.
llvm::Expected<Toolkit> loadToolkit(llvm::StringRef Root);

/// The roots that an nvcc at \p Compiler may belong to.
std::vector<std::string> rootsOfCompiler(llvm::StringRef Compiler);

/// The roots that the environment names and the usual places, best first.
/// The header packages that pip put in \p OwnPrefix yield to any toolkit.
std::vector<std::string> usualToolkitRoots(llvm::StringRef OwnPrefix);

/// The first of \p Roots that holds a toolkit.
llvm::Expected<Toolkit> findToolkit(llvm::ArrayRef<std::string> Roots);

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_TOOLKIT_H
