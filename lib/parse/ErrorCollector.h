//===- ErrorCollector.h - Sorts out Clang's errors --------------*- C++ -*-===//
//
// Some errors mean that the file is broken. Others only mean that Clang is
// stricter than nvcc, and must not fail the run.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_ERRORCOLLECTOR_H
#define CUDALINT_PARSE_ERRORCOLLECTOR_H

#include "parse/Parse.h"
#include "clang/Basic/Diagnostic.h"
#include <optional>

namespace clang {
class CompilerInstance;
class Sema;
} // namespace clang

namespace cudalint::parse {

struct ParseError {
  ParseProblem Problem;
  clang::SourceLocation Location;
  /// Whether nvcc would reject the code too.
  bool IsReal = true;
  /// Whether Clang may have left code out of the AST.
  bool DropsCode = true;
  /// Whether it is in a function template, and is no mere syntax error.
  bool IsInTemplate = false;
  /// Whether a declaration is missing.
  bool IsAboutName = false;
  /// What would declare the name that the error is about.
  std::vector<std::string> Repairs;
};

ParseProblem makeProblem(ParseProblem::Kind What, std::string Message,
                         clang::SourceLocation Location,
                         const clang::SourceManager &Sources);

/// The error that Clang would have raised if \p Name had got no stand-in.
ParseError makeUnknownNameError(llvm::StringRef Name,
                                clang::SourceLocation Location,
                                const clang::Sema &Analysis);

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  /// Gives access to the compiler's state at the time of each error.
  void watch(const clang::CompilerInstance &Instance) { Compiler = &Instance; }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  std::vector<ParseError> Errors;
  /// After this one Clang reports nothing, so its AST cannot be trusted.
  std::optional<ParseProblem> Fatal;

private:
  void addError(const clang::Diagnostic &Info);
  void addNote(const clang::Diagnostic &Info);

  const clang::CompilerInstance *Compiler = nullptr;
  /// Whether the notes that now arrive belong to the last of the errors.
  bool NotesBelongToError = false;
  /// Whether nvcc would let the last error's code call across the sides.
  bool MayCallOtherSide = false;
  bool RedefinesDeviceFunction = false;
};

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_ERRORCOLLECTOR_H
