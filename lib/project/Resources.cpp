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
  Found.Prefix = resolvePath(sys::path::parent_path(Binary), "..");
  std::string Share = resolvePath(Found.Prefix, "share/cuda-memcheck-lint");
  Found.InjectedHeaders = Share + "/include";
  if (!sys::fs::exists(Found.InjectedHeaders + "/cudalint/prelude.h"))
    return createStringError("the tool's own headers are missing from '" +
                             Found.InjectedHeaders +
                             "'; install it again, or move its 'share' folder "
                             "together with its 'bin' folder");

  auto FindsHeadersOf = [&](StringRef Clang) {
    Found.ClangResources = clang::GetResourcesPath(Clang);
    return sys::fs::exists(Found.ClangResources +
                           "/include/__clang_cuda_runtime_wrapper.h");
  };
#ifdef CUDALINT_STATIC
  // Our copy keeps out of <prefix>/lib, where a Clang of conda's may have its
  // own.
  if (FindsHeadersOf(Share + "/bin/clang"))
    return Found;
  StringRef Advice = "install the tool again";
#else
  // A Clang that was installed under the same prefix comes first.
  if (FindsHeadersOf(Binary) ||
      FindsHeadersOf(CUDALINT_LLVM_TOOLS_DIR "/clang"))
    return Found;
  StringRef Advice =
      "install them (on Debian, the package libclang-common-22-dev)";
#endif
  return createStringError("Clang's headers are missing from '" +
                           Found.ClangResources + "'; " + Advice);
}

} // namespace cudalint::project
