// Clang includes this cuRAND header in every CUDA file, to reconcile it with
// built-in variables that the prelude replaces. Leaving it out saves time, and
// lets a toolkit without cuRAND work.

#ifndef CUDALINT_IN_CLANG_WRAPPER
#include_next <curand_mtgp32_kernel.h>
#endif
