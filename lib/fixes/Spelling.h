//===- Spelling.h - Names values at the place of a fix ----------*- C++ -*-===//
//
// A fix often needs a number that was computed elsewhere, such as the size or
// the pitch of a buffer. Each of these returns nothing unless the text is sure
// to mean that number at the given place.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FIXES_SPELLING_H
#define CUDALINT_FIXES_SPELLING_H

#include "fixes/FixBuilder.h"

namespace cudalint::fixes {

/// The text of an argument of \p Earlier, as it can be written at \p Here.
std::string spellArgument(const Analysis &A, const Call &Earlier, api::Role Is,
                          Site Here);

/// The size in bytes of the whole buffer.
std::string spellExtent(const Analysis &A, const Snapshot &Buffer, Site Here);

/// The pitch of a pitched buffer.
std::string spellPitch(const Analysis &A, const Operand &Buffer, Site Here);

/// The variable for the device buffer that \p Host is copied to or from, or
/// null.
const ir::Syntax *spellDeviceTwin(const Analysis &A, const Value &Host,
                                  Site Here);

/// Whether a local that is in scope at \p Earlier still is at \p Here.
bool staysInScope(const ir::Module &M, Site Earlier, Site Here);

/// The name of \p T in code at \p At.
std::string spellType(const ir::Module &M, Id<ir::Type> T,
                      const ir::Syntax &At);

} // namespace cudalint::fixes

#endif // CUDALINT_FIXES_SPELLING_H
