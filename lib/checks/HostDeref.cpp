//===- HostDeref.cpp - cuda-host-deref ------------------------------------===//
//
// Host code reads or writes device memory.
//
//===----------------------------------------------------------------------===//

#include "checks/Alternatives.h"
#include "fixes/ManagedMemory.h"
#include "fixes/Waits.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include <map>

namespace cudalint::checks {

static bool isFault(const Analysis &A, const Access &Event) {
  return !Event.IsOnDevice && A.spaceOf(Event.Pointer) == api::Space::Device &&
         !isUsedEitherWay(A, Event.Where, Event.Pointer.Target);
}

/// An allocation can be made managed only together with every access to it, and
/// an access only with every allocation that reaches it. So the fix is for a
/// group of places, and all its faults get the same one.
static std::vector<Fix>
makeGroupsManaged(const Analysis &A, llvm::ArrayRef<const Access *> Faults) {
  using Place = std::pair<uint32_t, unsigned>;
  const auto PlaceOf = [&](Id<ir::Syntax> Written) {
    return Place(A.M[Written].Where.In.index(), A.M[Written].Where.Begin);
  };
  llvm::EquivalenceClasses<Place> Groups;
  for (const Access *Event : Faults) {
    Groups.insert(PlaceOf(Event->Written));
    for (const Call *Origin : fixes::originsOf(A, Event->Pointer.Target))
      if (Origin && Origin->Where.At->Written)
        Groups.unionSets(PlaceOf(Event->Written),
                         PlaceOf(Origin->Where.At->Written));
  }
  std::map<Place, FixBuilder> Builders;
  const auto BuilderOf = [&](const Access *Event) -> FixBuilder & {
    return Builders
        .try_emplace(Groups.getLeaderValue(PlaceOf(Event->Written)), A.M)
        .first->second;
  };
  for (const Access *Event : Faults) {
    fixes::makeManaged(A, Event->Pointer.Target, BuilderOf(Event));
    fixes::synchronizeBefore(A, *Event, BuilderOf(Event));
  }
  std::vector<Fix> Edits;
  for (const Access *Event : Faults)
    Edits.push_back(FixBuilder(BuilderOf(Event)).take());
  return Edits;
}

static std::string whatHappens(const ir::Module &M, const Access &Event) {
  const std::string Text = quote(M[Event.Written].Text);
  const std::string Verb = Event.Writes ? " writes" : " reads";
  if (!Event.Through || Event.Through->find(api::Role::Self))
    return "host code" + Verb + " device memory at " + Text;
  return Event.Through->Api->Name.str() + Verb + " device memory at " + Text +
         " on the host";
}

static llvm::StringRef waysOut(const Access &Event) {
  if (Event.Through && Event.Through->Api->Name.starts_with("curand"))
    return "pass a host buffer, or make the generator with "
           "curandCreateGenerator";
  if (Event.Through && Event.Through->Api->Name.starts_with("cublas"))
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

static void report(Context &C, const Access &Event, Fix Managed) {
  Report R =
      C.report(C.M[Event.Written].Where,
               whatHappens(C.M, Event) + ", which crashes; " + waysOut(Event));
  R.noteCalls(Event.Where)
      .noteOrigin(Event.Pointer, Event.Where)
      .noteRoute(Event.Via);
  if (Managed.empty())
    return;
  const Call &Origin = *fixes::originsOf(C.A, Event.Pointer.Target).front();
  R.note(C.M[Origin.Where.At->Site].CalleeName,
         "managed memory can be used by the host once the device has finished "
         "with it",
         std::move(Managed));
}

void checkHostDeref(Context &C) {
  std::vector<const Access *> Faults;
  for (const Access &Event : C.A.Seen.Accesses)
    if (isFault(C.A, Event))
      Faults.push_back(&Event);

  for (const Access &Event : C.A.Seen.AccessesOnOnePath)
    if (isFault(C.A, Event))
      report(C, Event, /*Managed=*/{});

  // One warning is enough for all that a statement does to one buffer.
  llvm::DenseMap<std::tuple<const Frame *, Id<ir::Statement>, Id<Object>>,
                 unsigned>
      FirstLines;
  for (auto [Event, Managed] :
       llvm::zip_equal(Faults, makeGroupsManaged(C.A, Faults))) {
    const Id<ir::Statement> Within = Event->Where.At->Within;
    const unsigned Line = C.M[Event->Written].Where.Line;
    const auto [First, IsFirst] = FirstLines.try_emplace(
        {Event->Where.In, Within, Event->Pointer.Target}, Line);
    if (IsFirst || !Within || First->second != Line)
      report(C, *Event, std::move(Managed));
  }
}

} // namespace cudalint::checks
