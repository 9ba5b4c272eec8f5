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
  explicit Analysis(const models::Subject &Of,
                    const models::Batch *Only = nullptr)
      : Program(Of, Only), Uses(M, Make), Gathering(world(), Uses) {}

  Evidence Uses;

private:
  Gatherer Gathering;
};

} // namespace cudalint::units

#endif // CUDALINT_UNITS_ANALYSIS_H
