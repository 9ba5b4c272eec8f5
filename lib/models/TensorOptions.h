//===- TensorOptions.h - Which device a PyTorch call asks for ---*- C++ -*-===//
//
// A `TensorOptions` or a `Device` is modelled as one number that fills it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_TENSOROPTIONS_H
#define CUDALINT_MODELS_TENSOROPTIONS_H

#include "models/CudaModel.h"
#include "models/Spaces.h"

namespace cudalint::models {

/// Nothing if no device is named; Unknown if one may be.
using DeviceWish = std::optional<api::Space>;

bool isTensor(const ir::Module &M, Id<ir::Type> T);

class TensorOptions final : public CudaModel {
public:
  TensorOptions(World &W, const Spaces &Places)
      : CudaModel(W), Places(Places) {}

  /// The last device that the arguments of \p I name, from \p First on.
  DeviceWish wishOf(const ir::Instruction &I, unsigned First, State &S);

private:
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  DeviceWish wishAt(const ir::Instruction &I, unsigned Position, State &S);
  DeviceWish wishOfType(const Value &Given, bool IsReference, State &S);

  const Spaces &Places;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_TENSOROPTIONS_H
