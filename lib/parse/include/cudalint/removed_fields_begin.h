// Gives cudaDeviceProp back the fields that CUDA 13 removed. A struct cannot be
// reopened, so until removed_fields_end.h the name of a field that it still has
// expands to those fields too.

#if CUDALINT_CUDA_VERSION >= 13000
#define asyncEngineCount                                                       \
  asyncEngineCount, clockRate, computeMode, cooperativeMultiDeviceLaunch,      \
      deviceOverlap, kernelExecTimeoutEnabled, maxTexture1DLinear,             \
      memoryClockRate, singleToDoublePrecisionPerfRatio
#endif
