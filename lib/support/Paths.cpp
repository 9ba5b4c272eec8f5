#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

using namespace llvm;

namespace cudalint {

std::string resolvePath(StringRef Base, StringRef Path) {
  SmallString<256> Written(sys::path::is_absolute(Path) ? "" : Base);
  sys::path::append(Written, Path);
  SmallString<256> Plain = Written;
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);

  // After a link, ".." does not lead back to where the path came from.
  SmallString<256> Real;
  if (Written.str().contains("..") && !sys::fs::equivalent(Written, Plain) &&
      !sys::fs::real_path(Written, Real))
    return std::string(Real);
  return std::string(Plain);
}

std::string absolutePath(StringRef Path) {
  SmallString<256> Current;
  if (sys::fs::current_path(Current))
    Current = "/";
  return resolvePath(Current, Path);
}

std::string realPath(StringRef Path) {
  if (Path.empty())
    return {};
  std::error_code Failure;
  std::filesystem::path Real = std::filesystem::weakly_canonical(
      std::filesystem::absolute(Path.str(), Failure), Failure);
  return Failure ? absolutePath(Path) : Real.string();
}

std::string relativePath(StringRef Path, StringRef Root) {
  return std::filesystem::path(Path.str()).lexically_relative(Root.str());
}

std::string percentEncode(StringRef Path) {
  std::string Result;
  for (char C : Path) {
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Result += C;
    else
      Result += "%" + toHex(StringRef(&C, 1));
  }
  return Result;
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef commonAncestor(StringRef A, StringRef B) {
  while (!A.empty() && !isWithin(B, A))
    A = sys::path::parent_path(A);
  return A;
}

std::vector<std::string> subfolders(StringRef Folder) {
  std::vector<std::string> Found;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure), End;
       !Failure && It != End; It.increment(Failure))
    if (It->type() != sys::fs::file_type::regular_file &&
        sys::fs::is_directory(It->path()))
      Found.push_back(It->path());
  sort(Found);
  return Found;
}

} // namespace cudalint
