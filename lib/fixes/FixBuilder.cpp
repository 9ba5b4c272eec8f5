//===- FixBuilder.cpp - Puts edits together -------------------------------===//

#include "fixes/FixBuilder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::fixes {

using namespace llvm;

FileRange fileRange(const ir::Module &M, ir::Range Where) {
  return Where ? FileRange{M.Files[Where.In].Path, Where.Begin, Where.End}
               : FileRange();
}

std::string textAt(const ir::Syntax &Written, ir::Precedence Needed) {
  return ir::bindsAtLeast(Written.Binds, Needed) ? Written.Text
                                                 : "(" + Written.Text + ")";
}

void FixBuilder::replace(ir::Range Where, const Twine &Text) {
  IsSpoiled |= !Where;
  Edit Added{fileRange(M, Where), Text.str()};
  if (!is_contained(Edits, Added))
    Edits.push_back(std::move(Added));
}

void FixBuilder::replace(const ir::Syntax &Written, const Twine &Text) {
  IsSpoiled |= !Written.IsEditable;
  replace(Written.Where, Text);
}

void FixBuilder::surround(const ir::Syntax &Written, StringRef Before,
                          const Twine &After) {
  IsSpoiled |= !Written.IsEditable;
  if (!Before.empty())
    replace(Written.Where.start(), Before);
  if (!After.str().empty())
    replace(Written.Where.finish(), After);
}

void FixBuilder::swap(const ir::Syntax &A, const ir::Syntax &B) {
  replace(A, B.Text);
  replace(B, A.Text);
}

static std::string separator(const ir::Module &M, const ir::Statement &Beside) {
  return Beside.IsOnOwnLines
             ? M.Files[Beside.Where.In].LineBreak + Beside.Indentation
             : " ";
}

void FixBuilder::insertBefore(const ir::Statement &Next,
                              ArrayRef<std::string> Statements) {
  const std::string Separator = separator(M, Next);
  replace(Next.Where.start(), join(Statements, Separator) + Separator);
}

void FixBuilder::insertAfter(const ir::Statement &Previous, StringRef Code) {
  replace(Previous.After, separator(M, Previous) + Code);
}

void FixBuilder::insertAllAfter(const ir::Statement &Previous,
                                ArrayRef<std::string> Statements) {
  insertAfter(Previous, join(Statements, separator(M, Previous)));
}

Fix FixBuilder::take() {
  llvm::sort(Edits);
  const bool Overlaps =
      adjacent_find(Edits, [](const Edit &A, const Edit &B) {
        return A.Range.File == B.Range.File &&
               (A.Range.End > B.Range.Begin || A.Range == B.Range);
      }) != Edits.end();
  return IsSpoiled || Overlaps ? Fix() : std::move(Edits);
}

} // namespace cudalint::fixes
