#include "report/Fixes.h"
#include "report/Patch.h"
#include "report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <random>

namespace cudalint::report {
namespace {

Edit edit(unsigned Begin, unsigned End, std::string Text) {
  return {{"/f", Begin, End}, std::move(Text)};
}

Finding certain(Fix Edits) { return {"check", {}, "", std::move(Edits), {}}; }

Finding onNote(Fix Edits) {
  return {"check", {}, "", {}, {{{}, "", std::move(Edits)}}};
}

std::string fixed(const std::vector<Finding> &Findings,
                  FixLevel Level = FixLevel::WithNotes) {
  std::vector<const Finding *> Pointers;
  for (const Finding &F : Findings)
    Pointers.push_back(&F);
  return applyEdits("abcdef", planFixes(Pointers, Level).Edits.byFile()["/f"]);
}

TEST(Fixes, MakesASharedEditOnce) {
  EXPECT_EQ(fixed({certain({edit(1, 1, "*")}),
                   certain({edit(1, 1, "*"), edit(4, 4, "+")})}),
            "a*bcd+ef");
}

TEST(Fixes, DropsAllOfAFixThatOverlapsAnother) {
  EXPECT_EQ(fixed({certain({edit(2, 5, "X")}),
                   certain({edit(0, 0, "("), edit(3, 3, ")")})}),
            "abXf");
  EXPECT_EQ(fixed({certain({edit(1, 1, "*")}), certain({edit(1, 1, "+")})}),
            "a*bcdef");
}

TEST(Fixes, MakesEditsThatOnlyTouch) {
  EXPECT_EQ(fixed({certain({edit(1, 3, "X")}),
                   certain({edit(3, 3, ")"), edit(1, 1, "(")})}),
            "a(X)def");
}

TEST(Fixes, KeepsTheOrderOfOneFixsInsertions) {
  EXPECT_EQ(fixed({certain({edit(1, 1, "z"), edit(1, 1, "y")})}), "azybcdef");
}

TEST(Fixes, TakesNotesOnlyWhenAskedAndAfterCertainFixes) {
  EXPECT_EQ(fixed({onNote({edit(0, 2, "N")})}, FixLevel::Certain), "abcdef");
  EXPECT_EQ(fixed({onNote({edit(0, 2, "N")})}), "Ncdef");
  EXPECT_EQ(fixed({onNote({edit(0, 2, "N")}), certain({edit(1, 3, "C")})}),
            "aCdef");
}

TEST(Merging, KeepsNoFixThatTwoFilesDisagreeOn) {
  std::vector<ReportedFinding> Findings = {{certain({edit(0, 0, "float")})},
                                           {certain({edit(0, 0, "int")})},
                                           {certain({edit(0, 0, "int")})}};
  sortAndMerge(Findings);
  ASSERT_EQ(Findings.size(), 1U);
  EXPECT_TRUE(Findings[0].Edits.empty());
}

std::string patch(llvm::StringRef Text, llvm::ArrayRef<Edit> Edits) {
  std::string Result;
  llvm::raw_string_ostream OS(Result);
  printPatch("f.cu", Text, Edits, OS);
  return Result;
}

TEST(Patch, MarksAMissingFinalNewline) {
  EXPECT_EQ(patch("a\nb", {edit(3, 3, "c")}),
            "--- a/f.cu\n+++ b/f.cu\n@@ -1,2 +1,2 @@\n a\n"
            "-b\n\\ No newline at end of file\n"
            "+bc\n\\ No newline at end of file\n");
}

/// Applies a patch as strictly as git does.
std::string applyPatch(llvm::StringRef Text, llvm::StringRef Patch) {
  llvm::StringRef NoNewline = "\\ No newline at end of file\n";
  std::string Result;
  unsigned OldLine = 1, NewLine = 1, OldEnd = 1, NewEnd = 1;
  Patch.consume_front("--- a/f.cu\n+++ b/f.cu\n");
  while (!Patch.empty()) {
    auto [Line, Rest] = Patch.split('\n');
    Patch = Rest;
    unsigned OldFirst, OldCount, NewFirst, NewCount;
    if (sscanf(Line.str().c_str(), "@@ -%u,%u +%u,%u @@", &OldFirst, &OldCount,
               &NewFirst, &NewCount) == 4) {
      for (; OldLine < OldFirst; ++OldLine, ++NewLine) {
        Result += Text.split('\n').first.str() + "\n";
        Text = Text.split('\n').second;
      }
      EXPECT_EQ(NewLine, NewFirst + (NewCount == 0));
      OldEnd = OldLine + OldCount;
      NewEnd = NewLine + NewCount;
      continue;
    }
    std::string Content =
        Line.drop_front().str() + (Patch.consume_front(NoNewline) ? "" : "\n");
    if (Line.front() != '+') {
      EXPECT_TRUE(Text.consume_front(Content));
      ++OldLine;
    }
    if (Line.front() != '-') {
      Result += Content;
      ++NewLine;
    }
  }
  EXPECT_EQ(std::pair(OldLine, NewLine), std::pair(OldEnd, NewEnd));
  return Result + Text.str();
}

TEST(Patch, HasTheEffectOfItsEdits) {
  std::mt19937 Random(1);
  auto RandomText = [&](unsigned MaxLength) {
    std::string Text(Random() % (MaxLength + 1), ' ');
    for (char &C : Text)
      C = "ab\n"[Random() % 3];
    return Text;
  };
  for (int Round = 0; Round < 3000; ++Round) {
    std::string Text = RandomText(90);
    std::vector<Edit> Edits;
    for (unsigned At = Random() % 20; At <= Text.size();
         At += 1 + Random() % 40) {
      unsigned End = std::min<size_t>(At + Random() % 4, Text.size());
      Edits.push_back(edit(At, End, RandomText(3)));
      At = End;
    }
    ASSERT_EQ(applyPatch(Text, patch(Text, Edits)), applyEdits(Text, Edits))
        << "round " << Round;
  }
}

} // namespace
} // namespace cudalint::report
