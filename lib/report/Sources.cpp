#include "report/Sources.h"
#include "report/JsonText.h"
#include "support/Paths.h"
#include "support/TextFile.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace llvm;

namespace cudalint::report {

struct Sources::ClangState {
  DiagnosticOptions Options;
  DiagnosticsEngine Diagnostics{DiagnosticIDs::create(), Options,
                                new IgnoringDiagConsumer};
  // Files are entered under their display names, which Clang must not open.
  FileManager Files{FileSystemOptions(),
                    makeIntrusiveRefCnt<vfs::InMemoryFileSystem>()};
  SourceManager Manager{Diagnostics, Files};
};

Sources::Sources()
    : Clang(std::make_unique<ClangState>()), CurrentFolder(realPath(".")) {}

Sources::~Sources() = default;

SourceManager &Sources::manager() { return Clang->Manager; }

DiagnosticsEngine &Sources::diagnostics() { return Clang->Diagnostics; }

void Sources::showAs(StringRef Spelling) {
  Spellings.try_emplace(realPath(Spelling), Spelling.str());
}

void Sources::provide(StringRef File, StringRef Text, StringRef Spelling) {
  Provided[File] = Text;
  Spellings[File] = Spelling;
}

void Sources::provide(StringRef File, const NotebookCell &Cell) {
  provide(File, Cell.Text,
          displayName(Cell.Notebook) + ":cell " + std::to_string(Cell.Number));
  Cells[File] = Cell;
}

std::string Sources::displayName(StringRef File) const {
  if (auto Known = Spellings.find(File); Known != Spellings.end())
    return printable(Known->second);
  return printable(isWithin(File, CurrentFolder)
                       ? relativePath(File, CurrentFolder)
                       : File.str());
}

StringRef Sources::fileShownAs(StringRef Name) const {
  for (StringRef File : Loaded.keys())
    if (displayName(File) == Name)
      return File;
  return {};
}

const NotebookCell *Sources::cellAt(StringRef File) const {
  const auto Found = Cells.find(File);
  return Found == Cells.end() ? nullptr : &Found->second;
}

StringRef Sources::storedFile(StringRef File) const {
  const NotebookCell *Cell = cellAt(File);
  return Cell ? StringRef(Cell->Notebook) : File;
}

StoredRange Sources::stored(const FileRange &Range) {
  const Position Begin = position(Range.File, Range.Begin),
                 End = position(Range.File, Range.End);
  const NotebookCell *Cell = cellAt(Range.File);
  if (!Cell)
    return {Range.File, Begin, End, ""};
  return {Cell->Notebook,
          {Cell->storedLine(Begin.Line)},
          {Cell->storedLine(End.Line)},
          formatv("cell {0}, line {1}: ", Cell->Number, Begin.Line)};
}

FileID Sources::load(StringRef File) {
  auto [Slot, IsNew] = Loaded.try_emplace(File);
  if (!IsNew)
    return Slot->second;

  // A mapped file would change under us when a fix is written in place.
  const auto Given = Provided.find(File);
  auto Read = Given != Provided.end()
                  ? MemoryBuffer::getMemBuffer(Given->second)
                  : MemoryBuffer::getFile(File, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/true,
                                          /*IsVolatile=*/true);
  auto Buffer = Read ? std::move(*Read) : MemoryBuffer::getMemBuffer("");
  FileEntryRef Entry = Clang->Files.getVirtualFileRef(
      displayName(File), Buffer->getBufferSize(), /*ModificationTime=*/0);
  manager().overrideFileContents(Entry, std::move(Buffer));
  Slot->second = manager().createFileID(Entry, {}, SrcMgr::C_User);
  return Slot->second;
}

StringRef Sources::text(StringRef File) {
  return manager().getBufferData(load(File));
}

SourceLocation Sources::location(StringRef File, unsigned Offset) {
  // The file may have shrunk since it was analysed.
  return manager().getComposedLoc(load(File),
                                  std::min<size_t>(Offset, text(File).size()));
}

CharSourceRange Sources::range(const FileRange &Range) {
  return CharSourceRange::getCharRange(location(Range.File, Range.Begin),
                                       location(Range.File, Range.End));
}

static unsigned utf16Length(StringRef Text) {
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(validUtf8(Text), Units);
  return Units.size();
}

Position Sources::position(StringRef File, unsigned Offset) {
  auto [ID, Clamped] = manager().getDecomposedLoc(location(File, Offset));
  Position Result;
  Result.Line = manager().getLineNumber(ID, Clamped);
  Result.Column = manager().getColumnNumber(ID, Clamped);
  StringRef Before =
      text(File).take_front(Clamped).take_back(Result.Column - 1);
  if (Result.Line == 1)
    Before = withoutByteOrderMark(Before);
  Result.Utf16Column = utf16Length(Before) + 1;
  return Result;
}

StringRef Sources::line(StringRef File, unsigned Offset) {
  StringRef Text = text(File);
  size_t BreakBefore = Text.take_front(Offset).find_last_of("\r\n");
  return Text.slice(BreakBefore == StringRef::npos ? 0 : BreakBefore + 1,
                    Text.find_first_of("\r\n", Offset));
}

} // namespace cudalint::report
