//===- Intercept.h - Listens in on diagnostics ------------------*- C++ -*-===//
//
// For a compiler whose diagnostic consumer belongs to clang-tidy or clangd.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_TIDY_INTERCEPT_H
#define CUDALINT_TIDY_INTERCEPT_H

#include "clang/Basic/Diagnostic.h"
#include <functional>

namespace cudalint::tidy {

/// Sees a diagnostic first, and returns the level to pass it on with.
using Interceptor = std::function<clang::DiagnosticsEngine::Level(
    clang::DiagnosticsEngine::Level, const clang::Diagnostic &)>;

/// Puts \p See before the consumer of \p Engine, for the engine's lifetime.
void interceptDiagnostics(clang::DiagnosticsEngine &Engine, Interceptor See);

} // namespace cudalint::tidy

#endif // CUDALINT_TIDY_INTERCEPT_H
