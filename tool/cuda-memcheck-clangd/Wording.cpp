#include "Wording.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint::editor {

static SmallVector<json::Object *> objectsIn(json::Object *Parent,
                                             StringRef Key) {
  SmallVector<json::Object *> Objects;
  if (json::Array *List = Parent ? Parent->getArray(Key) : nullptr)
    for (json::Value &Each : *List)
      if (json::Object *Object = Each.getAsObject())
        Objects.push_back(Object);
  return Objects;
}

static SmallVector<json::Object *> ourFindingsIn(json::Object *Parent) {
  SmallVector<json::Object *> Findings = objectsIn(Parent, "diagnostics");
  erase_if(Findings, [](const json::Object *Each) {
    return Each->getString("source") != "clang-tidy" ||
           !Each->getString("code").value_or("").starts_with("cuda-");
  });
  return Findings;
}

static void changeInitial(json::Object &Diagnostic, char (*Change)(char)) {
  std::string Message = Diagnostic.getString("message").value_or("").str();
  // A name like MPI_Send was never in lower case.
  if (Message.size() < 2 || isUpper(Message[1]))
    return;
  Message.front() = Change(Message.front());
  Diagnostic["message"] = std::move(Message);
}

void restoreWording(json::Value &Published,
                    const project::Resources &Installed) {
  for (json::Object *Finding : ourFindingsIn(Published.getAsObject())) {
    changeInitial(*Finding, toLower);
    for (json::Object *Note : objectsIn(Finding, "relatedInformation"))
      changeInitial(*Note, toLower);

    const std::string Page =
        resolvePath(Installed.InjectedHeaders,
                    ("../../doc/cuda-memcheck-lint/docs/checks/" +
                     *Finding->getString("code") + ".md")
                        .str());
    if (sys::fs::exists(Page))
      (*Finding)["codeDescription"] =
          json::Object{{"href", "file://" + percentEncode(Page)}};
    else
      Finding->erase("codeDescription");
  }
}

void undoWording(json::Value &Request) {
  if (json::Object *Fields = Request.getAsObject())
    for (json::Object *Finding : ourFindingsIn(Fields->getObject("context")))
      changeInitial(*Finding, toUpper);
}

} // namespace cudalint::editor
