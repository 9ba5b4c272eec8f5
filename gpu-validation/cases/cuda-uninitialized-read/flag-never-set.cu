// A kernel only lowers a flag, and nothing has raised it.
//
// fails: wrong-data
#include "validation.h"

__global__ void vet(const int *values, int *valid) {
  if (values[threadIdx.x] < 0)
    *valid = 0;
}

int main() {
  int host[4] = {1, 2, 3, 4}, isValid = 1, *values, *valid;
  CHECK(cudaMalloc(&values, sizeof host));
  CHECK(cudaMalloc(&valid, sizeof isValid));
  CHECK(cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice));
  vet<<<1, 4>>>(values, valid);
  CHECK(cudaMemcpy(&isValid, valid, sizeof isValid, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  CHECK(cudaFree(valid));
  return verdict(isValid == 1);
}
