//===- Serialize.h - The IR as bytes ----------------------------*- C++ -*-===//
//
// The format is private to one build of the tool: it has no promise of
// compatibility, so whoever stores it must also store what wrote it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_IR_SERIALIZE_H
#define CUDALINT_IR_SERIALIZE_H

#include "ir/Module.h"
#include "llvm/Support/Error.h"

namespace cudalint::ir {

std::string serialize(const Module &M);

/// Fails on bytes that were truncated or changed, which a checksum detects.
llvm::Expected<Module> deserialize(llvm::StringRef Bytes);

} // namespace cudalint::ir

#endif // CUDALINT_IR_SERIALIZE_H
