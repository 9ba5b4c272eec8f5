#include "report/Formats.h"
#include "ScratchFolder.h"
#include "checks/Checks.h"
#include "report/Baseline.h"
#include "report/CheckDocs.h"
#include "report/Fingerprint.h"
#include "report/Sources.h"
#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"

using testing::HasSubstr;

namespace cudalint::report {
namespace {

class Formats : public ScratchFolder {
protected:
  /// Source text with something that is special to each format.
  void SetUp() override {
    ScratchFolder::SetUp();
    std::string File = write("a b,c.cu", "\n/*\xF0\x9F\x98\x80\xE9*/ bad;\n");
    ReportedFinding F = findingOn(File, "bad");
    F.Message = "'a[i] % {0}\n::error::\"\xE9'";
    F.Notes.push_back({{File, 0, 0}, "because", {}});
    Outcome.Findings.push_back(F);
  }

  template <typename Printer> std::string print(Printer Print) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    Print(Outcome, Files, Root, OS);
    return Text;
  }

  static bool isJson(llvm::StringRef Text) {
    return !llvm::errorToBool(llvm::json::parse(Text).takeError());
  }

  Sources Files;
  Report Outcome;
};

TEST_F(Formats, TextKeepsAMessageOnOneLine) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printText(Outcome, Files, OS);
  EXPECT_THAT(Text, HasSubstr("a b,c.cu:2:11: warning: 'a[i] % {0} ::error::"));
  EXPECT_THAT(Text, HasSubstr("a b,c.cu:1:1: note: because\n"));
}

TEST_F(Formats, GitHubEscapesPropertiesAndMessages) {
  EXPECT_EQ(print(printGitHub),
            "::warning file=a b%2Cc.cu,line=2,endLine=2,col=9,endColumn=12,"
            "title=cuda-missing-sizeof::'a[i] %25 {0}%0A::error::\"\uFFFD'"
            "%0Aa b,c.cu:1: note: because\n");
}

TEST_F(Formats, JsonIsValidAndCountsBytes) {
  std::string Text = print(printJson);
  EXPECT_TRUE(isJson(Text));
  EXPECT_THAT(Text, HasSubstr(R"("column": 11,)"));
  EXPECT_THAT(Text, HasSubstr(R"("file": "a b,c.cu",)"));
}

TEST_F(Formats, SarifEscapesAndCountsCodeUnits) {
  std::string Text = print(printSarif);
  EXPECT_TRUE(isJson(Text));
  EXPECT_THAT(Text, HasSubstr(R"("uri": "a%20b%2Cc.cu",)"));
  EXPECT_THAT(Text, HasSubstr(R"('a[i] % {{0}} ::error)"));
  EXPECT_THAT(Text, HasSubstr(R"("startColumn": 9,)"));
}

TEST_F(Formats, SarifLinksToNotesAndToNothingElse) {
  Outcome.Findings[0].Message = "'f[0](1)'";
  Outcome.Findings[0].Notes[0].Message = "'a[i]'";
  EXPECT_THAT(print(printSarif),
              HasSubstr(R"x("'f\\[0\\](1)'\n['a\\[i\\]'](1)")x"));
}

// The values are those that GitHub's upload action has for this text.
TEST(LineHashes, AreGitHubs) {
  EXPECT_THAT(lineHashes("a\r\n\tb \n"),
              testing::ElementsAre("81b8d8db678b2bbe:1", "ade70578248be16f:1",
                                   "c129715d7a2bc9a3:1"));
}

using Baselines = ScratchFolder;

// Users have stored this value, so the test must never be updated.
TEST_F(Baselines, FingerprintsNeverChange) {
  Sources Files;
  ReportedFinding F = findingOn(write("a.cu", "  f(bad);\r\n"), "bad");
  EXPECT_THAT(fingerprints({F, F}, Files, Root),
              testing::ElementsAre("331b396bfd0a2c6d1d40e0f7:1",
                                   "331b396bfd0a2c6d1d40e0f7:2"));
}

TEST_F(Baselines, AcceptMovedLinesButNotMoreOfTheSame) {
  Sources Before, After;
  Report Old, New;
  Old.Findings = {findingOn(write("a.cu", "f(bad);\n"), "bad")};
  std::string Path = Root + "/baseline.json";
  write("baseline.json", Baseline::format(Path, Old, Before));

  std::string File = write("a.cu", "\n\n\tf( bad );\nf(bad);\n");
  New.Findings = {findingOn(File, "bad "), findingOn(File, "bad")};
  llvm::cantFail(Baseline::read(Path)).apply(New, After);
  EXPECT_EQ(New.SuppressedByBaseline, 1U);
  EXPECT_EQ(New.Findings.size(), 1U);
}

TEST_F(Baselines, SayWhatIsWrongWithThem) {
  auto Complaint = [&](const std::string &Text) {
    return llvm::toString(Baseline::read(write("b.json", Text)).takeError());
  };
  std::string Start = R"({"format": "cuda-memcheck-lint-baseline", )";
  EXPECT_THAT(Complaint(Start), HasSubstr("not JSON"));
  EXPECT_THAT(Complaint("[]"), HasSubstr("--write-baseline"));
  EXPECT_THAT(Complaint(Start + R"("version": 2})"), HasSubstr("newer"));
  EXPECT_THAT(Complaint(Start + R"("version": 1, "findings": [3]})"),
              HasSubstr("no 'fingerprint'"));
  EXPECT_EQ(Complaint(Start + R"("version": 1, "findings": [], "x": 0})"), "");
}

TEST(CheckDocs, EveryCheckHasAPage) {
  for (const checks::CheckInfo &Check : checks::allChecks())
    EXPECT_THAT(checkDocumentation(Check.Name).str(),
                testing::StartsWith("# " + Check.Name.str()));
}

} // namespace
} // namespace cudalint::report
