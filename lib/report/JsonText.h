//===- JsonText.h - Source text in JSON -------------------------*- C++ -*-===//
//
// JSON must be UTF-8, which paths and quoted source need not be.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_JSONTEXT_H
#define CUDALINT_REPORT_JSONTEXT_H

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace cudalint::report {

inline std::string validUtf8(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

/// Indented, with sorted keys and a final line break.
inline std::string jsonDocument(const llvm::json::Value &Document) {
  return llvm::formatv("{0:2}\n", Document);
}

} // namespace cudalint::report

#endif // CUDALINT_REPORT_JSONTEXT_H
