//===- AnalyseFile.h - From one job to its findings -------------*- C++ -*-===//
//
// Parses, lowers and checks. This is the work of one worker process.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DRIVER_ANALYSEFILE_H
#define CUDALINT_DRIVER_ANALYSEFILE_H

#include "driver/FileResult.h"

namespace cudalint::driver {

/// What to return beside the findings.
struct Extras {
  bool Dependencies = false;
  bool IR = false;
};

FileResult analyseFile(const frontend::Job &Work,
                       const checks::Options &Settings, Extras Wanted);

} // namespace cudalint::driver

#endif // CUDALINT_DRIVER_ANALYSEFILE_H
