//===- Spoilage.h - What comes of an unset read -----------------*- C++ -*-===//
//
// What is computed from unset memory is followed from buffer to buffer, since
// timing code reads such memory too and is none the worse: it matters once the
// host looks at it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_SPOILAGE_H
#define CUDALINT_MODELS_SPOILAGE_H

#include "models/HostReads.h"
#include "models/KernelEvents.h"
#include "models/Spaces.h"

namespace cudalint::models {

class Spoilage final : public CudaModel {
public:
  Spoilage(World &W, const Spaces &Places, KernelEvents &Seen)
      : CudaModel(W), Places(Places), Seen(Seen) {}

  /// Work that is repeated on an unset buffer is still the first mistake, so
  /// the result may be an earlier read.
  UnsetRead *record(const UnsetRead &New, const State &S);
  /// The reads that have spoiled \p Buffer.
  llvm::SmallVector<UnsetRead *, 1> causesIn(const State &S,
                                             Id<Object> Buffer) const;
  /// Those that the copy takes from its source to its destination.
  llvm::SmallVector<UnsetRead *, 1> causesCopiedBy(const State &S,
                                                   const Call &Copy) const;
  /// Those that pass to what \p Kernel, or else a library, makes of \p Input.
  llvm::SmallVector<UnsetRead *, 1>
  causesComputedFrom(const State &S, Id<Object> Input,
                     const ir::Function *Kernel) const;
  /// Code out of sight may fill the buffers that \p Holder, such as a functor,
  /// leads to.
  void overwriteBehind(State &S, const Value &Holder);
  /// From now on, \p Buffer is spoiled by just these \p Causes.
  void overwrite(State &S, Id<Object> Buffer,
                 llvm::ArrayRef<UnsetRead *> Causes);
  /// Spoils the kernel's outputs with its \p Own unset reads, and with whatever
  /// has spoiled its inputs.
  void passOn(const Launch &Event, llvm::ArrayRef<UnsetRead *> Own, State &S);
  /// The host reads through \p Pointer.
  void look(const ir::Instruction &I, const Value &Pointer, const State &S);
  /// The host gets what has come of \p Cause.
  static void reveal(UnsetRead &Cause, Site Where, const State &S);

private:
  void onReturn(State &S) override;
  void onEntryEnd() override { Replaced.clear(); }
  void joinPaths(Facts &Into, const Facts &From) override;

  /// One name for the buffers of a table, whichever of them an index picks.
  Id<Object> nameFor(Id<Object> Buffer) const;
  bool usesLanding(const Spot &Landing, const ir::Instruction &I,
                   const Value &Pointer, const State &S);
  void deliver(const State &S, const Value &Pointer) const;

  const Spaces &Places;
  KernelEvents &Seen;
  HostReads OnHost{W};
  /// What some path has overwritten with clean data. The join at the head of a
  /// loop would bring it back.
  llvm::DenseSet<std::pair<Id<Object>, UnsetRead *>> Replaced;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_SPOILAGE_H
