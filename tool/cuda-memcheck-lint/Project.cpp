// Plans the jobs, and writes them out as a compile database.

#include "Commands.h"
#include "report/JsonText.h"
#include "report/SafeWrite.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace cudalint::tool {

/// Marks a folder whose database is ours. The format allows no extra member.
constexpr StringLiteral MarkerName = ".cuda-memcheck-lint-export";

Expected<project::Plan> plan(project::ProjectOptions Project,
                             StringRef Executable) {
  const TimeTraceScope Phase("Plan");

  Expected<project::Resources> Installed = project::findResources(Executable);
  if (!Installed)
    return Installed.takeError();
  const auto Reader = cantFail(driver::SettingsReader::create({}));
  Project.RemovedFlags = [&](StringRef File) -> std::vector<std::string> {
    // The analysis says why a configuration cannot be read.
    const auto Settings = expectedToOptional(Reader.read(File));
    if (!Settings || !Settings->Tidy.RemovedArgs)
      return {};
    return *Settings->Tidy.RemovedArgs;
  };
  return project::planJobs(Project, *Installed);
}

static Expected<std::string> formatDatabase(ArrayRef<project::Job> Jobs) {
  json::Array Entries;
  for (const project::Job &Work : Jobs) {
    auto IsUtf8 = [](StringRef Text) { return json::isUTF8(Text); };
    if (!IsUtf8(Work.Directory) || !all_of(Work.CommandLine, IsUtf8))
      return createStringError("the command for '" + Work.File +
                               "' is not UTF-8, as a database must be");
    Entries.push_back(json::Object{{"directory", Work.Directory},
                                   {"file", Work.File},
                                   {"arguments", Work.CommandLine}});
  }
  return report::jsonDocument(std::move(Entries));
}

Error exportCommands(const CommandLine &Options, StringRef Executable) {
  const std::string &Folder = *Options.ExportCommands;
  SmallString<256> Database(Folder), Marker(Folder);
  sys::path::append(Database, "compile_commands.json");
  sys::path::append(Marker, MarkerName);
  if (sys::fs::exists(Database) && !sys::fs::exists(Marker))
    return createStringError("'" + Database +
                             "' was not written by this tool and is left "
                             "alone; export to another folder");

  project::ProjectOptions Project = Options.Project;
  Project.KeepFilesWithoutCuda = true;
  Expected<project::Plan> Plan = plan(Project, Executable);
  if (!Plan)
    return Plan.takeError();
  Expected<std::string> Text = formatDatabase(Plan->Jobs);
  if (!Text)
    return Text.takeError();

  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return createFileError(Folder, Failure);
  if (Error Failure = report::writeFile(Marker, ""))
    return createFileError(Marker, std::move(Failure));
  if (Error Failure = report::writeFile(Database, *Text))
    return createFileError(Database, std::move(Failure));

  Error Problems = Error::success();
  for (const std::string &Problem : Plan->Problems)
    Problems = joinErrors(std::move(Problems), createStringError(Problem));
  return Problems;
}

} // namespace cudalint::tool
