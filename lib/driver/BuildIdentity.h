//===- BuildIdentity.h - Tells builds of the tool apart ---------*- C++ -*-===//
//
// Nothing that is stored is ever read by another build of the tool, so its
// format needs no version of its own.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_BUILDIDENTITY_H
#define CUDALINT_DRIVER_BUILDIDENTITY_H

#include <string>

namespace cudalint::driver {

/// A digest that differs for each build of this program and of the Clang and
/// LLVM libraries that it has loaded, and is the same on every machine.
const std::string &buildIdentity();

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_BUILDIDENTITY_H
