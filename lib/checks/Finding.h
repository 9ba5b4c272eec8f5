//===- Finding.h - What a check reports -------------------------*- C++ -*-===//
//
// Findings are plain data that outlive the AST and the IR, so that every front
// end can print them in its own way.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_FINDING_H
#define CUDALINT_CHECKS_FINDING_H

#include "fixes/Edit.h"

namespace cudalint {

struct Note {
  FileRange Where;
  std::string Message;
  /// A fix that needs judgement. At most one note of a finding has one.
  Fix Edits;
};

struct Finding {
  std::string Check;
  FileRange Where;
  std::string Message;
  /// A fix that is certainly right.
  Fix Edits;
  std::vector<Note> Notes;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_FINDING_H
