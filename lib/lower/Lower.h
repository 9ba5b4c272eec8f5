//===- Lower.h - From Clang's AST to the IR ---------------------*- C++ -*-===//
//
// The only header of this library that other libraries include.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_LOWER_LOWER_H
#define CUDALINT_LOWER_LOWER_H

#include "ir/Module.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace cudalint::lower {

/// The annotations that stand for keywords which Clang drops or is too strict
/// about. The header that the frontend injects defines the keywords as these.
inline constexpr llvm::StringLiteral ManagedAnnotation = "cudalint_managed";
inline constexpr llvm::StringLiteral SharedAnnotation = "cudalint_shared";

/// What marks the stand-ins for undeclared names: see cudalint/unknown.h.
inline constexpr llvm::StringLiteral StandInNamespace = "__cudalint";
inline constexpr llvm::StringLiteral StandInAnnotation = "cudalint_unknown";
inline constexpr llvm::StringLiteral OmissionAnnotation = "cudalint_omitted";
/// On a declaration that starts with an undefined macro, which may hide one of
/// CUDA's keywords.
inline constexpr llvm::StringLiteral SpecifierAnnotation = "cudalint_specifier";

/// On a function of an editor's preamble whose body had errors.
inline constexpr llvm::StringLiteral DamageAnnotation = "cudalint_damaged";

/// The rows that the host's pass over a file shares with the device's.
struct SharedRows {
  llvm::StringMap<Id<ir::Function>> Functions;
  llvm::StringMap<Id<ir::Variable>> Variables;

  /// Whether the device's pass would see the same kernels.
  bool empty() const { return Functions.empty(); }
};

/// Lowers every function and global that is defined outside system headers.
/// \p Errors are the places of the parse errors: Clang drops code that it
/// cannot parse, so whatever is mentioned near one is treated as unknown.
ir::Module lowerTranslationUnit(clang::ASTContext &Context,
                                llvm::ArrayRef<clang::SourceLocation> Errors,
                                SharedRows *ForDevice = nullptr);

/// Gives the device code of \p Host the bodies that it has in \p Context, which
/// is the device's pass over the same file.
ir::Module lowerDeviceSide(clang::ASTContext &Context,
                           llvm::ArrayRef<clang::SourceLocation> Errors,
                           ir::Module Host, const SharedRows &Shared);

} // namespace cudalint::lower

#endif // CUDALINT_LOWER_LOWER_H
