// Searched first in a project that has a cuda.h of its own, which Clang's
// runtime wrapper would take for the toolkit's.

#ifdef CUDALINT_IN_CLANG_WRAPPER
#include CUDALINT_DRIVER_HEADER
#else
#include_next "cuda.h"
#endif
