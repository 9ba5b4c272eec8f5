// size-of-pointer.cu, corrected as the warning advises.
#include "validation.h"

const int Count = 16;

static void download(int host[Count], const int *device) {
  CHECK(cudaMemcpy(host, device, Count * sizeof(int), cudaMemcpyDeviceToHost));
}

int main() {
  int seen[Count] = {}, *values;
  CHECK(cudaMalloc(&values, Count * sizeof(int)));
  CHECK(cudaMemset(values, 0xff, Count * sizeof(int)));
  download(seen, values);
  CHECK(cudaFree(values));
  return verdict(seen[Count - 1] == -1);
}
