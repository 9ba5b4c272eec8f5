// The commands that tell about the tool itself.

#include "Commands.h"
#include "report/CheckDocs.h"
#include "support/Paths.h"
#include "tidy/Configuration.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::tool {

Error listChecks(const CommandLine &Options) {
  auto Reader = driver::SettingsReader::create(Options.Configuration);
  if (!Reader)
    return Reader.takeError();
  const std::vector<std::string> &Inputs = Options.Project.Inputs;
  std::string Place = realPath(Inputs.empty() ? "." : Inputs.front());
  // Settings are looked up for a file, from its folder upwards.
  Expected<driver::FileSettings> Settings =
      Reader->read(sys::fs::is_directory(Place) ? Place + "/file" : Place);
  if (!Settings)
    return Settings.takeError();

  size_t Width = 0;
  for (const checks::CheckInfo &Check : checks::allChecks())
    Width = std::max(Width, Check.Name.size());
  for (const checks::CheckInfo &Check : checks::allChecks())
    if (Settings->Enabled.contains(Check.Name))
      outs() << left_justify(Check.Name, Width + 2) << Check.Summary << '\n';
  return Error::success();
}

void listOptions() {
  for (const checks::OptionInfo &Option : checks::allOptions())
    outs() << tidy::OptionPrefix << Option.Name << " (default: '"
           << Option.Default << "')\n  " << Option.Help << '\n';
}

Error explain(StringRef Check) {
  StringRef Page = report::checkDocumentation(Check);
  if (Page.empty())
    Page = report::checkDocumentation("cuda-" + Check.str());
  if (Page.empty())
    return createStringError("there is no check '" + Check +
                             "'; --list-checks shows their names");
  outs() << Page;
  return Error::success();
}

Error printTidyModule(StringRef Executable) {
  SmallString<256> Module(
      sys::path::parent_path(sys::path::parent_path(Executable)));
  sys::path::append(Module, "lib", "cuda-memcheck-tidy.so");
  if (!sys::fs::exists(Module))
    return createStringError("the clang-tidy module is not at '" + Module +
                             "'; build or install it");
  outs() << Module << '\n';
  return Error::success();
}

} // namespace cudalint::tool
