//===- Spelling.h - Names values at the place of a fix ----------*- C++ -*-===//
//
// A fix often needs a number that was computed elsewhere, such as the size or
// the pitch of a buffer. Each of these returns nothing unless the text is sure
// to mean that number at the given place.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_SPELLING_H
#define CUDALINT_CHECKS_SPELLING_H

#include "checks/Context.h"

namespace cudalint::checks {

/// The text of an argument of \p Earlier, as it can be written at \p Here.
std::string spellArgument(const analysis::Analysis &A,
                          const analysis::Call &Earlier, api::Role Is,
                          analysis::Site Here);

/// The size in bytes of the whole buffer.
std::string spellExtent(const analysis::Analysis &A,
                        const analysis::Snapshot &Buffer, analysis::Site Here);

/// The pitch of the pitched buffer that \p Written points to.
std::string spellPitch(const analysis::Analysis &A,
                       const analysis::Snapshot &Buffer, Id<ir::Syntax> Written,
                       analysis::Site Here);

/// Whether a local that is in scope at \p Earlier still is at \p Here.
bool staysInScope(const ir::Module &M, analysis::Site Earlier,
                  analysis::Site Here);

/// The name of \p T in code at \p At.
std::string spellType(const ir::Module &M, Id<ir::Type> T,
                      const ir::Syntax &At);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_SPELLING_H
