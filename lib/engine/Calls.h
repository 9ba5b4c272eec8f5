//===- Calls.h - Calls of the user's functions ------------------*- C++ -*-===//
//
// A callee whose body is in sight runs in place. Any other may do anything to
// what it can reach.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_CALLS_H
#define CUDALINT_ENGINE_CALLS_H

#include "engine/Machine.h"

namespace cudalint::engine {

/// Runs the call, and gives each path a register for its result.
void call(Machine &E, const ir::Instruction &I, Paths &P);
/// The same, without looking at the callee's body.
void callUnknown(Machine &E, const ir::Instruction &I, Paths &P);

// The parts of those, for models that make calls of their own.

/// The function that runs on all the paths, or null.
const ir::Function *calleeOf(Machine &E, const ir::Instruction &I, Paths &P);

struct Visit {
  /// Null if none of the callee's code ran.
  const Frame *Callee = nullptr;
  bool IsFinished = false;
};

/// Runs \p F on the arguments of \p I from \p FirstArgument on. Unless it
/// finishes, \p P stays as it was.
Visit enter(Machine &E, const ir::Function &F, const ir::Instruction &I,
            Paths &P, unsigned FirstArgument = 0);

/// Gives a path's arguments for a call that no instruction spells out.
using ArgumentsOf = llvm::function_ref<llvm::SmallVector<Value>(State &)>;
/// Like enter(), for a function that a library calls at \p I. A class object
/// that \p F returns goes to the result slot of \p I.
Visit enterWith(Machine &E, const ir::Function &F, const ir::Instruction &I,
                Paths &P, ArgumentsOf Arguments);
/// Takes the result of \p F, which has returned to \p I, off the path.
Value takeResult(Machine &E, const ir::Function &F, const ir::Instruction &I,
                 State &S);
/// The function that runs for \p Named by the virtual \p Table, or null.
const ir::Function *overriderOf(const ir::Module &M, const Value &Table,
                                Id<ir::Function> Named);
/// Sends the path on to whatever catches an exception from \p I.
void raise(Machine &E, const ir::Instruction &I, State S);
void forgetWhatCalleeReaches(Machine &E, const ir::Instruction &I, State &S);
Value unknownResult(Machine &E, const ir::Instruction &I, State &S);

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_CALLS_H
