//===- PitchedMemory.cpp - Steps through pitched memory -------------------===//

#include "models/PitchedMemory.h"
#include "engine/Evaluate.h"

namespace cudalint::models {

const Polynomial *reachOf(engine::Machine &E, const State &S,
                          const Value &Pointer, Id<ir::Type> Element) {
  const Term *Last = S.Known.greatest(*Pointer.Number, E.Make);
  return Last ? E.Make.apply(ir::Operator::Add, Last->Value,
                             E.Make.constant(int64_t(E.M.sizeOf(Element))))
              : nullptr;
}

void PitchedMemory::after(const ir::Instruction &I, State &S, Value &Result) {
  if (I.Written && Result.isPointer() && Places[Result.Target].Pitch)
    W.Seen.Steps.push_back({E.site(I), Store.now(), Buffers.snapshot(S, Result),
                            &indexOf(E, I, S),
                            reachOf(E, S, Result, I.OfType)});
}

} // namespace cudalint::models
