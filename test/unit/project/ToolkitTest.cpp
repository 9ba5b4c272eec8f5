#include "project/Toolkit.h"
#include "../support/Sandbox.h"
#include <cstdlib>

using namespace testing;

namespace cudalint::project {
namespace {

class ToolkitTest : public Sandbox {
protected:
  std::vector<std::string> foldersOf(llvm::StringRef Name) {
    return valueOf(loadToolkit(path(Name))).IncludeFolders;
  }
};

TEST_F(ToolkitTest, NvidiaLayout) {
  writeToolkit("cuda/targets/x86_64-linux/include", 13010);
  write("cuda/targets/x86_64-linux/include/cccl/thrust/version.h");
  ASSERT_FALSE(llvm::sys::fs::create_link("targets/x86_64-linux/include",
                                          path("cuda/include")));
  EXPECT_THAT(foldersOf("cuda"),
              ElementsAre(path("cuda/targets/x86_64-linux/include"),
                          path("cuda/targets/x86_64-linux/include/cccl")));
  EXPECT_EQ(valueOf(loadToolkit(path("cuda"))).Version, 13010U);
}

TEST_F(ToolkitTest, DebianLayout) {
  writeToolkit("usr/include", 12040);
  write("usr/lib/cuda/version.txt");
  write("usr/lib/nvidia-cuda-toolkit/bin/nvcc");
  for (const char *Name :
       {"usr", "usr/include", "usr/lib/cuda", "usr/lib/nvidia-cuda-toolkit"})
    EXPECT_THAT(foldersOf(Name), ElementsAre(path("usr/include")));
}

TEST_F(ToolkitTest, CondaLayout) {
  writeToolkit("env/targets/sbsa-linux/include", 12090);
  write("env/include/cudnn.h");
  EXPECT_THAT(
      foldersOf("env"),
      ElementsAre(path("env/targets/sbsa-linux/include"), path("env/include")));
}

TEST_F(ToolkitTest, PipLayoutOfCuda12) {
  std::string Nvidia = "env/lib/python3.11/site-packages/nvidia";
  write(Nvidia + "/cuda_runtime/include/cuda_runtime.h");
  write(Nvidia + "/cuda_runtime/include/cuda_runtime_api.h",
        "#define CUDART_VERSION 12090");
  EXPECT_THAT(errorOf(loadToolkit(path("env"))),
              HasSubstr("lack crt/host_config.h"));

  write(Nvidia + "/cuda_nvcc/include/crt/host_config.h");
  for (const std::string &Name :
       {std::string("env"), Nvidia, Nvidia + "/..", Nvidia + "/cuda_nvcc"})
    EXPECT_THAT(foldersOf(Name),
                ElementsAre(path(Nvidia + "/cuda_nvcc/include"),
                            path(Nvidia + "/cuda_runtime/include")));
}

TEST_F(ToolkitTest, PipLayoutOfCuda13) {
  writeToolkit("site/nvidia/cu13/include", 13000);
  EXPECT_THAT(foldersOf("site"), ElementsAre(path("site/nvidia/cu13/include")));
}

TEST_F(ToolkitTest, FollowsALinkToNvcc) {
  writeToolkit("cuda/include", 13000);
  write("home/bin/other");
  ASSERT_FALSE(llvm::sys::fs::create_link(write("cuda/bin/nvcc"),
                                          path("home/bin/nvcc")));
  EXPECT_EQ(valueOf(findToolkit(rootsOfCompiler(path("home/bin/nvcc")))).Root,
            path("cuda"));
}

TEST_F(ToolkitTest, PassesOverAnIncompleteToolkit) {
  write("half/include/cuda_runtime.h");
  writeToolkit("whole/include", 13000);
  EXPECT_EQ(valueOf(findToolkit({path("half"), path("whole")})).Root,
            path("whole"));
  EXPECT_THAT(errorOf(findToolkit({path("none"), path("half")})),
              AllOf(HasSubstr("no CUDA toolkit"), HasSubstr("half' lack"),
                    HasSubstr("--cuda-path")));
}

TEST(ToolkitDeathTest, TheEnvironmentComesBeforeTheUsualPlaces) {
  // A child process keeps the changed environment from the other tests.
  auto Check = [] {
    setenv("CUDA_PATH", "/first", 1);
    setenv("CUDA_HOME", "/second", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    for (const std::string &Root : usualToolkitRoots("/own"))
      llvm::errs() << Root << ' ';
    std::exit(0);
  };
  EXPECT_EXIT(Check(), ExitedWithCode(0),
              "^/first /second .*/usr/local/cuda .*"
              "/data/cuda-memcheck-lint/cuda .*/own ");
}

TEST_F(ToolkitTest, OurOwnWheelsYieldToAnInstalledToolkit) {
  writeToolkit("own/lib/python3.11/site-packages/nvidia/cu13/include", 13000);
  auto PrintRootsWithin = [&](const char *Variable) {
    setenv(Variable, path("own").c_str(), 1);
    for (const std::string &Root : usualToolkitRoots(path("own")))
      if (Root == "/opt/cuda" || Root == path("own"))
        llvm::errs() << (Root == "/opt/cuda" ? "system " : "own ");
    std::_Exit(0);
  };
  for (const char *Variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    EXPECT_EXIT(PrintRootsWithin(Variable), ExitedWithCode(0), "^system own $");

  writeToolkit("own/targets/x86_64-linux/include", 12090);
  EXPECT_EXIT(PrintRootsWithin("CONDA_PREFIX"), ExitedWithCode(0),
              "^own system ");
}

} // namespace
} // namespace cudalint::project
