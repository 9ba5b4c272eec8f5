#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int *makeCounters(int count);

#ifdef __cplusplus
}
#endif
