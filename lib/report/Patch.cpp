#include "report/Patch.h"
#include "report/Fixes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace cudalint::report {
namespace {

constexpr size_t ContextLines = 3;

/// Lines keep their line breaks.
using Lines = std::vector<std::string>;

/// Replaces the old lines [First, End).
struct Change {
  size_t First = 0;
  size_t End = 0;
  Lines Added;
};

} // namespace

static Lines splitLines(StringRef Text) {
  Lines Result;
  while (!Text.empty()) {
    size_t Length = std::min(Text.find('\n'), Text.size() - 1) + 1;
    Result.emplace_back(Text.take_front(Length));
    Text = Text.drop_front(Length);
  }
  return Result;
}

/// Leaves out the lines at both ends that the change writes back as they were.
static void trim(Change &C, const Lines &Old) {
  for (;
       C.First < C.End && !C.Added.empty() && Old[C.End - 1] == C.Added.back();
       --C.End)
    C.Added.pop_back();
  for (; C.First < C.End && !C.Added.empty() && Old[C.First] == C.Added.front();
       ++C.First)
    C.Added.erase(C.Added.begin());
}

static std::vector<Change> findChanges(StringRef Text, const Lines &Old,
                                       ArrayRef<Edit> Edits) {
  std::vector<size_t> Starts = {0};
  for (const std::string &Line : Old)
    Starts.push_back(Starts.back() + Line.size());
  // The end of the file belongs to the last line.
  auto LineOf = [&](size_t Offset) -> size_t {
    auto Last = Starts.end() - (Old.empty() ? 0 : 1);
    return std::upper_bound(Starts.begin(), Last, Offset) - Starts.begin() - 1;
  };

  std::vector<Change> Changes;
  while (!Edits.empty()) {
    Change C;
    C.First = C.End = LineOf(Edits.front().Range.Begin);
    size_t Taken = 0;
    for (; Taken < Edits.size() && LineOf(Edits[Taken].Range.Begin) <= C.End;
         ++Taken)
      C.End = std::min(LineOf(Edits[Taken].Range.End) + 1, Old.size());
    C.Added = splitLines(applyEdits(Text.slice(Starts[C.First], Starts[C.End]),
                                    Edits.take_front(Taken), Starts[C.First]));
    Edits = Edits.drop_front(Taken);
    trim(C, Old);
    if (C.First != C.End || !C.Added.empty())
      Changes.push_back(std::move(C));
  }
  return Changes;
}

static void printLines(char Mark, ArrayRef<std::string> Block,
                       raw_ostream &OS) {
  for (StringRef Line : Block)
    OS << Mark << Line
       << (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
}

/// \p Growth is the number of lines that the hunks so far have added.
static void printHunk(ArrayRef<Change> Changes, ArrayRef<std::string> Old,
                      ptrdiff_t &Growth, raw_ostream &OS) {
  size_t First = std::max(Changes.front().First, ContextLines) - ContextLines;
  size_t End = std::min(Changes.back().End + ContextLines, Old.size());
  size_t OldCount = End - First;
  size_t NewCount = OldCount;
  for (const Change &C : Changes)
    NewCount += C.Added.size() - (C.End - C.First);

  // An empty range is named by the line before it.
  OS << "@@ -" << First + (OldCount != 0) << ',' << OldCount << " +"
     << First + Growth + (NewCount != 0) << ',' << NewCount << " @@\n";
  Growth += NewCount - OldCount;

  for (const Change &C : Changes) {
    printLines(' ', Old.slice(First, C.First - First), OS);
    printLines('-', Old.slice(C.First, C.End - C.First), OS);
    printLines('+', C.Added, OS);
    First = C.End;
  }
  printLines(' ', Old.slice(First, End - First), OS);
}

static void printName(StringRef Mark, StringRef Side, StringRef Path,
                      raw_ostream &OS) {
  OS << Mark << ' ';
  if (Path.find_first_of("\"\\\t\r\n") != StringRef::npos)
    (OS << '"' << Side).write_escaped(Path) << "\"\n";
  else // Without the tab, a name would end at its first space.
    OS << Side << Path << (Path.contains(' ') ? "\t\n" : "\n");
}

void printPatch(StringRef Path, StringRef Text, ArrayRef<Edit> Edits,
                raw_ostream &OS) {
  Lines Old = splitLines(Text);
  std::vector<Change> Changes = findChanges(Text, Old, Edits);
  if (Changes.empty())
    return;

  printName("---", "a/", Path, OS);
  printName("+++", "b/", Path, OS);
  ptrdiff_t Growth = 0;
  for (ArrayRef<Change> Rest = Changes; !Rest.empty();) {
    size_t Taken = 1;
    while (Taken < Rest.size() &&
           Rest[Taken].First - Rest[Taken - 1].End <= 2 * ContextLines)
      ++Taken;
    printHunk(Rest.take_front(Taken), Old, Growth, OS);
    Rest = Rest.drop_front(Taken);
  }
}

} // namespace cudalint::report
