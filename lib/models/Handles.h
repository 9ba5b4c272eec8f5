//===- Handles.h - Streams, events, arrays and the like ---------*- C++ -*-===//
//
// A handle points to an object of its own, which holds its one setting. Any
// library function that is given a handle is taken to use it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_HANDLES_H
#define CUDALINT_MODELS_HANDLES_H

#include "models/Heap.h"

namespace cudalint::models {

/// What \p Handle was created with or last set to, if that is known.
std::optional<int64_t> settingOf(engine::Machine &E, const Value &Handle,
                                 const State &S);

class Handles final : public CudaModel {
public:
  Handles(World &W, const Spaces &Places, Heap &Buffers)
      : CudaModel(W), Places(Places), Buffers(Buffers) {}

private:
  void describeCall(Call &Event, const Paths &P) override;
  void onCall(const Call &Event, Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;
  void beforeUnknownCall(const ir::Instruction &I, Paths &P) override;
  void onLaunch(const Launch &Event, Paths &P) override;
  void onAccess(const Access &Event, const Paths &P) override;
  bool needsExactRound(const Contents &Before, const Contents &After) override;
  bool joinObjects(Facts &Into, const Facts &From) override;

  Value create(const Call &Own, const Call &Event, State &S);
  Id<Object> backingOf(const Call &Own, const State &S) const;
  void resetDevice(const Call &Event, State &S);
  void observeArguments(const ir::Instruction &I, const Paths &P);
  void observe(const ir::Instruction &I, unsigned Position, const Paths &P);
  void observeAddress(Site Where, Id<ir::Syntax> Written, const Value &Pointer,
                      const Paths &P);
  void record(HandleMisuse Found, const Paths &P);

  const Spaces &Places;
  Heap &Buffers;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_HANDLES_H
