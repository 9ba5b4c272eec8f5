//===- PyTorch.cpp - Finds PyTorch's and Python's headers -----------------===//

#include "project/PyTorch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudalint::project {

// Importing torch would take seconds. Nothing is imported from the current
// folder, which holds the code being linted.
static constexpr StringLiteral Query = R"(
import sys
sys.path = [folder for folder in sys.path if folder]
import importlib.util, sysconfig
print(sysconfig.get_path("include"))
torch = importlib.util.find_spec("torch")
for root in torch.submodule_search_locations if torch else []:
    print(root + "/include", root + "/include/torch/csrc/api/include", sep="\n")
)";

std::vector<std::string> findPythonFolders() {
  constexpr unsigned SecondsToWait = 20;
  const ErrorOr<std::string> Python = sys::findProgramByName("python3");
  SmallString<128> Answer;
  if (!Python || sys::fs::createTemporaryFile("python-folders", "txt", Answer))
    return {};
  const FileRemover Remover(Answer);
  sys::ExecuteAndWait(*Python, {*Python, "-c", Query}, std::nullopt,
                      {StringRef(), Answer.str(), StringRef()}, SecondsToWait);
  std::vector<std::string> Folders;
  if (const auto Text = MemoryBuffer::getFile(Answer))
    for (const StringRef Line : split((*Text)->getBuffer(), '\n'))
      if (sys::fs::is_directory(Line))
        Folders.emplace_back(Line);
  return Folders;
}

} // namespace cudalint::project
