#include "project/Exclusions.h"
#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {

Expected<Exclusions> Exclusions::create(ArrayRef<std::string> Globs) {
  constexpr size_t MaxAlternatives = 1024;
  Exclusions Created;
  for (StringRef Glob : Globs) {
    std::string Plain = Glob.starts_with("./") || Glob.starts_with("../")
                            ? absolutePath(Glob)
                            : Glob.rtrim('/').str();
    Expected<GlobPattern> Pattern = GlobPattern::create(
        StringRef(Plain).copy(Created.Text), MaxAlternatives);
    if (!Pattern)
      return createStringError("cannot exclude '" + Glob +
                               "': " + toString(Pattern.takeError()));
    Created.Patterns.push_back(std::move(*Pattern));
  }
  return Created;
}

/// Whether \p Pattern matches \p Path from the start of any component.
static bool matchesTail(const GlobPattern &Pattern, StringRef Path) {
  for (; !Path.empty(); Path = Path.split('/').second)
    if (Pattern.match(Path))
      return true;
  return false;
}

bool Exclusions::matches(StringRef Path, StringRef Root) const {
  Root = commonAncestor(Root, Path).rtrim('/');
  for (const GlobPattern &Pattern : Patterns) {
    // One like "*test*" could match every file by the root's name alone.
    size_t Hidden =
        Pattern.prefix().empty() && Pattern.match((Root + "/").str())
            ? Root.size()
            : 0;
    for (StringRef Above = Path; Above.size() > Root.size() + 1;
         Above = sys::path::parent_path(Above))
      if (matchesTail(Pattern, Above.drop_front(Hidden)))
        return true;
  }
  return false;
}

} // namespace cudalint::project
