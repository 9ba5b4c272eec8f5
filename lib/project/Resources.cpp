#include "project/Resources.h"
#include "support/Paths.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {

Expected<Resources> findResources(StringRef Executable) {
  std::string Binary = realPath(Executable);
  Resources Found;
  Found.InjectedHeaders = resolvePath(sys::path::parent_path(Binary),
                                      "../share/cuda-memcheck-lint/include");
  if (!sys::fs::exists(Found.InjectedHeaders + "/cudalint/prelude.h"))
    return createStringError("the tool's own headers are missing from '" +
                             Found.InjectedHeaders +
                             "'; install it again, or move its 'share' folder "
                             "together with its 'bin' folder");

  // A Clang that was installed under the same prefix comes first.
  for (StringRef Clang :
       {StringRef(Binary), StringRef(CUDALINT_LLVM_TOOLS_DIR "/clang")}) {
    Found.ClangResources = clang::GetResourcesPath(Clang);
    if (sys::fs::exists(Found.ClangResources +
                        "/include/__clang_cuda_runtime_wrapper.h"))
      return Found;
  }
  return createStringError("Clang's headers are missing from '" +
                           Found.ClangResources +
                           "'; install them (on Debian, the package "
                           "libclang-common-22-dev)");
}

} // namespace cudalint::project
