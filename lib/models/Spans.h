//===- Spans.h - The bytes that a library call touches ----------*- C++ -*-===//

#ifndef CUDALINT_MODELS_SPANS_H
#define CUDALINT_MODELS_SPANS_H

#include "models/CudaModel.h"
#include "models/Spaces.h"

namespace cudalint::models {

/// Gives the operands of a call their Covers, and stores the counts that
/// libraries answer with.
class Spans final : public CudaModel {
public:
  Spans(World &W, const Spaces &Places) : CudaModel(W), Places(Places) {}

private:
  void describeCall(Call &Event, const Paths &P) override;
  std::optional<Value> applyCall(const Call &Own, const Call &Event,
                                 State &S) override;

  Value argument(const Call &Event, unsigned Position, State &S);
  const Term *elementSize(const Call &Event, const Operand &Buffer, State &S);
  const Term *points(const Call &Event, const api::BoundSpan &Span, State &S);
  const Term *elements(const Call &Event, const api::BoundSpan &Span, State &S);
  const Term *covered(const Call &Event, const Operand &Buffer, State &S);

  const Spaces &Places;
};

/// The length of the text at \p Pointer, which is the same for as long as the
/// text is.
const Term *lengthOfText(engine::Machine &E, const Value &Pointer, State &S);

} // namespace cudalint::models

#endif // CUDALINT_MODELS_SPANS_H
