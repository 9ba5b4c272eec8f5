//===- DataRace.cpp - cuda-data-race --------------------------------------===//
//
// Two threads touch the same bytes with no barrier between, and one writes.
//
//===----------------------------------------------------------------------===//

#include "checks/Threads.h"
#include "fixes/KernelFixes.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::checks {

using device::Deed;
using device::Race;
using device::Touch;
using llvm::formatv;

/// The element as `tile[3]`, where the array and the index are known.
static std::string nameElement(const Context &C, const Replay &Run,
                               const Deed &Write) {
  const Id<ir::Variable> Array =
      Write.Address.Target ? Run.Launch.Regions[Write.Address.Target].Name
                           : Id<ir::Variable>();
  if (!Array || Write.Address.Token != 0 ||
      C.M.sizeOf(C.M.innermostElement(C.M[Array].OfType)) != Write.Size)
    return quote(llvm::StringRef(C.M[Write.Written].Text).ltrim('&'));
  std::string Text = C.M[Array].Name;
  int64_t Offset = Write.Address.Number;
  for (Id<ir::Type> T = C.M[Array].OfType; C.M.is(T, ir::Type::Kind::Array);
       T = C.M[T].Element) {
    const auto Stride = int64_t(C.M.sizeOf(C.M[T].Element));
    Text += formatv("[{0}]", Offset / Stride);
    Offset %= Stride;
  }
  return quote(Text);
}

static std::string describe(const Context &C, const Replay &Run,
                            const Race &Fault) {
  const auto &[Write, Other, Between, Crowd] = Fault;
  if (Crowd != 0)
    return formatv("{0} threads update {1} at once, in an array with fewer "
                   "elements, so two of them meet",
                   Crowd, C.quoted(Write.Written));
  const auto Name = [&, AreApart = Write.By.Block !=
                                   Other.By.Block](const Deed &Each) {
    return AreApart ? nameThreadOfGrid(Run, Each.By) : nameThread(Run, Each.By);
  };
  const std::string Verb = Other.Is == Touch::Kind::Read ? "read" : "write";
  const std::string Start =
      Name(Write) + " writes " + nameElement(C, Run, Write);
  if (Other.Round != 0 && Write.Round == Other.Round + 1)
    return formatv("{0} in round {1} while {2} may still {3} it from round {4}",
                   Start, Write.Round, Name(Other), Verb, Other.Round);
  return Start + " while " + Name(Other) + " may " + Verb + " it";
}

static llvm::StringRef adviceFor(const Replay &Run, const Race &Fault) {
  if (Fault.Crowd != 0 ||
      (Fault.Write.Updates && Fault.Write.Written == Fault.Other.Written))
    return "make the update atomic";
  if (!isShared(Run.Launch, Fault.Write))
    return Fault.Other.Is == Touch::Kind::Read
               ? "write the result to another buffer, or use atomics"
               : "give each thread an element of its own, or use atomics";
  return "put a barrier between the two";
}

static void report(Context &C, const Replay &Run,
                   llvm::ArrayRef<const Race *> Faults) {
  const Race &First = *Faults.front();
  Report R =
      C.report(C.M[First.Write.Written].Where,
               describe(C, Run, First) + "; the result depends on timing; " +
                   adviceFor(Run, First));
  llvm::SmallDenseSet<unsigned> Noted = {C.M[First.Write.Written].Where.Begin};
  for (const Race *Each : Faults) {
    for (const Deed *Part : {&Each->Other, &Each->Write})
      if (const ir::Range &Where = C.M[Part->Written].Where;
          Noted.insert(Where.Begin).second)
        R.note(Where,
               (Each == &First
                    ? nameThread(Run, Part->By)
                    : std::string("with no barrier between, another thread")) +
                   (Part->Is == Touch::Kind::Read ? " reads " : " writes ") +
                   C.quoted(Part->Written) + " here");
  }
  noteLaunch(R, C.M, Run,
             formatv("in this launch, with {0} threads in a block",
                     device::volumeOf(Run.Launch.Block)));
  if (Fix Edits = adviceFor(Run, First) == "make the update atomic"
                      ? fixes::makeAtomic(C.M, First.Write)
                      : Fix();
      !Edits.empty())
    R.note(C.M[First.Write.Written].Where,
           "atomicAdd lets all the threads add to it", std::move(Edits));
  const Deed &Later =
      First.Write.Gates > First.Other.Gates ? First.Write : First.Other;
  if (isShared(Run.Launch, First.Write) &&
      First.Write.Gates != First.Other.Gates && Later.Gate &&
      adviceFor(Run, First).contains("barrier")) {
    FixBuilder Edits(C.M);
    Edits.insertBefore(C.M[Later.Gate], {"__syncthreads();"});
    R.note(C.M[Later.Gate].Where.start(),
           "all threads of the block come here between the two", Edits.take());
  }
}

void checkDataRace(Context &C) {
  for (const Replay &Run : C.A.Witnessed.Replays) {
    // Writes with wrong indices also meet within the array, by the same
    // mistake.
    if (llvm::any_of(Run.Found.Missteps, [](const device::Misstep &Each) {
          return Each.Writes || Each.Is != device::Misstep::Kind::OutOfBounds;
        }))
      continue;
    std::vector<llvm::SmallVector<const Race *>> Groups;
    for (const Race &Each : Run.Found.Races) {
      auto Group = llvm::find_if(Groups, [&](const auto &Known) {
        return Known.front()->Write.Address.Target ==
                   Each.Write.Address.Target &&
               (Known.front()->Between == Each.Between ||
                Known.front()->Write.Written == Each.Write.Written);
      });
      (Group == Groups.end() ? Groups.emplace_back() : *Group).push_back(&Each);
    }
    for (const auto &Faults : Groups)
      report(C, Run, Faults);
  }
}

} // namespace cudalint::checks
