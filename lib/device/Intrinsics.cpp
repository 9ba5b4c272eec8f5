//===- Intrinsics.cpp - What the device's library functions do ------------===//

#include "device/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudalint::device {

using llvm::StringRef;

static bool containsAny(StringRef Text,
                        std::initializer_list<StringRef> Parts) {
  return llvm::any_of(Parts,
                      [&](StringRef Part) { return Text.contains(Part); });
}

static Intrinsic ofAssembly(StringRef Code) {
  if (containsAny(Code, {"mbarrier", "cp.async", ".arrive", "cluster", "atom.",
                         ".acquire"}))
    return Intrinsic::OwnOrder;
  if (llvm::is_contained<StringRef>(
          {"bar.sync 0", "barrier.sync 0", "barrier.sync.aligned 0"},
          Code.trim("; \t\n")))
    return Intrinsic::Barrier;
  if (containsAny(Code, {"exit", "trap"}))
    return Intrinsic::Exit;
  if (containsAny(Code, {"membar", "fence"}))
    return Intrinsic::Fence;
  if (!Code.contains("bar.warp") && containsAny(Code, {"bar", "call"}))
    return Intrinsic::PossibleBarrier;
  return Code.contains(".sync") ? Intrinsic::WarpBarrier : Intrinsic::Other;
}

/// \p Group is the class of the method, or of the function's first argument.
static Intrinsic ofGroup(StringRef Name, StringRef Group) {
  const bool IsBlock = Group.ends_with("thread_block");
  if (containsAny(Name, {"memcpy_async", "wait", "arrive"}))
    return Intrinsic::OwnOrder;
  if (IsBlock && Name == "thread_rank")
    return Intrinsic::ThreadRank;
  if (IsBlock && (Name == "size" || Name == "num_threads"))
    return Intrinsic::BlockVolume;
  if (!containsAny(Name, {"sync", "shfl", "reduce", "scan", "ballot", "any",
                          "all", "match"}))
    return Intrinsic::Other;
  if (IsBlock)
    return Intrinsic::Barrier;
  if (containsAny(Group, {"grid", "cluster"}))
    return Intrinsic::OwnOrder;
  // A plain thread_group may be the block, and a tile may have several warps.
  return Group.ends_with("thread_group") || Group.contains("multi_warp")
             ? Intrinsic::PossibleBarrier
             : Intrinsic::WarpBarrier;
}

static Intrinsic ofLibrary(const ir::Module &M, const ir::CallSite &Site) {
  const StringRef Name = M[Site.Callee].Name;
  if (Name.starts_with("cooperative_groups::")) {
    const auto [Scope, Own] = Name.rsplit("::");
    const Id<ir::Type> First = Site.Arguments.empty()
                                   ? Id<ir::Type>()
                                   : M.pointee(Site.Arguments[0].OfType);
    const bool TakesGroup =
        First &&
        StringRef(M[First].ClassName).starts_with("cooperative_groups::");
    return ofGroup(Own, !TakesGroup           ? Scope
                        : M[First].Count > 32 ? "multi_warp"
                                              : StringRef(M[First].ClassName));
  }
  if (Name.contains("::")) {
    if (Name.ends_with("structor)"))
      return Intrinsic::Other;
    if (containsAny(Name, {"barrier", "pipeline", "memcpy_async", "atomic",
                           "semaphore", "latch", "ptx::", "Grid"}))
      return Intrinsic::OwnOrder;
    return containsAny(Name, {"::Warp", "wmma::"}) ? Intrinsic::WarpBarrier
           : Name.starts_with("cub::")             ? Intrinsic::PossibleBarrier
                                                   : Intrinsic::Other;
  }
  if (Name.starts_with("__") && Name.ends_with("_sync") &&
      !Name.starts_with("__barrier"))
    return Intrinsic::MaskedWarpBarrier;
  return llvm::StringSwitch<Intrinsic>(Name)
      .StartsWith("__syncthreads", Intrinsic::Barrier)
      .Case("__syncwarp", Intrinsic::MaskedWarpBarrier)
      .StartsWith("__shfl", Intrinsic::WarpBarrier)
      .Cases({"__any", "__all", "__ballot"}, Intrinsic::WarpBarrier)
      .StartsWith("__threadfence", Intrinsic::Fence)
      .StartsWith("__pipeline", Intrinsic::OwnOrder)
      .StartsWith("__mbarrier", Intrinsic::OwnOrder)
      .StartsWith("__cluster", Intrinsic::OwnOrder)
      .StartsWith("__barrier", Intrinsic::PossibleBarrier)
      .StartsWith("__cvta", Intrinsic::AddressAsNumber)
      .Case("__nvvm_get_smem_pointer", Intrinsic::AddressAsNumber)
      .StartsWith("atomicCAS", Intrinsic::CompareAndSwap)
      .StartsWith("atomicExch", Intrinsic::Exchange)
      .StartsWith("atomic", Intrinsic::Atomic)
      .Cases({"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldlu"}, Intrinsic::Load)
      .Cases({"__stwb", "__stcg", "__stcs", "__stwt"}, Intrinsic::Store)
      .Cases({"__mul24", "__umul24"}, Intrinsic::Multiply)
      .Cases({"__trap", "__brkpt"}, Intrinsic::Trap)
      .Default(Intrinsic::Other);
}

Intrinsic intrinsicOf(const ir::Module &M, const ir::Instruction &I) {
  if (I.Op == ir::Opcode::Assembly)
    return ofAssembly(M.Strings[I.Text]);
  const ir::CallSite &Site = M[I.Site];
  if (I.Op == ir::Opcode::Launch)
    return Intrinsic::OwnOrder;
  if (!Site.Callee || Site.IsVirtual)
    return Intrinsic::PossibleBarrier;
  const ir::Function &Callee = M[Site.Callee];
  if (Callee.IsLibrary)
    return ofLibrary(M, Site);
  return Callee.hasBody() && !Callee.HasErrors && !Callee.TestsArchitecture
             ? Intrinsic::None
             : Intrinsic::PossibleBarrier;
}

} // namespace cudalint::device
