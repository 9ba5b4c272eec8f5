//===- Programs.h - From IR to findings -------------------------*- C++ -*-===//
//
// The second half of a run: links the files into programs and checks each one.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_PROGRAMS_H
#define CUDALINT_DRIVER_PROGRAMS_H

#include "driver/FindingMembers.h"
#include "driver/ParseFiles.h"

namespace cudalint::driver {

struct CheckedFile {
  /// Why the file was not checked at all, or empty.
  std::string Failure;
  /// What its programs hold for the file and for its headers.
  checks::Results Checks;

  friend auto membersOf(CheckedFile &X) {
    return std::tie(X.Failure, X.Checks);
  }
};

struct FileToCheck {
  /// The file as messages call it.
  std::string Name;
  const ParsedFile *Parsed = nullptr;
  const checks::Options *Settings = nullptr;
};

struct CheckedPrograms {
  /// One for each of the files that were given.
  std::vector<CheckedFile> Files;
  /// A message for each program whose files had to be checked one by one.
  std::vector<std::string> Problems;
  /// What the analysis saw in all the programs, if that was asked for.
  std::string Events;
  checks::Statistics Followed;
  unsigned FromCache = 0;
  unsigned Analysed = 0;
};

CheckedPrograms checkPrograms(llvm::ArrayRef<FileToCheck> Files,
                              const Cache &Stored, WorkerOptions Workers,
                              bool WantsEvents);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_PROGRAMS_H
