//===- Analysis.h - A program, with the evidence about units ----*- C++ -*-===//
//
// This is what checks and fixes read.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_UNITS_ANALYSIS_H
#define CUDALINT_UNITS_ANALYSIS_H

#include "models/Program.h"
#include "units/Gatherer.h"

namespace cudalint::units {

using models::Call;
using models::Site;
using models::Snapshot;
using models::Terms;
using models::Value;

class Analysis : public models::Program {
public:
  Analysis(const ir::Module &M, const api::Wrappers &Declared,
           engine::Budgets Limits = {}, bool AssumesLargeBuffers = false)
      : Program(M, Declared, Limits, AssumesLargeBuffers), Uses(M, Make),
        Gathering(world(), Uses) {}

  Evidence Uses;

private:
  Gatherer Gathering;
};

} // namespace cudalint::units

#endif // CUDALINT_UNITS_ANALYSIS_H
