#include "frontend/Exclusions.h"
#include "frontend/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::frontend {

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

bool Exclusions::matches(StringRef Path, StringRef Root) const {
  for (; !Path.empty() && !isWithin(Root, Path);
       Path = sys::path::parent_path(Path))
    for (StringRef Tail = Path; !Tail.empty(); Tail = Tail.split('/').second)
      for (const GlobPattern &Pattern : Patterns)
        // A leading wildcard would reach the folders above the root.
        if (Pattern.match(Tail) &&
            (!Pattern.prefix().empty() ||
             Path.size() - Tail.size() >= commonAncestor(Path, Root).size()))
          return true;
  return false;
}

} // namespace cudalint::frontend
