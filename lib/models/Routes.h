//===- Routes.h - Whether one path alone is a witness -----------*- C++ -*-===//
//
// A fault that only some of the paths have is reported if one of those is
// surely feasible. Code out of sight that only this path has called may never
// return.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_MODELS_ROUTES_H
#define CUDALINT_MODELS_ROUTES_H

#include "models/CudaModel.h"

namespace cudalint::models {

/// What sets \p S apart from the others of \p P, or from the paths on which
/// nothing failed. Empty if no run is sure to get here that way.
Route routeOf(const State &S, const Paths &P);

/// Whether the path has called code out of sight since its last branch, as one
/// does that reports a fatal error.
bool mayHaveEnded(const State &S);

class Routes final : public CudaModel {
public:
  using CudaModel::CudaModel;

private:
  void onUnseenCode(const ir::Instruction &I, State &S,
                    bool RunsOurCode) override;
  void joinPaths(Facts &Into, const Facts &From) override;
};

} // namespace cudalint::models

#endif // CUDALINT_MODELS_ROUTES_H
