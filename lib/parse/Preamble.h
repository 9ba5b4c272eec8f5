//===- Preamble.h - The start that many files share -------------*- C++ -*-===//
//
// Most of a parse goes into the implicit CUDA headers and the system headers
// that a file includes first. These can be precompiled. The user's own code
// never is.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_PARSE_PREAMBLE_H
#define CUDALINT_PARSE_PREAMBLE_H

#include "parse/Observations.h"
#include "project/Job.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint::parse {

/// An empty folder that stands in for a job's -I folders, so that jobs which
/// differ in these can still share a precompiled header.
inline constexpr llvm::StringLiteral StandInFolder = "/cudalint/user-folders";

struct Preamble {
  /// The job's command without its file.
  std::vector<std::string> Command;
  /// The directives to precompile after the headers that we inject. Files that
  /// agree in these and in the command can share a precompiled header.
  std::string Includes;
  /// The start of the file, which holds those directives and comments.
  std::string Replaced;
  /// Paths where the file would find a header that the precompiled one did not.
  std::vector<std::string> MustBeAbsent;
  /// The folders that StandInFolder replaces in the command.
  std::vector<std::string> UserFolders;
};

/// Adds to \p Start's MustBeAbsent what was \p Seen to be sought in the
/// StandInFolder. Returns false if one of the user's folders holds any of it.
bool fitToUserFolders(Preamble &Start, llvm::ArrayRef<Observation> Seen);

/// The preambles that \p Work can start with, the longest first: up to its last
/// leading system header, and just the injected headers. Each comes with the
/// StandInFolder, and then with the job's own folders.
std::vector<Preamble> findPreambles(const project::Job &Work);

/// Whether a header that a command includes by force is one of ours.
inline bool isInjected(llvm::StringRef Header) {
  return Header.starts_with("cudalint/");
}

} // namespace cudalint::parse

#endif // CUDALINT_PARSE_PREAMBLE_H
