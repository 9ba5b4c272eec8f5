//===- Parse.h - Parses one job ---------------------------------*- C++ -*-===//
//
// Builds the AST of a file, however imperfect, and says how much of the file
// that AST holds.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_PARSE_H
#define CUDALINT_PARSE_PARSE_H

#include "parse/Losses.h"
#include "parse/MacroUses.h"
#include "parse/Observations.h"
#include "parse/Preamble.h"
#include "parse/Snippets.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace cudalint::parse {

/// A reason why some of a file was not analysed as it was written.
struct ParseProblem {
  enum class Kind { MissingHeader, UnknownName, Fragment, Error };

  Kind What = Kind::Error;
  /// An absolute path, or empty for a problem with the command line.
  std::string File;
  /// The byte offset, and the line counted from 1.
  unsigned Offset = 0;
  unsigned Line = 0;

  /// Holds no location. A missing header has the same one in every file.
  std::string Message;
  /// The header that is missing, or the name that is unknown.
  std::string Name;

  friend auto membersOf(ParseProblem &X) {
    return std::tie(X.What, X.File, X.Offset, X.Line, X.Message, X.Name);
  }
};

struct ParseResult {
  /// Missing headers and unknown names, each once, and errors.
  std::vector<ParseProblem> Problems;
  /// Counted only if there are problems.
  Losses Lost;
  /// What made a program of the file. Offsets in the AST and in MacroUses are
  /// those of the spliced text.
  std::vector<Splice> Splices;
  std::vector<MacroUse> MacroUses;
  /// The directive that hides all the file's CUDA code, if one does.
  std::string SwitchedOffBy;
  /// The file holds only white space. That is valid, but worth a remark.
  bool IsEmpty = false;
  bool UsedPrecompiled = false;

  bool isComplete() const { return Problems.empty(); }

  friend auto membersOf(ParseResult &X) {
    return std::tie(X.Problems, X.Lost, X.Splices, X.MacroUses, X.SwitchedOffBy,
                    X.IsEmpty, X.UsedPrecompiled);
  }
};

/// Receives the live AST and the places where Clang dropped code.
using ASTCallback = llvm::function_ref<void(
    clang::ASTContext &Context, llvm::ArrayRef<clang::SourceLocation> Errors)>;

/// None of these changes the result.
struct ParseOptions {
  /// Receives what the parse saw of the disk, besides what precompile() saw.
  Observations *Seen = nullptr;
  /// One of the job's preambles, and what precompile() made of it. They are
  /// ignored if they turn out not to fit.
  const Preamble *Start = nullptr;
  llvm::StringRef Precompiled;
  /// Saves the time of freeing the AST, in a process that is about to end.
  bool LeakAST = false;
};

/// Parses the file and calls \p Analyse once, on a thread with a large stack.
/// Fails, without the call, if the file is unreadable, is not text or is past a
/// limit. Prints nothing and is thread-safe.
///
/// But for splices, offsets in the AST are those of the files on disk. A few
/// bytes of its buffers may differ (see DialectFileSystem.h): quote and edit
/// the real files.
llvm::Expected<ParseResult> parse(const project::Job &Work, ASTCallback Analyse,
                                  const ParseOptions &Options = {});

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_PARSE_H
