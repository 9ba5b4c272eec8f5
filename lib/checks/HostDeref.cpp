//===- HostDeref.cpp - cuda-host-deref ------------------------------------===//
//
// Host code reads or writes device memory.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "checks/ManagedMemoryFix.h"
#include "checks/Registry.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace cudalint::checks {

using namespace analysis;

static std::string whatHappens(const ir::Module &M, const Access &Event) {
  const std::string Text = quote(M[Event.Written].Text);
  const std::string Verb = Event.Writes ? " writes" : " reads";
  if (!Event.Through || Event.Through->find(api::Role::Self))
    return "host code" + Verb + " device memory at " + Text;
  return Event.Through->Api->Name.str() + Verb + " device memory at " + Text +
         " on the host";
}

static llvm::StringRef waysOut(const Access &Event) {
  if (Event.Through && Event.Through->find(api::Role::Handle))
    return "pass a host variable, set CUBLAS_POINTER_MODE_DEVICE, or use "
           "managed memory";
  if (Event.Through && Event.Through->Api->Name.starts_with("thrust::"))
    return "pass thrust::device to run it in a kernel, copy the data back, or "
           "use managed memory";
  return Event.Writes ? "copy the data over with cudaMemcpy, move the work "
                        "into a kernel, or use managed memory"
                      : "copy the data back with cudaMemcpy, move the work "
                        "into a kernel, or use managed memory";
}

void checkHostDeref(Context &C) {
  std::vector<const Access *> Faults;
  // An allocation can be made managed only together with every access to it,
  // and an access only with every allocation that reaches it. So the fix is for
  // a group of places, and all its findings carry the same one.
  llvm::EquivalenceClasses<std::pair<uint32_t, unsigned>> Groups;
  const auto PlaceOf = [&](Id<ir::Syntax> Written) {
    return std::pair(C.M[Written].Where.In.index(), C.M[Written].Where.Begin);
  };
  for (const Access &Event : C.A.Seen.Accesses) {
    if (Event.IsOnDevice || C.A.spaceOf(Event.Pointer) != api::Space::Device ||
        isUsedEitherWay(C.A, Event.Where, Event.Pointer.Target))
      continue;
    Faults.push_back(&Event);
    Groups.insert(PlaceOf(Event.Written));
    for (const Call *Origin : originsOf(C.A, Event.Pointer.Target))
      if (Origin && Origin->Where.At->Written)
        Groups.unionSets(PlaceOf(Event.Written),
                         PlaceOf(Origin->Where.At->Written));
  }

  std::map<std::pair<uint32_t, unsigned>, FixBuilder> Builders;
  for (const Access *Event : Faults) {
    FixBuilder &Edits =
        Builders
            .try_emplace(Groups.getLeaderValue(PlaceOf(Event->Written)), C.M)
            .first->second;
    makeManaged(C.A, Event->Pointer.Target, Edits);
    synchronizeBefore(C.A, *Event, Edits);
  }

  // One warning is enough for all that a statement does to one buffer.
  llvm::DenseMap<std::tuple<const Frame *, Id<ir::Statement>, Id<Object>>,
                 const Access *>
      Firsts;
  for (const Access *Event : Faults) {
    const Id<ir::Statement> Within = Event->Where.At->Within;
    const Access *First =
        Firsts
            .try_emplace({Event->Where.In, Within, Event->Pointer.Target},
                         Event)
            .first->second;
    if (First != Event && Within &&
        C.M[First->Written].Where.Line == C.M[Event->Written].Where.Line)
      continue;
    Report R = C.report(C.M[Event->Written].Where, whatHappens(C.M, *Event) +
                                                       ", which crashes; " +
                                                       waysOut(*Event));
    R.noteCalls(Event->Where).noteOrigin(Event->Pointer, Event->Where);
    FixBuilder Builder =
        Builders.at(Groups.getLeaderValue(PlaceOf(Event->Written)));
    if (Fix Edits = Builder.take(); !Edits.empty()) {
      const Call &Origin = *originsOf(C.A, Event->Pointer.Target).front();
      R.note(C.M[Origin.Where.At->Site].CalleeName,
             "managed memory can be used by the host once the device has "
             "finished with it",
             std::move(Edits));
    }
  }
}

} // namespace cudalint::checks
