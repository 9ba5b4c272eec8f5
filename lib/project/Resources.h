//===- Resources.h - The headers that come with the tool --------*- C++ -*-===//
//
// Every parse needs the headers that we inject and those of Clang itself.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PROJECT_RESOURCES_H
#define CUDALINT_PROJECT_RESOURCES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cudalint::project {

struct Resources {
  /// <prefix>/share/cuda-memcheck-lint/include, which holds our headers.
  std::string InjectedHeaders;
  /// Clang's resource directory.
  std::string ClangResources;
  /// The folder above the program's own. For a wheel it is the environment.
  std::string Prefix;
};

/// Finds the resources of \p Executable, which lies in <prefix>/bin. The build
/// tree has the same layout as an installed one.
llvm::Expected<Resources> findResources(llvm::StringRef Executable);

} // namespace cudalint::project

#endif // CUDALINT_PROJECT_RESOURCES_H
