#include "Commands.h"
#include "project/Project.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace cudalint::editor {

static bool hasCudaExtension(StringRef File) {
  return File.ends_with_insensitive(".cu") ||
         File.ends_with_insensitive(".cuh");
}

static bool isForCuda(const CompileCommand &Command, StringRef File) {
  // A guessed command's Heuristic ends in the file that it was taken from.
  if (hasCudaExtension(File) || hasCudaExtension(Command.Heuristic))
    return true;
  // The compiler may come after a launcher.
  return any_of(ArrayRef(Command.CommandLine).take_front(2),
                [](StringRef Word) { return sys::path::stem(Word) == "nvcc"; });
}

static bool includesCudaHeader(StringRef File) {
  auto Text = MemoryBuffer::getFile(File);
  return Text && ((*Text)->getBuffer().contains("<cuda") ||
                  (*Text)->getBuffer().contains("\"cuda_runtime"));
}

/// The database that holds commands which run in \p Directory, if it is there
/// or above. It is empty otherwise, which has planJob() search.
static std::string databaseAbove(StringRef Directory) {
  for (; !Directory.empty(); Directory = sys::path::parent_path(Directory))
    if (sys::fs::exists(Directory + "/compile_commands.json"))
      return Directory.str();
  return "";
}

static Expected<project::Job> jobFor(const CompileCommand &Command,
                                     StringRef File,
                                     const project::Resources &Installed) {
  project::ProjectOptions Options;
  if (Command.Heuristic.empty())
    return project::translateCommand(
        {File.str(), Command.Directory, Command.CommandLine}, Options,
        Installed);

  // When clangd borrows a neighbour's command, it reads nvcc's flags as Clang's
  // and loses some, so planJob() borrows anew.
  if (StringRef(Command.Heuristic).starts_with("inferred")) {
    Options.Database = databaseAbove(Command.Directory);
  } else {
    // The editor's fallbackFlags follow the file.
    auto Name = find(Command.CommandLine, File);
    if (Name != Command.CommandLine.end())
      Options.ExtraFlags.assign(Name + 1, Command.CommandLine.end());
  }
  return project::planJob(File, Options, Installed);
}

Error adaptCommand(CompileCommand &Command, StringRef File,
                   const project::Resources &Installed) {
  bool IsGuess = !Command.Heuristic.empty();
  if (!isForCuda(Command, File) && !(IsGuess && includesCudaHeader(File)))
    return Error::success();

  Expected<project::Job> Work = jobFor(Command, File, Installed);
  if (!Work)
    return Work.takeError();
  Command.Filename = std::move(Work->File);
  Command.Directory = std::move(Work->Directory);
  Command.CommandLine = std::move(Work->CommandLine);
  return Error::success();
}

} // namespace cudalint::editor
