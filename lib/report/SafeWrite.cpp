#include "report/SafeWrite.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cudalint::report {

Error checkWritable(StringRef File) {
  ErrorOr<fs::perms> Mode = fs::getPermissions(File);
  if (!Mode)
    return errorCodeToError(Mode.getError());
  if (!(*Mode & fs::all_write))
    return createStringError("the file is read-only");
  return errorCodeToError(fs::access(File, fs::AccessMode::Write));
}

static std::error_code writeAll(int Descriptor, StringRef Contents) {
  raw_fd_ostream Stream(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  Stream << Contents;
  std::error_code Failure = Stream.error();
  Stream.clear_error();
  return Failure;
}

/// Writes over the start of a file or to a device, and then cuts a file short.
static std::error_code overwrite(StringRef File, StringRef Contents,
                                 bool IsRegular) {
  int Descriptor = -1;
  if (std::error_code Failure =
          fs::openFileForWrite(File, Descriptor, fs::CD_OpenExisting))
    return Failure;
  std::error_code Failure = writeAll(Descriptor, Contents);
  if (!Failure && IsRegular)
    Failure = fs::resize_file(Descriptor, Contents.size());
  ::close(Descriptor);
  return Failure;
}

/// For a file that a rename would cut off from its hard links or its owner.
/// Signals wait, and after a failure the old text, which still has its disk
/// space, is put back.
static Error writeInPlace(StringRef File, StringRef Contents) {
  auto Old = MemoryBuffer::getFileAsStream(File);
  if (!Old)
    return errorCodeToError(Old.getError());

  sigset_t All, Previous;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Previous);
  std::error_code Failure = overwrite(File, Contents, /*IsRegular=*/true);
  if (Failure)
    overwrite(File, (*Old)->getBuffer(), /*IsRegular=*/true);
  sigprocmask(SIG_SETMASK, &Previous, nullptr);
  return errorCodeToError(Failure);
}

static bool copyOwnerAndMode(const fs::file_status &From, int Descriptor) {
  return !fs::changeFileOwnership(Descriptor, From.getUser(),
                                  From.getGroup()) &&
         !fs::setPermissions(Descriptor, From.permissions());
}

Error writeFile(StringRef File, StringRef Contents) {
  fs::file_status Old;
  bool Exists = !fs::status(File, Old);
  if (Exists && !fs::is_regular_file(Old))
    return errorCodeToError(overwrite(File, Contents, /*IsRegular=*/false));
  if (Exists) {
    if (Error Refusal = checkWritable(File))
      return Refusal;
    if (Old.getLinkCount() > 1)
      return writeInPlace(File, Contents);
  }

  std::string Target = realPath(File);
  Expected<fs::TempFile> Temporary = fs::TempFile::create(Target + ".%%%%%%");
  if (!Temporary) {
    std::error_code Failure = errorToErrorCode(Temporary.takeError());
    if (Exists && Failure == std::errc::permission_denied)
      return writeInPlace(File, Contents);
    return errorCodeToError(Failure);
  }
  if (Exists && !copyOwnerAndMode(Old, Temporary->FD)) {
    consumeError(Temporary->discard());
    return writeInPlace(File, Contents);
  }

  std::error_code Failure = writeAll(Temporary->FD, Contents);
  if (!Failure && ::fsync(Temporary->FD) != 0)
    Failure = errnoAsErrorCode();
  if (!Failure)
    return Temporary->keep(Target);
  consumeError(Temporary->discard());
  return errorCodeToError(Failure);
}

} // namespace cudalint::report
