// Newer toolkits lack this header: see cudalint/texture_references.h.

#if __has_include_next(<cuda_texture_types.h>)
#include_next <cuda_texture_types.h>
#endif
