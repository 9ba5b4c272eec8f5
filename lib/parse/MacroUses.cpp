#include "parse/MacroUses.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint::parse {

static std::string pathOf(FileID File, const SourceManager &Sources) {
  SmallString<256> Path(Sources.getFileEntryRefForID(File)->getName());
  Sources.getFileManager().makeAbsolutePath(Path);
  llvm::sys::path::remove_dots(Path);
  return std::string(Path);
}

std::vector<MacroUse> findMacroUses(const SourceManager &Sources) {
  llvm::DenseMap<FileID, bool> Verdicts;
  auto MayHaveComment = [&](FileID File) {
    const auto [Known, IsNew] = Verdicts.try_emplace(File);
    if (IsNew)
      Known->second =
          Sources.getFileEntryRefForID(File) &&
          !Sources.isInSystemHeader(Sources.getLocForStartOfFile(File)) &&
          Sources.getBufferData(File).contains("NOLINT");
    return Known->second;
  };

  std::vector<MacroUse> Found;
  for (unsigned Index = 1; Index < Sources.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isExpansion() || !Entry.getExpansion().isMacroBodyExpansion())
      continue;
    const SrcMgr::ExpansionInfo &Expansion = Entry.getExpansion();
    const auto [Home, Body] =
        Sources.getDecomposedLoc(Expansion.getSpellingLoc());
    if (!MayHaveComment(Home))
      continue;
    const auto [File, Begin] = Sources.getDecomposedLoc(
        Sources.getFileLoc(Expansion.getExpansionLocStart()));
    if (!Sources.getFileEntryRefForID(File))
      continue;
    const unsigned Last = Sources.getFileOffset(
        Sources.getFileLoc(Expansion.getExpansionLocEnd()));
    const unsigned EndOffset =
        Index + 1 < Sources.local_sloc_entry_size()
            ? Sources.getLocalSLocEntry(Index + 1).getOffset()
            : Sources.getNextLocalOffset();
    Found.push_back({{pathOf(File, Sources), Begin, std::max(Begin, Last) + 1},
                     {pathOf(Home, Sources), Body,
                      Body + (EndOffset - Entry.getOffset() - 1)}});
  }
  return Found;
}

} // namespace cudalint::parse
