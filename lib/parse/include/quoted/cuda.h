// Clang's runtime wrapper includes "cuda.h", which nvcc does not. It would get
// a project's own header of that name, and the toolkit's would clash with a
// project's own driver declarations. This is the little that it needs.

#ifdef CUDALINT_IN_CLANG_WRAPPER
#include <stdint.h>
#define CUDA_VERSION CUDALINT_CUDA_VERSION
typedef uint32_t cuuint32_t;
#else
#include_next "cuda.h"
#endif
