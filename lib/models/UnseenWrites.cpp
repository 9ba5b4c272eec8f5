//===- UnseenWrites.cpp - Writes whose target is unknown ------------------===//

#include "models/UnseenWrites.h"

namespace cudalint::models {

using api::Role;
using ir::Opcode;

namespace {

struct Times {
  /// Of the last write through a pointer that may point into any buffer.
  uint64_t WildWrite = 0;
  /// The same by the host's own code, which cannot reach device memory.
  uint64_t WildHostWrite = 0;
  /// Of the last call of code out of sight, which may write any buffer whose
  /// address has been kept somewhere.
  uint64_t UnseenCall = 0;
};

} // namespace

bool mayBeWrittenUnseen(const engine::Machine &E, const Spaces &Places,
                        const State &S, Id<Object> Target, uint64_t Since) {
  const Times &Last = S.Modelled.get<Times>();
  return Since <= Last.WildWrite ||
         (Since <= Last.WildHostWrite &&
          Places[Target].In != api::Space::Device) ||
         (Since <= Last.UnseenCall && E.Objects[Target].IsKept);
}

/// Only its library makes a `FILE` or a group of threads.
static bool holdsNoBuffer(const ir::Type &T) {
  return T.ClassName == "_IO_FILE" ||
         llvm::StringRef(T.ClassName).starts_with("cooperative_groups::");
}

bool mayLeadToBuffer(const ir::Module &M, const ir::Argument &Given) {
  const Id<ir::Type> Pointee = M.pointee(Given.OfType);
  return M.is(Given.OfType, ir::Type::Kind::Pointer) &&
         !(Pointee && holdsNoBuffer(M[Pointee]));
}

UnseenWrites::UnseenWrites(World &W, const Spaces &Places,
                           const Launches &Kernels)
    : CudaModel(
          W, {Opcode::Store, Opcode::Copy, Opcode::Forget, Opcode::Assembly}),
      Places(Places), Kernels(Kernels) {}

bool UnseenWrites::isWild(const Value &Pointer) const {
  if (!Pointer.isPointer())
    return !Pointer.constant();
  if (Places.spaceOf(Pointer) == api::Space::Pageable)
    return false;
  // What the entry point was given is older than anything that it allocates.
  const Object &Target = Objects[Pointer.Target];
  if (Target.Is != Object::Kind::Summary)
    return Target.Is == Object::Kind::Opaque && !Target.IsGiven;
  return Target.Address || Target.Members.size() >= Object::MaxMembers ||
         llvm::any_of(Target.Members, [&](Id<Object> Each) {
           return isWild(Store.pointerTo(Each));
         });
}

void UnseenWrites::writeAnywhere(State &S) {
  if (Kernels.current())
    KernelWritesAnywhere = true;
  else
    S.Modelled.edit<Times>().WildWrite = Store.now();
}

void UnseenWrites::before(const ir::Instruction &I, Paths &P) {
  for (State &S : P) {
    const bool IsOpaque = I.Op == Opcode::Assembly || I.Op == Opcode::Forget;
    for (const ir::Register Each :
         llvm::ArrayRef(I.Operands)
             .take_front(IsOpaque ? I.Operands.size() : 1)) {
      const Value &Given = E.result(S, Each);
      // The launch does not learn of a kernel's write that is no plain access.
      const bool IsUnseen = Kernels.current() && (IsOpaque || !I.Written) &&
                            Given.isPointer() &&
                            !Store.variableOf(Given.Target);
      if (!IsUnseen && (!isWild(Given) || (IsOpaque && Given.isInteger())))
        continue;
      if (IsOpaque || Kernels.current())
        writeAnywhere(S);
      else
        S.Modelled.edit<Times>().WildHostWrite = Store.now();
    }
  }
}

void UnseenWrites::onCall(const Call &Event, Paths &P) {
  for (const Operand &Each : Event.Operands)
    if (llvm::is_contained(
            {Role::Destination, Role::HostWrites, Role::DeviceWrites},
            Each.Bound->Is) &&
        isWild(Each))
      for (State &S : P)
        writeAnywhere(S);
}

void UnseenWrites::onLaunch(const Launch &Event, Paths &P) {
  if (std::exchange(KernelWritesAnywhere, false) || !Event.IsComplete)
    for (State &S : P)
      writeAnywhere(S);
}

void UnseenWrites::beforeUnknownCall(const ir::Instruction &I, Paths &P) {
  for (const auto &[Position, Given] : llvm::enumerate(M[I.Site].Arguments)) {
    if (!mayLeadToBuffer(M, Given))
      continue;
    const Value &Passed = E.operand(P.front(), I, Position);
    const Id<ir::Type> Pointee = M.pointee(Given.OfType);
    // An object that is larger than a number may hold pointers.
    const bool IsPlain = M.sizeOf(Pointee) < Memory::PointerSize ||
                         M.is(Pointee, ir::Type::Kind::Floating);
    const bool IsLocal = Passed.isPointer() && Store.variableOf(Passed.Target);
    if (Kernels.current() ? !IsPlain || !(Given.IsReadOnly || IsLocal)
                          : !Given.IsReadOnly && isWild(Passed))
      for (State &S : P)
        writeAnywhere(S);
  }
}

void UnseenWrites::onUnseenCode(const ir::Instruction &I, State &S,
                                bool RunsOurCode) {
  if (const Id<ir::Function> Callee = M[I.Site].Callee;
      !RunsOurCode && Callee && M[Callee].IsLibrary)
    return;
  // Code that a parse error has dropped may name any variable.
  if (Kernels.current() || E.Current->Function->HasErrors)
    writeAnywhere(S);
  else
    S.Modelled.edit<Times>().UnseenCall = Store.now();
}

void UnseenWrites::joinPaths(Facts &Into, const Facts &From) {
  if (!Into.shares<Times>(From)) {
    Times &Own = Into.edit<Times>();
    for (uint64_t Times::*Each :
         {&Times::WildWrite, &Times::WildHostWrite, &Times::UnseenCall})
      Own.*Each = std::max(Own.*Each, From.get<Times>().*Each);
  }
}

} // namespace cudalint::models
