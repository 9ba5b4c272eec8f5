//===- HostPointerOnDevice.cpp - cuda-host-pointer-on-device --------------===//
//
// A kernel or a GPU library dereferences pageable host memory.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/Registry.h"
#include "checks/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

using namespace analysis;
using api::Role;
using api::Space;

/// A program that asks whether the device can use pageable memory means to.
static bool asksForPageableAccess(const ir::Module &M) {
  return llvm::any_of(M.Variables, [](const ir::Variable &V) {
    const bool IsUsed = V.Uses != 0 || V.Is == ir::Variable::Kind::Constant;
    return IsUsed &&
           (llvm::StringRef(V.Name).contains_insensitive(
                "PageableMemoryAccess") ||
            llvm::StringRef(V.Name).contains("PAGEABLE_MEMORY_ACCESS"));
  });
}

/// The device buffer that the host's is copied to or from, if it is in scope.
static const ir::Syntax *twinOf(const Analysis &A, const Value &Host,
                                Site Here) {
  const ir::Syntax *Twin = nullptr;
  for (const Call &Copy : A.Seen.Calls) {
    const Operand *To = Copy.find(Role::Destination);
    const Operand *From = Copy.find(Role::Source);
    if (!To || !From || Copy.Where.In != Here.In ||
        (To->Target != Host.Target && From->Target != Host.Target))
      continue;
    const Operand &Other = To->Target == Host.Target ? *From : *To;
    if (A.spaceOf(Other) != Space::Device || Other.Bound->Member ||
        !A[Other.Target].Origin ||
        !staysInScope(A.M, A[Other.Target].Origin->Where, Here))
      continue;
    const bool IsFreedBefore =
        llvm::any_of(A.Seen.Calls, [&](const Call &Free) {
          return Free.row().Does == api::Effect::Free &&
                 Free.find(Role::Pointer)->Target == Other.Target &&
                 !(Free.Where.In == Here.In &&
                   A.M[Free.Where.At->Written].Where.Begin >
                       A.M[Here.At->Written].Where.Begin);
        });
    if (IsFreedBefore)
      continue;
    const ir::Syntax &Name = A.M.withoutCasts(Other.Written);
    if (Name.Is != ir::Syntax::Shape::Name ||
        (Twin && Twin->Named != Name.Named))
      return nullptr;
    Twin = &Name;
  }
  return Twin;
}

/// Turns `T *p = (T *)malloc(size);` and its `free` into managed memory.
static Fix useManagedMemory(const Analysis &A, const Value &Host, Site Launch) {
  const ir::Module &M = A.M;
  const Call *Origin = A[Host.Target].Origin;
  if (!Origin || Origin->Api->Name != "malloc" ||
      !A[Host.Target].Members.empty() || !Origin->Where.At->Within ||
      !Launch.At->Within)
    return {};
  FixBuilder Edits(M);
  const ir::Statement &Allocation = M[Origin->Where.At->Within];
  const ir::Syntax &Size = M[Origin->find(Role::Bytes)->Written];
  bool IsRewritten = false;
  for (const ir::Block &B : Origin->Where.In->Function->Blocks) {
    for (const ir::Instruction &I : B.Instructions) {
      if (I.Op != ir::Opcode::Store || !I.Source ||
          &M.withoutCasts(I.Source) != &M[Origin->Where.At->Written] ||
          M[I.Source].Where.End + 1 != Allocation.Where.End || !Size.IsEditable)
        continue;
      const std::string Name =
          I.Written ? M[I.Written].Text
                    : M[B.Instructions[I.Operands[0]].Subject].Name;
      Edits.replace(M[I.Source], "nullptr");
      Edits.insertAfter(Allocation,
                        "cudaMallocManaged(&" + Name + ", " + Size.Text + ");");
      IsRewritten = !Name.empty();
    }
  }
  bool IsFreed = false;
  for (const Call &Free : A.Seen.Calls) {
    if (Free.row().Does == api::Effect::Free &&
        Free.find(Role::Pointer)->Target == Host.Target) {
      Edits.replace(M[Free.Where.At->Site].CalleeName, "cudaFree");
      IsFreed = true;
    }
  }
  Edits.insertAfter(M[Launch.At->Within], "cudaDeviceSynchronize();");
  return IsRewritten && IsFreed ? Edits.take() : Fix();
}

static void reportVirtualCall(Context &C, const Access &Event) {
  Report R = C.report(C.M[launchOf(Event.Where).At->Written].Where,
                      "the kernel makes a virtual call on an object that the "
                      "host constructed, whose "
                      "virtual table is in host memory; the kernel fails; "
                      "construct the object in a kernel");
  R.noteCalls(launchOf(Event.Where));
  if (Event.Written)
    R.note(C.M[Event.Written].Where, "the virtual call is here");
  R.note(C.M[Event.Pointer.Origin->Written].Where,
         "the host constructs the object here");
}

void checkHostPointerOnDevice(Context &C) {
  const ir::Module &M = C.M;
  const bool MayBeLegal = C.AllowsPageableAccess || asksForPageableAccess(M);
  const bool Registers = llvm::any_of(C.A.Seen.Calls, [](const Call &Each) {
    return Each.row().Does == api::Effect::Register;
  });
  for (const Access &Event : C.A.Seen.Accesses) {
    if (Event.Pointer.Is == Value::Kind::VirtualTable)
      reportVirtualCall(C, Event);
    if (MayBeLegal || !Event.IsOnDevice ||
        C.A.spaceOf(Event.Pointer) != Space::Pageable ||
        Event.Pointer.IsRegistered || Event.Pointer.Freed)
      continue;
    // Memory from before this function may have been registered then.
    const Object &Target = C.A[Event.Pointer.Target];
    const bool IsOlder =
        Target.Address || Target.Is == Object::Kind::Summary ||
        (Target.Name && M[Target.Name].Is == ir::Variable::Kind::Global);
    if ((Registers && IsOlder) ||
        isUsedEitherWay(C.A, launchOf(Event.Where), Event.Pointer.Target))
      continue;

    const Handover Given = handoverOf(C.A, Event);
    const std::string User = Event.Where.In->IsOnDevice
                                 ? "the kernel"
                                 : Event.Through->Api->Name.str();
    Report R = C.report(
        M[Given.Written].Where,
        (Given.IsDirect
             ? quote(M[Given.Written].Text) + " is pageable host memory, but " +
                   User + " dereferences it on the device"
             : User + " reaches pageable host memory through its arguments") +
            ", which fails with cudaErrorIllegalAddress; pass "
            "device, managed or pinned memory");
    R.noteCalls(Given.Where);
    if (Event.Where.In->IsOnDevice)
      R.note(M[Event.Written].Where, "the device dereferences it here");
    R.noteOrigin(Event.Pointer, Given.Where);
    FixBuilder Edits(M);
    if (const ir::Syntax *Twin = twinOf(C.A, Event.Pointer, Given.Where);
        Twin && Given.IsDirect &&
        M[Given.Written].Is == ir::Syntax::Shape::Name &&
        M.pointee(Twin->OfType) == Event.Pointer.Pointee &&
        Twin->Named != M[Given.Written].Named) {
      Edits.replace(M[Given.Written], Twin->Text);
      R.note(Twin->Where, quote(Twin->Text) + " is its copy on the device",
             Edits.take());
    } else if (Fix Managed = useManagedMemory(C.A, Event.Pointer, Given.Where);
               !Managed.empty()) {
      R.note(M[Target.Origin->Where.At->Written].Where,
             "both the host and the device can use managed memory",
             std::move(Managed));
    }
  }
}

} // namespace cudalint::checks
