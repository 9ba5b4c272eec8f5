//===- Frame.h - Chains of calls --------------------------------*- C++ -*-===//

#ifndef CUDALINT_ENGINE_FRAME_H
#define CUDALINT_ENGINE_FRAME_H

#include "ir/Module.h"

namespace cudalint::engine {

struct Frame;

/// An instruction, reached through a chain of calls.
struct Site {
  const Frame *In = nullptr;
  const ir::Instruction *At = nullptr;

  explicit operator bool() const { return At != nullptr; }
};

/// One run of a function.
struct Frame {
  const ir::Function *Function;
  /// Unset for an entry point.
  Site Caller;

  const Frame &entry() const { return Caller ? Caller.In->entry() : *this; }
  /// Whether it is \p Outer, or is called from there.
  bool isWithin(const Frame *Outer) const {
    return this == Outer || (Caller && Caller.In->isWithin(Outer));
  }
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_FRAME_H
