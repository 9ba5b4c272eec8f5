//===- Compression.h - Makes bytes smaller, quickly -------------*- C++ -*-===//

#ifndef CUDALINT_SUPPORT_COMPRESSION_H
#define CUDALINT_SUPPORT_COMPRESSION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cudalint {

/// The result is never empty, and is private to one build of the tool.
std::string compress(llvm::StringRef Bytes);

llvm::Expected<std::string> decompress(llvm::StringRef Compressed);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_COMPRESSION_H
