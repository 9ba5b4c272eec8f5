//===- Gatherer.h - Collects the evidence about units -----------*- C++ -*-===//

#ifndef CUDALINT_UNITS_GATHERER_H
#define CUDALINT_UNITS_GATHERER_H

#include "models/CudaModel.h"
#include "units/Evidence.h"

namespace cudalint::units {

class Gatherer final : public models::CudaModel {
public:
  Gatherer(models::World &W, Evidence &Uses);

private:
  using Value = engine::Value;
  using State = engine::State;
  using Paths = engine::Paths;
  using Call = models::Call;

  void after(const ir::Instruction &I, State &S, Value &Result) override;
  void onAssign(Id<ir::Variable> Slot, const Term &Assigned) override;
  void onParameter(const ir::Function &F, unsigned Position,
                   const Value &Given) override;
  void onAccess(const models::Access &Event, const Paths &P) override;
  void onCall(const Call &Event, Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  void onLaunch(const models::Launch &Event, Paths &P) override;

  void noteIndex(const Term &Index, const Reason &Why, const State &S);
  void noteStep(const ir::Instruction &I, const State &S, const Value &Result);
  void noteArithmetic(const ir::Instruction &I, const Term &Result);

  Evidence &Uses;
};

} // namespace cudalint::units

#endif // CUDALINT_UNITS_GATHERER_H
