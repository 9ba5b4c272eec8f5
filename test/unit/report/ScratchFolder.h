#ifndef CUDALINT_TEST_UNIT_REPORT_SCRATCHFOLDER_H
#define CUDALINT_TEST_UNIT_REPORT_SCRATCHFOLDER_H

#include "report/Report.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "gtest/gtest.h"
#include <fstream>

namespace cudalint::report {

/// A test with a folder of its own.
class ScratchFolder : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Path;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("report-test", Path));
    Root = realPath(Path);
  }

  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  std::string write(const std::string &Name, const std::string &Text) {
    std::string Path = Root + "/" + Name;
    std::ofstream(Path, std::ios::binary) << Text;
    return Path;
  }

  static std::string read(const std::string &Path) {
    std::ifstream Stream(Path, std::ios::binary);
    return {std::istreambuf_iterator<char>(Stream), {}};
  }

  /// A finding on the last \p Word of the file, whose fix replaces it.
  static ReportedFinding findingOn(const std::string &Path,
                                   const std::string &Word,
                                   const std::string &Replacement = "fixed") {
    unsigned Begin = read(Path).rfind(Word);
    FileRange Where{Path, Begin, static_cast<unsigned>(Begin + Word.size())};
    return {
        {"cuda-missing-sizeof", Where, "wrong", {{Where, Replacement}}, {}}};
  }

  std::string Root;
};

} // namespace cudalint::report

#endif // CUDALINT_TEST_UNIT_REPORT_SCRATCHFOLDER_H
