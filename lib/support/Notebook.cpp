#include "support/Notebook.h"
#include "support/TextFile.h"

using namespace llvm;

namespace cudalint {

/// Moves \p Rest past the next key "source", and places \p Cell at its value.
/// The JSON parser keeps no positions, and a quote within a string is escaped.
static void placeCell(StringRef &Rest, unsigned &Line, NotebookCell &Cell) {
  const StringRef Before = Rest;
  do
    Rest = Rest.split("\"source\"").second.ltrim();
  while (!Rest.empty() && !Rest.consume_front(":"));
  Line += Before.drop_back(Rest.size()).count('\n');
  StringRef Value = Rest.ltrim(" ");
  Cell.IsStoredByLine =
      Value.consume_front("[") && Value.ltrim(" \r").starts_with("\n");
  Cell.FirstStoredLine = Line + Cell.IsStoredByLine;
}

Expected<std::vector<NotebookCell>> readCodeCells(StringRef Path,
                                                  StringRef Json) {
  if (Error NotUtf8 = checkIsUtf8(Json))
    return NotUtf8;
  Expected<json::Value> Root = parseJson(Json);
  if (!Root)
    return createStringError("it is not JSON: " + toString(Root.takeError()));
  const json::Array *Listed =
      Root->getAsObject() ? Root->getAsObject()->getArray("cells") : nullptr;
  if (!Listed)
    return createStringError(
        "it has no \"cells\", as a notebook in format 4 has");

  std::vector<NotebookCell> Cells;
  unsigned Line = 1;
  for (const auto &[Index, Value] : enumerate(*Listed)) {
    NotebookCell Cell;
    Cell.Notebook = Path;
    Cell.Number = Index + 1;
    const json::Object *Fields = Value.getAsObject();
    const json::Value *Source = Fields ? Fields->get("source") : nullptr;
    if (!Source)
      return createStringError("cell %u has no \"source\"", Cell.Number);
    placeCell(Json, Line, Cell);
    Cell.Text = Source->getAsString().value_or("");
    if (const json::Array *Lines = Source->getAsArray())
      for (const json::Value &Each : *Lines)
        Cell.Text += Each.getAsString().value_or("");
    if (Fields->getString("cell_type") == "code")
      Cells.push_back(std::move(Cell));
  }
  return Cells;
}

} // namespace cudalint
