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
  /// The calls that are running around it.
  unsigned Depth = 0;

  const Frame &entry() const {
    const Frame *Outer = this;
    while (Outer->Caller)
      Outer = Outer->Caller.In;
    return *Outer;
  }
  /// Whether it is \p Outer, or is called from there.
  bool isWithin(const Frame *Outer) const {
    const Frame *Inner = this;
    while (Inner && Inner != Outer)
      Inner = Inner->Caller.In;
    return Inner != nullptr;
  }
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_FRAME_H
