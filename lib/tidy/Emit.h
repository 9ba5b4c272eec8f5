//===- Emit.h - Findings as clang-tidy diagnostics --------------*- C++ -*-===//
//
// clang-tidy and clangd do the printing, the suppressing and the fixing.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_TIDY_EMIT_H
#define CUDALINT_TIDY_EMIT_H

#include "checks/Checks.h"

namespace clang {
class SourceManager;
namespace tidy {
class ClangTidyContext;
} // namespace tidy
} // namespace clang

namespace cudalint::tidy {

/// Reports the findings of the enabled checks, and the gaps.
void emitResults(checks::Results Results, clang::SourceManager &Sources,
                 clang::tidy::ClangTidyContext &Context);

} // namespace cudalint::tidy

#endif // CUDALINT_TIDY_EMIT_H
