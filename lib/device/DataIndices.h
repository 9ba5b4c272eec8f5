//===- DataIndices.h - Races through an index that is data ------*- C++ -*-===//
//
// Nobody knows where such an access lands. It meets another thread all the same
// if every place would.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_DEVICE_DATAINDICES_H
#define CUDALINT_DEVICE_DATAINDICES_H

#include "device/Trace.h"

namespace cudalint::device {

/// A touch within its thread's trace.
struct Access {
  const Touch *Does;
  const Trace *By;
};

struct Meeting {
  Access Write;
  Access Other;
  /// The number of threads that update fewer elements, if that is the cause.
  int64_t Crowd = 0;
};

/// Among the first \p Epochs of the threads of one block.
std::vector<Meeting> findCrowds(const Setup &Launch,
                                llvm::ArrayRef<Trace> Block, size_t Epochs);
std::vector<Meeting> findEarlyLookups(const Setup &Launch,
                                      llvm::ArrayRef<Trace> Block,
                                      size_t Epochs);

} // namespace cudalint::device

#endif // CUDALINT_DEVICE_DATAINDICES_H
