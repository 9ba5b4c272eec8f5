#include "tidy/Configuration.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;
using clang::tidy::GlobList;

namespace cudalint::tidy {

static bool isOurs(StringRef Glob) { return Glob.starts_with("cuda"); }

bool mentionsOurChecks(StringRef Globs) {
  return any_of(GlobList(Globs).getItems(),
                [](const auto &Glob) { return isOurs(Glob.Text); });
}

std::string withOurChecks(StringRef Globs) {
  std::string Extended = Globs.str() + ",cuda-*";
  GlobList Parsed(Globs);
  for (const auto &Glob : Parsed.getItems()) {
    if (!isOurs(Glob.Text))
      continue;
    if (Glob.IsPositive)
      return Globs.str();
    Extended += ",-" + Glob.Text.str();
  }
  return Extended;
}

Expected<checks::Options>
engineOptions(const ClangTidyOptions::OptionMap &CheckOptions) {
  checks::Options Result;
  for (const auto &[Key, Setting] : CheckOptions) {
    StringRef Name = Key;
    if (!Name.consume_front(OptionPrefix))
      continue;
    if (none_of(checks::allOptions(),
                [&](const checks::OptionInfo &O) { return O.Name == Name; }))
      return createStringError("there is no option '" + Key +
                               "'; 'cuda-memcheck-lint --list-options' shows "
                               "those that exist");
    Result[Name] = Setting.Value;
  }
  return Result;
}

// An empty pattern is invalid and so matches nothing, as in clang-tidy.
HeaderFilter::HeaderFilter(const ClangTidyOptions &Options)
    : Include(Options.HeaderFilterRegex.value_or(".*")),
      Exclude(Options.ExcludeHeaderFilterRegex.value_or("")) {}

bool HeaderFilter::shows(const Finding &F, StringRef MainFile) const {
  auto IsWanted = [&](StringRef File) {
    return File == MainFile || (Include.match(File) && !Exclude.match(File));
  };
  return IsWanted(F.Where.File) ||
         any_of(F.Notes, [&](const Note &N) { return IsWanted(N.Where.File); });
}

} // namespace cudalint::tidy
