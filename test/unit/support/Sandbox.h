//===- Sandbox.h - A temporary folder for a test ----------------*- C++ -*-===//

#ifndef CUDALINT_TEST_UNIT_SUPPORT_SANDBOX_H
#define CUDALINT_TEST_UNIT_SUPPORT_SANDBOX_H

#include "support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "gmock/gmock.h"

namespace cudalint {

class Sandbox : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Created;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("sandbox", Created));
    Root = realPath(Created);
  }

  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  std::string path(llvm::StringRef Name) const {
    return resolvePath(Root, Name);
  }

  std::string write(llvm::StringRef Name, llvm::StringRef Text = "") const {
    std::string Path = path(Name);
    EXPECT_FALSE(
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path)));
    std::error_code Failure;
    llvm::raw_fd_ostream(Path, Failure) << Text;
    EXPECT_FALSE(Failure);
    return Path;
  }

  /// Writes the headers by which a toolkit is recognised.
  void writeToolkit(const std::string &Include, unsigned Version) const {
    write(Include + "/cuda_runtime.h");
    write(Include + "/crt/host_config.h");
    write(Include + "/cuda_runtime_api.h",
          "#define CUDART_VERSION  " + std::to_string(Version) + "\n");
  }

  std::string Root;
};

/// The message of a failure, or an empty one for a success.
template <typename T> std::string errorOf(llvm::Expected<T> Result) {
  return llvm::toString(Result.takeError());
}

/// The value of a success. A failure fails the test and gives a default value.
template <typename T> T valueOf(llvm::Expected<T> Result) {
  if (Result)
    return std::move(*Result);
  ADD_FAILURE() << llvm::toString(Result.takeError());
  return T();
}

} // namespace cudalint

#endif // CUDALINT_TEST_UNIT_SUPPORT_SANDBOX_H
