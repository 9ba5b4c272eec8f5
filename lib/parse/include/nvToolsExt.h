// CUDA 12.9 removed NVTX 2, whose functions live on in NVTX 3.

#if __has_include_next(<nvToolsExt.h>)
#include_next <nvToolsExt.h>
#else
#include <nvtx3/nvToolsExt.h>
#endif
