//===- Retention.cpp - Keeps the terms that events refer to ---------------===//

#include "models/Retention.h"

namespace cudalint::models {

void Retention::keep(const Snapshot &Pointer) {
  Make.keep(Pointer.Number);
  Make.keep(Pointer.Extent);
}

void Retention::keep(const Work::Use &Use) {
  Make.keep(Use.First);
  Make.keep(Use.End);
}

void Retention::keep(const Work &Event) {
  Make.keep(Event.Stream.Number);
  for (const Work::Use &Each : Event.Uses)
    keep(Each);
}

void Retention::keep(const Call &Event) {
  for (const Operand &Each : Event.Operands) {
    keep(Each);
    keep(Each.Held);
    Make.keep(Each.Covers);
  }
}

void Retention::keep(const Launch &Event) {
  for (const Term *Size :
       llvm::concat<const Term *const>(Event.Grid, Event.Block))
    Make.keep(Size);
  Make.keep(Event.SharedBytes);
  for (const Snapshot &Each : Event.Arguments)
    keep(Each);
  for (const Work::Use &Each : Event.Uses)
    keep(Each);
}

void Retention::keep(const Step &Event) {
  keep(Event.Pointer);
  Make.keep(Event.Index);
  Make.keep(Event.Reach);
}

template <typename T>
void Retention::keepNew(const std::deque<T> &All, size_t &Done) {
  for (; Done != All.size(); ++Done)
    keep(All[Done]);
}

void Retention::onEntryEnd() {
  keepNew(W.Seen.Works, Works);
  keepNew(W.Seen.Accesses, Accesses);
  keepNew(W.Seen.Calls, Calls);
  keepNew(W.Seen.Launches, Launches);
  keepNew(W.Seen.Steps, Steps);
  keepNew(W.Seen.AccessesOnOnePath, AccessesOnOnePath);
  keepNew(W.Seen.CallsOnOnePath, CallsOnOnePath);
}

} // namespace cudalint::models
