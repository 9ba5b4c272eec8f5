#include "frontend/SourceFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::frontend {

std::optional<Language> languageOfSource(StringRef Path) {
  return StringSwitch<std::optional<Language>>(sys::path::extension(Path))
      .Case(".c", Language::C)
      .CasesLower({".c", ".cc", ".cpp", ".cxx", ".c++"}, Language::Cxx)
      .CaseLower(".cu", Language::Cuda)
      .Default(std::nullopt);
}

bool isHeader(StringRef Path) {
  return StringSwitch<bool>(sys::path::extension(Path))
      .CasesLower({".cuh", ".h", ".hh", ".hpp", ".hxx"}, true)
      .Default(false);
}

/// Names the encoding of text whose characters are wider than a byte.
static std::optional<StringRef> wideEncoding(StringRef Start) {
  if (Start.starts_with(StringRef("\xFF\xFE\0\0", 4)) ||
      Start.starts_with(StringRef("\0\0\xFE\xFF", 4)))
    return "UTF-32";
  if (Start.starts_with("\xFF\xFE") || Start.starts_with("\xFE\xFF"))
    return "UTF-16";

  // Without a mark, ASCII in UTF-16 has a zero in the same half of each pair.
  size_t Halves[2] = {0, 0};
  for (size_t I = 0; I + 1 < Start.size(); I += 2)
    if ((Start[I] == 0) != (Start[I + 1] == 0))
      ++Halves[Start[I] == 0];
  if (Start.size() >= 8 && std::max(Halves[0], Halves[1]) > Start.size() / 3)
    return "UTF-16";
  return std::nullopt;
}

Expected<std::unique_ptr<MemoryBuffer>> readTextFile(StringRef Path,
                                                     unsigned MaxMebibytes) {
  auto Refuse = [&](const Twine &Reason) {
    return createStringError("cannot read '" + Path + "': " + Reason);
  };

  // Opening a pipe could block for ever, so look before reading.
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status))
    return Refuse(Failure.message());
  if (!sys::fs::is_regular_file(Status))
    return Refuse("it is not a regular file");
  if (Status.getSize() > uint64_t(MaxMebibytes) << 20)
    return Refuse("it is larger than the limit of " + Twine(MaxMebibytes) +
                  " MiB");

  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return Refuse(Buffer.getError().message());
  StringRef Start = (*Buffer)->getBuffer().take_front(4096);
  if (std::optional<StringRef> Encoding = wideEncoding(Start))
    return Refuse("it is encoded in " + *Encoding + "; save it as UTF-8");
  // Compilers put up with a stray zero byte, but text has few control bytes.
  size_t Controls = count_if(Start, [](unsigned char Byte) {
    return Byte < '\t' || (Byte > '\r' && Byte < ' ');
  });
  if (Controls > 1 && Controls > Start.size() / 32)
    return Refuse("it is a binary file, not text");
  return std::move(*Buffer);
}

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

} // namespace cudalint::frontend
