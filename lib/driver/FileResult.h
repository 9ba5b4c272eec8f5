//===- FileResult.h - What the analysis of one file yields ------*- C++ -*-===//
//
// It is plain data, which a worker sends to its parent as bytes.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_FILERESULT_H
#define CUDALINT_DRIVER_FILERESULT_H

#include "checks/Checks.h"
#include "frontend/Parse.h"
#include <optional>

namespace cudalint::driver {

/// Every path is a real path, so that a file has one name in all results.
struct FileResult {
  /// Why the file was not analysed at all, or empty.
  std::string Failure;
  frontend::ParseResult Parse;
  checks::Results Checks;
  /// The files that were read, and the IR as text, if they were asked for.
  std::vector<std::string> Dependencies;
  std::string IR;
};

/// The encoding is private to one run and is never stored.
std::string encode(FileResult Result);
std::optional<FileResult> decode(llvm::StringRef Bytes);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_FILERESULT_H
