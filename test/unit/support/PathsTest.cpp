#include "Sandbox.h"

namespace cudalint {
namespace {

class PathsTest : public Sandbox {
protected:
  void SetUp() override {
    Sandbox::SetUp();
    write("deep/folder/file");
    ASSERT_FALSE(llvm::sys::fs::create_link("deep/folder", path("link")));
  }
};

TEST_F(PathsTest, ARealPathFollowsLinksAsFarAsTheFileExists) {
  EXPECT_EQ(realPath(Root + "/link/./file"), path("deep/folder/file"));
  EXPECT_EQ(realPath(Root + "/link/absent"), path("deep/folder/absent"));
  EXPECT_EQ(realPath(Root + "/link/../absent"), path("deep/absent"));
  EXPECT_EQ(realPath(""), "");
}

TEST_F(PathsTest, ResolvingKeepsALinkUnlessDotsLeaveIt) {
  EXPECT_EQ(resolvePath(Root, "deep/../link/file"), Root + "/link/file");
  EXPECT_EQ(resolvePath(Root, "link/../folder"), Root + "/deep/folder");
}

TEST(Paths, AreComparedByWholeComponents) {
  EXPECT_TRUE(isWithin("/a/b", "/a"));
  EXPECT_TRUE(isWithin("/a", "/"));
  EXPECT_FALSE(isWithin("/ab", "/a"));
  EXPECT_FALSE(isWithin("/a", "/a/b"));
  EXPECT_EQ(relativePath("/a/bc", "/a/b"), "../bc");
  EXPECT_EQ(commonAncestor("/a/bc", "/a/b"), "/a");
}

} // namespace
} // namespace cudalint
