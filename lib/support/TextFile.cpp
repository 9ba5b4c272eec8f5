#include "support/TextFile.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

Error checkIsText(StringRef Bytes) {
  if (const char *Encoding = clang::SrcMgr::ContentCache::getInvalidBOM(Bytes))
    return createStringError("it is encoded in " + Twine(Encoding) +
                             "; save it as UTF-8");
  // Compilers put up with a stray zero byte, but text has few control bytes.
  StringRef Start = Bytes.take_front(4096);
  size_t Controls = count_if(Start, [](unsigned char Byte) {
    return Byte < '\t' || (Byte > '\r' && Byte < ' ');
  });
  if (Controls > 1 && Controls > Start.size() / 32)
    return createStringError("it is a binary file, or UTF-16 without a "
                             "byte-order mark; save it as UTF-8");
  return Error::success();
}

Error checkIsUtf8(StringRef Bytes) {
  if (Error NotText = checkIsText(Bytes))
    return NotText;
  if (size_t Offset = 0; !json::isUTF8(Bytes, &Offset))
    return createStringError("line " +
                             Twine(Bytes.take_front(Offset).count('\n') + 1) +
                             " is not UTF-8; save it as UTF-8");
  return Error::success();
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
  if (Error NotText = checkIsText((*Buffer)->getBuffer()))
    return Refuse(toString(std::move(NotText)));
  return std::move(*Buffer);
}

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

constexpr int MaxNesting = 64;

/// The JSON parser recurses, and would overflow the stack on such text.
static bool isNestedTooDeeply(StringRef Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxNesting; ++I) {
    if (Text[I] == '\\')
      ++I;
    else if (Text[I] == '"')
      InString = !InString;
    else if (!InString)
      Depth += (Text[I] == '[' || Text[I] == '{') -
               (Text[I] == ']' || Text[I] == '}');
  }
  return Depth > MaxNesting;
}

Expected<json::Value> parseJson(StringRef Text) {
  if (isNestedTooDeeply(Text))
    return createStringError("it is nested more than " + Twine(MaxNesting) +
                             " deep");
  return json::parse(withoutByteOrderMark(Text));
}

std::string printable(StringRef Text) {
  std::string Result;
  for (size_t I = 0; I < Text.size(); ++I) {
    // UTF-8 spells the controls from U+0080 to U+009F with this first byte.
    const bool IsWide = Text[I] == '\xC2' && I + 1 < Text.size() &&
                        (uint8_t(Text[I + 1]) & 0xE0) == 0x80;
    const uint8_t Byte = Text[I += IsWide];
    if (isSpace(Byte))
      Result += ' ';
    else if (IsWide || Byte < ' ' || Byte == 0x7F)
      Result += formatv("<U+{0:X-4}>", unsigned(Byte));
    else
      Result += char(Byte);
  }
  return Result;
}

} // namespace cudalint
