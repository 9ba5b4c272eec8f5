#include "report/Rewrite.h"
#include "ScratchFolder.h"
#include "report/Sources.h"
#include <csignal>
#include <filesystem>
#include <sys/resource.h>

namespace fs = std::filesystem;

namespace cudalint::report {
namespace {

class Rewrite : public ScratchFolder {
protected:
  unsigned fix(std::vector<ReportedFinding> Findings,
               std::chrono::seconds AnalysisTime = {}) {
    Sources Files;
    Outcome.Findings = std::move(Findings);
    return rewriteFiles(Outcome, FixLevel::Certain, Files,
                        std::chrono::system_clock::now() - AnalysisTime)
        .Fixed;
  }

  /// Fixes as if the disk had no room for a file of over 16 bytes.
  unsigned fixOnFullDisk(std::vector<ReportedFinding> Findings) {
    rlimit Usual;
    getrlimit(RLIMIT_FSIZE, &Usual);
    rlimit Tiny = {16, Usual.rlim_max};
    sigset_t TooLarge;
    sigemptyset(&TooLarge);
    sigaddset(&TooLarge, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &TooLarge, nullptr);
    setrlimit(RLIMIT_FSIZE, &Tiny);
    unsigned Fixed = fix(std::move(Findings));
    setrlimit(RLIMIT_FSIZE, &Usual);
    return Fixed;
  }

  size_t filesInFolder() const {
    return std::distance(fs::directory_iterator(Root), {});
  }

  Report Outcome;
};

TEST_F(Rewrite, KeepsEveryOtherByteAndTheMode) {
  std::string File = write("a.cu", "\xEF\xBB\xBF// caf\xE9\r\nbad;\r\n\tend");
  fs::permissions(File, fs::perms(0751));
  EXPECT_EQ(fix({findingOn(File, "bad")}), 1U);
  EXPECT_EQ(read(File), "\xEF\xBB\xBF// caf\xE9\r\nfixed;\r\n\tend");
  EXPECT_EQ(fs::status(File).permissions(), fs::perms(0751));
  EXPECT_EQ(filesInFolder(), 1U);
}

TEST_F(Rewrite, KeepsLinks) {
  std::string File = write("a.cu", "a long mistake");
  fs::create_symlink(File, Root + "/soft.cu");
  fix({findingOn(Root + "/soft.cu", "long", "longer")});
  EXPECT_TRUE(fs::is_symlink(Root + "/soft.cu"));

  fs::create_hard_link(File, Root + "/hard.cu");
  fix({findingOn(File, "mistake", "fix")});
  EXPECT_EQ(read(Root + "/hard.cu"), "a longer fix");
}

TEST_F(Rewrite, MakesNoPartOfAFixThatTouchesAReadOnlyFile) {
  std::string Open = write("a.cu", "one two"), Locked = write("b.h", "bad");
  fs::permissions(Locked, fs::perms(0444));
  ReportedFinding Spanning = findingOn(Open, "one");
  Spanning.Edits.push_back(findingOn(Locked, "bad").Edits[0]);

  EXPECT_EQ(fix({Spanning, findingOn(Open, "two")}), 1U);
  EXPECT_EQ(read(Open), "one fixed");
  EXPECT_EQ(read(Locked), "bad");
  ASSERT_EQ(Outcome.Problems.size(), 1U);
  EXPECT_NE(Outcome.Problems[0].Message.find("read-only"), std::string::npos);
}

TEST_F(Rewrite, LeavesAFileThatWasSavedDuringTheAnalysis) {
  std::string File = write("a.cu", "bad");
  EXPECT_EQ(fix({findingOn(File, "bad")}, std::chrono::seconds(60)), 0U);
  EXPECT_EQ(read(File), "bad");
  EXPECT_EQ(Outcome.Problems.size(), 1U);
}

TEST_F(Rewrite, UndoesEverythingWhenTheDiskIsFull) {
  std::string First = write("a.cu", "bad"), Second = write("b.cu", "bad");
  std::string TooLong(100, 'x');
  for (bool HasHardLink : {false, true}) {
    if (HasHardLink)
      fs::create_hard_link(Second, Root + "/hard.cu");
    EXPECT_EQ(fixOnFullDisk(
                  {findingOn(First, "bad"), findingOn(Second, "bad", TooLong)}),
              0U);
    EXPECT_EQ(read(First), "bad");
    EXPECT_EQ(read(Second), "bad");
    EXPECT_EQ(filesInFolder(), 2U + HasHardLink);
  }
}

} // namespace
} // namespace cudalint::report
