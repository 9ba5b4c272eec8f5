// Adds what CUDA has removed to the toolkit's header of this name. In a CUDA
// file the prelude does that.

#ifdef __CUDA__
#include_next <cuda_runtime.h>
#else
#include <cudalint/removed_fields_begin.h>

#include_next <cuda_runtime.h>

#include <cudalint/removed_api.h>
#include <cudalint/removed_fields_end.h>
#endif
