//===- Memory.h - Reads, writes and merges states ---------------*- C++ -*-===//
//
// Owns the objects, and gives meaning to the cells of a State. Unknown memory
// is filled in lazily, with a value that depends only on the place and the
// epoch, so that all paths and all reads agree on it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_ENGINE_MEMORY_H
#define CUDALINT_ENGINE_MEMORY_H

#include "engine/Model.h"
#include "engine/Writers.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::engine {

/// How two paths come to be joined.
struct Seam {
  /// The numbers that differ are those of a loop.
  bool Varies = false;
  /// The two ways that lead there, if a number can be told by them.
  const Path *Ways = nullptr;
};

class Memory {
public:
  Memory(const ir::Module &M, Terms &Make, Table<Object> &Objects,
         Writers &Written, const ModelList<Model> &Models)
      : M(M), Make(Make), Objects(Objects), Written(Written), Models(Models),
        VariableObjects(M.Variables.size()) {}

  /// Values that are made up within one tick are the same on every path.
  void tick() { ++Clock; }
  uint64_t now() const { return Clock; }
  /// The work done since the last call, in steps, beyond one per instruction.
  uint64_t takeEffort() {
    return std::exchange(Effort, Effort % CellsPerStep) / CellsPerStep;
  }
  /// Forgets the made-up values, and which variables they were read from.
  void startEntry();
  /// The members and globals whose unknown pointers were read since then.
  const llvm::DenseSet<Id<ir::Variable>> &unknownSlots() const {
    return UnknownSlots;
  }
  /// From now on \p Slot always points to memory like \p Allocations.
  void setInvariant(Id<ir::Variable> Slot,
                    llvm::ArrayRef<Id<Object>> Allocations);

  /// Takes the globals that never change out of \p S. From now on all paths
  /// share them, so that a program's constants make no path dearer to copy.
  void shareFixedGlobals(State &S);

  Value addressOf(Id<ir::Variable> V);
  /// Ends the life of a variable on a path.
  void erase(State &S, Id<ir::Variable> V) const {
    S.Objects.erase(VariableObjects[V.index()]);
  }
  /// Does so for the locals that nothing points to, except those in \p Spared.
  void eraseUnreachableLocals(State &S,
                              llvm::ArrayRef<Id<Object>> Spared) const;
  Value pointerTo(Id<Object> Target) const {
    return Value::pointer(Target, Make.literal(0));
  }
  Value advance(Value Pointer, int64_t Bytes) const;
  /// The variable that \p Target is, or null.
  const ir::Variable *variableOf(Id<Object> Target) const;
  /// The allocations that \p Target may be: itself, or a summary's members.
  /// Empty if it may be anything else.
  llvm::SmallVector<Id<Object>, 2> allocationsIn(Id<Object> Target) const;
  /// Whether the two may be one allocation.
  bool mayCoincide(Id<Object> A, Id<Object> B) const;

  /// Some value of type \p T; \p Ordinal tells apart those of one tick.
  Value unknown(Id<ir::Type> T, unsigned Ordinal = 0);
  /// Like unknown(), but a witness may choose it, and all that it points to.
  Value given(Id<ir::Type> T, symbolic::Origin From, unsigned Ordinal = 0,
              std::optional<int64_t> Default = std::nullopt);
  Value unknownInteger(unsigned Ordinal = 0);
  Value unknownPointer(unsigned Ordinal = 0);

  /// Begins the life of \p Target.
  void create(State &S, Id<Object> Target, Contents::Fill Rest,
              const Term *Extent = nullptr);
  /// Null if the path knows nothing of \p Target.
  const Contents *find(const State &S, Id<Object> Target) const;
  Contents &edit(State &S, Id<Object> Target);
  /// \p Start, and then all that chains of pointers lead to from there.
  llvm::SmallVector<Id<Object>, 8> reachableFrom(const State &S,
                                                 Id<Object> Start) const;

  /// Floating-point variables and members can decide a branch, and so are kept.
  /// The elements of arrays and buffers are not.
  bool keepsFloats(const Value &Address) const;
  Value load(State &S, const Value &Address, Id<ir::Type> T);
  Value loadPointer(State &S, const Value &Address);
  Value loadInteger(State &S, const Value &Address,
                    uint64_t Size = PointerSize);
  /// The value at a place; nothing if only unknown bytes are there.
  std::optional<Value> peek(const Contents &C, const Polynomial *Offset,
                            uint64_t Size);
  void store(State &S, const Value &Address, uint64_t Size,
             const Value &Stored);
  /// Notes a write whose value is not kept.
  void touch(State &S, const Value &Address);
  void copy(State &S, const Value &To, const Value &From, uint64_t Size);

  /// Makes what \p Pointer points to unknown: the member, if it is the address
  /// of one, and otherwise the whole object.
  void forget(State &S, const Value &Pointer);
  /// Does the same for all that can be reached from there. If \p IsReadOnly,
  /// the first step is spared. Returns whether a function was reached.
  bool forgetReachable(State &S, const Value &Pointer, bool IsReadOnly);
  void forgetEscaped(State &S);
  /// Forgets what every object holds that \p IsLost accepts.
  void forgetIf(State &S,
                llvm::function_ref<bool(Id<Object>, const Contents &)> IsLost);
  /// With \p PrivateToo, also those that only this module's code can name.
  void forgetGlobals(State &S, bool PrivateToo);

  // Join.cpp
  /// A value that covers both.
  Value join(const Value &A, const Value &B, Seam At = {});
  /// Whether joining the states would lose nothing that a model cares for.
  bool areAlike(const State &A, const State &B);
  /// Whether a model wants the round of a loop that follows \p After run
  /// exactly.
  bool needsExactRound(const State &Before, const State &After);
  /// Widens \p Into to cover \p From, and returns whether it lost anything.
  /// With \p Varies, the numbers that differ are those of a loop.
  bool join(State &Into, const State &From, bool Varies = false);

  static constexpr uint64_t PointerSize = 8;

private:
  enum class Wanted : uint8_t { Other, Integer, Pointer };
  enum class Overlap : uint8_t { None, Same, Inside, Perhaps, Partial };

  Value load(State &S, const Value &Address, uint64_t Size, Wanted What);

  bool isChoiceOfVariables(Id<Object> Target) const;
  Value loadEither(State &S, const Value &Address);
  Overlap overlap(const Cell &Written, const Polynomial *Offset, uint64_t Size);
  void forgetAddressedBy(State &S, const Contents &Table);
  void put(Contents &C, const Cell &New);
  void noteWrite(Contents &C) const;
  void clear(Contents &C) const;
  void bound(Contents &C) const;
  Value invent(Wanted What, Id<Object> In, const Polynomial *Offset,
               uint64_t Epoch, Id<ir::Variable> Slot);
  uint64_t epochOf(const State &S, Id<Object> Target) const;
  uint64_t memberSize(const Value &Pointer) const;

  const Term *join(const Term *A, const Term *B, Seam At);
  Id<Object> summarize(Id<Object> A, Id<Object> B);
  bool join(Contents &Into, const Contents &From, Seam At);
  bool isLoss(const Value &Old, const Value &New) const;
  bool isUnborn(Id<Object> Target) const;

  const ir::Module &M;
  Terms &Make;
  Table<Object> &Objects;
  Writers &Written;
  const ModelList<Model> &Models;
  /// By variable; unset until it is met.
  std::vector<Id<Object>> VariableObjects;
  /// What a fixed global holds on a path that has no contents of its own for
  /// it.
  llvm::DenseMap<Id<Object>, llvm::IntrusiveRefCntPtr<Contents>> Fixed;
  uint64_t Clock = 0;
  /// In cells and objects looked at.
  uint64_t Effort = 0;
  static constexpr uint64_t CellsPerStep = 32;
  llvm::DenseMap<std::tuple<Id<Object>, const Polynomial *, uint64_t, Wanted>,
                 Value>
      Invented;
  llvm::DenseMap<std::pair<Id<Object>, Id<Object>>, Id<Object>> Summaries;
  llvm::DenseMap<Id<ir::Variable>, Id<Object>> Invariants;
  llvm::DenseSet<Id<ir::Variable>> UnknownSlots;
};

} // namespace cudalint::engine

#endif // CUDALINT_ENGINE_MEMORY_H
