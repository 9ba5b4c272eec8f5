//===- Launches.h - Kernel launches -----------------------------*- C++ -*-===//
//
// A kernel runs once, for a thread whose indices are symbols, on a copy of the
// host's state. That shows which memory it uses and how far its indices reach.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_LAUNCHES_H
#define CUDALINT_MODELS_LAUNCHES_H

#include "models/Batches.h"
#include "models/Heap.h"

namespace cudalint::models {

class Launches final : public CudaModel {
public:
  /// With \p Only, the run is for the sake of those kernels.
  Launches(World &W, Spaces &Places, Heap &Buffers, const Batch *Only);

  /// The launch whose kernel is running, or null.
  const Launch *current() const { return Running ? &Running->Event : nullptr; }
  /// The paths that launched it.
  const Paths &hostPaths() const { return Running->Host; }
  /// Whether the running kernel names the object itself, so that it is not the
  /// host's memory.
  bool isKernelsOwn(Id<Object> Target) const;
  /// Whether the running kernel took a branch that some thread need not take.
  bool hasChosen(const State &S) const {
    return S.Known.choices() > Running->HostChoices;
  }

private:
  struct Thread {
    Launch &Event;
    const Paths &Host;
    size_t HostChoices;
    Launch::Dimensions BlockIndex, ThreadIndex;
    llvm::DenseSet<Id<Object>> Own;
  };

  bool execute(const ir::Instruction &I, Paths &P) override;
  void after(const ir::Instruction &I, State &S, Value &Result) override;
  bool wantsEntry(const ir::Function &F) override {
    return !Only || Only->Entries.contains(&F);
  }
  bool mayEnter(const ir::Function &F) override;
  bool caresAbout(const ir::Instruction &, const State &) override {
    return Running != nullptr;
  }
  bool mustFollow(const ir::Instruction &I, const State &S) override;
  bool mayUnroll() override { return !Running; }
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void onAccess(const Access &Event, const Paths &P) override;

  Launch &describe(const ir::Instruction &I, Paths &P);

  Launch::Dimensions indexWithin(const Launch::Dimensions &Sizes);
  bool admit(const ir::Function &Kernel);
  void runKernel(Launch &Event, Paths &P);
  const Term *firstOffset(const Term &Offset, const State &S);
  const Term *geometry(const ir::Instruction &I) const;
  void resolveVariable(const ir::Instruction &I, Value &Address);

  Spaces &Places;
  Heap &Buffers;
  Thread *Running = nullptr;
  const Batch *const Only;
  llvm::DenseMap<const ir::Function *, bool> Admitted;
  /// The launches, each with a kernel, that have had steps of their own.
  llvm::DenseSet<std::pair<const ir::Instruction *, const ir::Function *>>
      Followed;
  /// By the place of a kernel's template; and those past the first few of each.
  llvm::DenseMap<std::pair<Id<ir::File>, unsigned>, unsigned> Instantiations;
  unsigned Surplus = 0;
  /// Stands for the device's copies of all virtual tables.
  const Id<Object> DeviceTables;
};

/// The `dim3` that is the argument at \p Position, as far as the paths agree.
Launch::Dimensions measure(engine::Machine &E, const ir::Instruction &I,
                           unsigned Position, llvm::MutableArrayRef<State> P);

/// \p Number with the indices of the thread set to 0; null if it depends on a
/// loop.
const Term *inFirstThread(const Term &Number, Terms &Make);

/// Whether the host constructed the object that has this virtual table.
inline bool isHostTable(const Value &Table) { return !Table.Target; }

} // namespace cudalint::models

#endif // CUDALINT_MODELS_LAUNCHES_H
