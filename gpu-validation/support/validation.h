// How a program tells the runner what happened: one "result:" line and an exit
// status that agrees with it. The runner puts this file beside every program.
#ifndef GPU_VALIDATION_H
#define GPU_VALIDATION_H

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

static inline void stopWithError(const char *Name) {
  printf("result: cuda-error %s\n", Name);
  exit(2);
}

/// Stops at the first error of the runtime API.
#define CHECK(Call)                                                            \
  do {                                                                         \
    cudaError_t Status = (Call);                                               \
    if (Status != cudaSuccess)                                                 \
      stopWithError(cudaGetErrorName(Status));                                 \
  } while (0)

/// The value for main to return. A pending error outranks the comparison.
static inline int verdict(int DataIsRight) {
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaGetLastError());
  puts(DataIsRight ? "result: correct" : "result: wrong-data");
  return DataIsRight ? 0 : 1;
}

#ifdef __CUDACC__
/// Keeps a thread busy. Each multiprocessor has a clock of its own, and a block
/// that is preempted may go on on another, so a jump counts for nothing.
static __device__ inline void stall(long long Cycles) {
  for (long long Last = clock64(); Cycles > 0;) {
    const long long Now = clock64();
    if (Now > Last && Now - Last < 1000000)
      Cycles -= Now - Last;
    Last = Now;
  }
}
#endif

#endif // GPU_VALIDATION_H
