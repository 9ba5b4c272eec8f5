#include "support/TextFile.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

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

} // namespace cudalint
