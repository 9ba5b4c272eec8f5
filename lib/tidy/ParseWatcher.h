//===- ParseWatcher.h - Watches a parse that is not ours --------*- C++ -*-===//
//
// Inside clang-tidy and clangd we choose neither the flags nor the diagnostic
// consumer, yet must know where code was dropped or misread.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_TIDY_PARSEWATCHER_H
#define CUDALINT_TIDY_PARSEWATCHER_H

#include "clang/Basic/SourceLocation.h"
#include <memory>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint::tidy {

struct ParseRecord {
  std::vector<clang::SourceLocation> Errors;
  /// A use of __managed__ that Clang dropped, if there was one.
  clang::SourceLocation DroppedManaged;
};

/// Returns a record that fills as the parse goes on. Diagnostics still reach
/// the consumer that was installed.
std::shared_ptr<const ParseRecord> watchParse(clang::Preprocessor &PP);

} // namespace cudalint::tidy

#endif // CUDALINT_TIDY_PARSEWATCHER_H
