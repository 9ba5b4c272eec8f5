//===- TextFile.h - Reads text files, or says why not -----------*- C++ -*-===//
//
// The user's files come through here, so that binary, UTF-16 and oversized
// ones are refused in the same words.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SUPPORT_TEXTFILE_H
#define CUDALINT_SUPPORT_TEXTFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>

namespace cudalint {

inline constexpr unsigned MaxSourceMebibytes = 64;

/// Fails, with the reason, unless \p Bytes are text in an encoding that extends
/// ASCII.
llvm::Error checkIsText(llvm::StringRef Bytes);

/// Fails, with the reason, unless \p Bytes are text in UTF-8.
llvm::Error checkIsUtf8(llvm::StringRef Bytes);

/// Reads a regular file that passes checkIsText().
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readTextFile(llvm::StringRef Path, unsigned MaxMebibytes = MaxSourceMebibytes);

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

/// Parses a file of JSON, which may be hostile or have a byte-order mark.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

/// Spells out the control characters of \p Text, as in "<U+001B>", and makes
/// blanks of white space, so that they can neither break a line nor steer a
/// terminal.
std::string printable(llvm::StringRef Text);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_TEXTFILE_H
