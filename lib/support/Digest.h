//===- Digest.h - Names and seals stored data -------------------*- C++ -*-===//

#ifndef CUDALINT_SUPPORT_DIGEST_H
#define CUDALINT_SUPPORT_DIGEST_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudalint {

inline constexpr size_t DigestLength = 32;

/// A hash of 128 bits, in hexadecimal.
std::string digest(llvm::StringRef Bytes);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_DIGEST_H
