#include "project/Cells.h"
#include "flags/Flags.h"
#include "support/Paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::project {

/// The name of the file that the first line of a cell saves it in. It is just
/// an ending for a cell that is compiled in place, and empty for any other.
static std::string savedName(StringRef Text) {
  const std::vector<std::string> Words =
      flags::splitWords(Text.ltrim().split('\n').first);
  if (Words.empty())
    return "";
  if (is_contained({"%%writefile", "%%file"}, Words.front()))
    for (const std::string &Word : drop_begin(Words))
      if (!StringRef(Word).starts_with("-"))
        return Word;
  if (!is_contained({"%%cuda", "%%cu", "%%cuda_group_save"}, Words.front()))
    return "";
  for (const auto &[Option, Value] : zip(Words, drop_begin(Words)))
    if (Option == "-n" || Option == "--name")
      return Value;
  return ".cu";
}

Expected<SourceCells> findSourceCells(StringRef Notebook, StringRef Json) {
  Expected<std::vector<NotebookCell>> Cells = readCodeCells(Notebook, Json);
  if (!Cells)
    return Cells.takeError();
  SourceCells Found;
  // Of two cells that write one file, the later one stands.
  std::map<std::string, std::string> Written;
  for (NotebookCell &Cell : *Cells) {
    const std::string Name = savedName(Cell.Text);
    if (!flags::languageOfSource(Name) && !flags::isHeader(Name))
      continue;
    const std::string Path = formatv("{0}:cell {1}{2}", Notebook, Cell.Number,
                                     sys::path::extension(Name));
    Written[resolvePath(sys::path::parent_path(Notebook), Name)] = Path;
    Found.Files.push_back({Path, Cell.Text});
    Found.ByPath[Path] = std::move(Cell);
  }
  for (const auto &[File, Cell] : Written)
    Found.Files.push_back({File, "#include \"" + Cell + "\"\n"});
  return Found;
}

} // namespace cudalint::project
