// Newer toolkits lack this header: see cudalint/texture_references.h.

#if __has_include_next(<texture_fetch_functions.h>)
#include_next <texture_fetch_functions.h>
#endif
