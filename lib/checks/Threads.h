//===- Threads.h - Words for the threads of a replay ------------*- C++ -*-===//

#ifndef CUDALINT_CHECKS_THREADS_H
#define CUDALINT_CHECKS_THREADS_H

#include "checks/Context.h"

namespace cudalint::checks {

using models::Replay;

/// "thread 3", or "thread (3, 1)" in a block of two dimensions.
std::string nameThread(const Replay &Run, const device::ThreadId &Which);
/// The same with " of block 2", if the grid has several.
std::string nameThreadOfGrid(const Replay &Run, const device::ThreadId &Which);
/// "with n = 1000, ", for the kernel's integer parameters that have a value.
std::string describeInputs(const ir::Module &M, const Replay &Run);
/// Notes the launch, with the calls that lead to it.
void noteLaunch(Report &R, const ir::Module &M, const Replay &Run,
                const llvm::Twine &Message);
/// The name that the user has for the memory, in quotes; empty if it has none.
std::string nameRegion(const Context &C, const Replay &Run,
                       Id<device::Region> Target);

} // namespace cudalint::checks

#endif // CUDALINT_CHECKS_THREADS_H
