// One flag chooses both the allocator and how the buffer is read.
#include "validation.h"

static int firstOfCleared(bool onDevice) {
  int *values, first = -1;
  if (onDevice) {
    CHECK(cudaMalloc(&values, 4 * sizeof(int)));
    CHECK(cudaMemset(values, 0, 4 * sizeof(int)));
  } else {
    values = (int *)calloc(4, sizeof(int));
  }
  if (onDevice) {
    CHECK(cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
  } else {
    first = values[0];
    free(values);
  }
  return first;
}

int main(int argc, char **) {
  return verdict(firstOfCleared(argc > 1) == 0 &&
                 firstOfCleared(argc <= 1) == 0);
}
