#include <cuda.h>
#include <cuda_runtime_api.h>
