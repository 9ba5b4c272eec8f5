//===- HostPointerOnDevice.cpp - cuda-host-pointer-on-device --------------===//
//
// A kernel or a GPU library dereferences pageable host memory.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/Blame.h"
#include "fixes/ManagedMemory.h"
#include "fixes/Spelling.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::checks {

/// A program that asks whether the device can use pageable memory means to.
static bool asksForPageableAccess(const ir::Module &M) {
  return llvm::any_of(skim(M.Variables), [](const ir::Variable &V) {
    const bool IsUsed = V.Uses != 0 || V.Is == ir::Variable::Kind::Constant;
    return IsUsed && !V.Where &&
           llvm::is_contained<llvm::StringRef>(
               {"pageableMemoryAccess",
                "pageableMemoryAccessUsesHostPageTables",
                "cudaDevAttrPageableMemoryAccess",
                "cudaDevAttrPageableMemoryAccessUsesHostPageTables",
                "CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS",
                ("CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_"
                 "TABLES")},
               V.Name);
  });
}

static bool isFault(const Analysis &A, const Access &Event,
                    bool RegistersMemory) {
  if (!Event.IsOnDevice || A.spaceOf(Event.Pointer) != api::Space::Pageable ||
      Event.Pointer.IsRegistered || Event.Pointer.Freed)
    return false;
  // Memory from before this function may have been registered then.
  const Object &Target = A[Event.Pointer.Target];
  const bool IsOlder =
      Target.Address || Target.Is == Object::Kind::Summary ||
      (Target.Name && A.M[Target.Name].Is == ir::Variable::Kind::Global);
  return !(RegistersMemory && IsOlder) &&
         !isUsedEitherWay(A, models::launchOf(Event.Where),
                          Event.Pointer.Target);
}

static void offerFix(const Context &C, const Value &Pointer,
                     const Handover &Given, Report &R) {
  const ir::Module &M = C.M;
  const ir::Syntax &Written = M[Given.Written];
  if (const ir::Syntax *Twin =
          fixes::spellDeviceTwin(C.A, Pointer, Given.Where);
      Twin && Given.IsDirect && Written.Is == ir::Syntax::Shape::Name &&
      M.pointee(Twin->OfType) == Pointer.Pointee &&
      Twin->Named != Written.Named) {
    FixBuilder Edits(M);
    Edits.replace(Written, Twin->Text);
    R.note(Twin->Where, quote(Twin->Text) + " is its copy on the device",
           Edits.take());
  } else if (Fix Managed = fixes::mallocToManaged(C.A, Pointer, Given.Where);
             !Managed.empty()) {
    R.note(M[C.A.placeOf(Pointer.Target).Origin->Where.At->Written].Where,
           "both the host and the device can use managed memory",
           std::move(Managed));
  }
}

static void report(Context &C, const Access &Event) {
  const Handover Given = handoverOf(C.A, Event);
  const std::string User =
      Event.During ? "the kernel" : Event.Through->Api->Name.str();
  Report R = C.report(
      C.M[Given.Written].Where,
      (Given.IsDirect
           ? C.quoted(Given.Written) + " is pageable host memory, but " + User +
                 " dereferences it on the device"
           : User + " reaches pageable host memory through its arguments") +
          ", which fails with cudaErrorIllegalAddress; pass device, managed or "
          "pinned memory");
  R.noteCalls(Given.Where);
  if (Event.During)
    R.note(C.M[Event.Written].Where, "the device dereferences it here");
  R.noteOrigin(Event.Pointer, Given.Where);
  offerFix(C, Event.Pointer, Given, R);
  R.noteRoute(Event.Via);
}

static void reportVirtualCall(Context &C, const Access &Event) {
  Report R =
      C.report(C.M[Event.During->Where.At->Written].Where,
               "the kernel makes a virtual call on an object that the "
               "host constructed, whose virtual table is in host memory; "
               "the kernel fails; construct the object in a kernel");
  R.noteCalls(Event.During->Where);
  if (Event.Written)
    R.note(C.M[Event.Written].Where, "the virtual call is here");
  R.note(C.M[Event.Pointer.Origin->Written].Where,
         "the host constructs the object here");
}

void checkHostPointerOnDevice(Context &C) {
  const bool MayBeLegal = C.AllowsPageableAccess || asksForPageableAccess(C.M);
  const bool Registers = llvm::any_of(C.A.Seen.Calls, [](const Call &Each) {
    return Each.row().Does == api::Effect::Register;
  });
  for (const Access &Event : C.accessesOnAnyPath()) {
    if (Event.Pointer.Is == Value::Kind::VirtualTable)
      reportVirtualCall(C, Event);
    else if (!MayBeLegal && isFault(C.A, Event, Registers))
      report(C, Event);
  }
}

} // namespace cudalint::checks
