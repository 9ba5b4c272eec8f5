//===- Digest.h - Names and seals stored data -------------------*- C++ -*-===//
//
// Nothing that is stored is ever read by another build of the tool, so its
// format needs no version of its own.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_DIGEST_H
#define CUDALINT_DRIVER_DIGEST_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudalint::driver {

inline constexpr size_t DigestLength = 32;

/// A hash of 128 bits, in hexadecimal.
std::string digest(llvm::StringRef Bytes);

/// A digest that differs for each build of this program and of the Clang and
/// LLVM libraries that it has loaded, and is the same on every machine.
const std::string &buildIdentity();

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_DIGEST_H
