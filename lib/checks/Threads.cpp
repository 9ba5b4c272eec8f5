//===- Threads.cpp - Words for the threads of a replay --------------------===//

#include "checks/Threads.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::checks {

using namespace llvm;

static std::string nameIndex(const device::Index &Which,
                             const device::Index &Sizes) {
  const size_t Axes = Sizes[2] > 1 ? 3 : Sizes[1] > 1 ? 2 : 1;
  const std::string List =
      join(map_range(ArrayRef(Which).take_front(Axes), itostr), ", ");
  return Axes == 1 ? List : "(" + List + ")";
}

std::string nameThread(const Replay &Run, const device::ThreadId &Which) {
  return "thread " + nameIndex(Which.Thread, Run.Launch.Block);
}

std::string nameThreadOfGrid(const Replay &Run, const device::ThreadId &Which) {
  const bool IsAlone = Run.Launch.Grid == device::Index{1, 1, 1};
  return nameThread(Run, Which) +
         (IsAlone ? ""
                  : " of block " + nameIndex(Which.Block, Run.Launch.Grid));
}

std::string describeInputs(const ir::Module &M, const Replay &Run) {
  constexpr size_t MaxInputs = 4;
  SmallVector<std::string> Inputs;
  for (const auto &[Parameter, Given] :
       zip(Run.Launch.Kernel->Parameters, Run.Launch.Arguments))
    if (M.is(M[Parameter].OfType, ir::Type::Kind::Integer) &&
        Given.isNumber() && !M[Parameter].Name.empty() &&
        Inputs.size() != MaxInputs)
      Inputs.push_back(M[Parameter].Name + " = " + itostr(Given.Number));
  return Inputs.empty() ? "" : "with " + join(Inputs, " and ") + ", ";
}

void noteLaunch(Report &R, const ir::Module &M, const Replay &Run,
                const Twine &Message) {
  const Site Where = Run.Shape->Of->Where;
  R.note(M[Where.At->Written].Where, Message).noteCalls(Where);
}

std::string nameRegion(const Context &C, const Replay &Run,
                       Id<device::Region> Target) {
  if (!Target)
    return "";
  if (const Id<ir::Variable> Name = Run.Launch.Regions[Target].Name;
      Name && !C.M[Name].Name.empty())
    return quote(C.M[Name].Name);
  const Launch &Event = *Run.Shape->Of;
  for (const auto &[Position, Given] : enumerate(Run.Launch.Arguments))
    if (const Id<ir::Syntax> Written = Event.written(C.M, Position);
        Given.Target == Target && Given.Number == 0 && Written)
      return quote(C.M.withoutCasts(Written).Text);
  return "";
}

} // namespace cudalint::checks
