#include "validation.h"
#include <cufft.h>

int main() {
  const int n = 1024;
  cufftReal *signal;
  cufftComplex *spectrum, first;
  CHECK(cudaMalloc(&signal, n * sizeof(cufftReal)));
  CHECK(cudaMalloc(&spectrum, (n / 2 + 1) * sizeof(cufftComplex)));
  CHECK(cudaMemset(signal, 0, n * sizeof(cufftReal)));
  cufftHandle plan;
  if (cufftPlan1d(&plan, n, CUFFT_R2C, 1) != CUFFT_SUCCESS)
    stopWithError("cufftPlan1d");
  cufftExecR2C(plan, signal, spectrum);
  CHECK(cudaMemcpy(&first, spectrum, sizeof first, cudaMemcpyDeviceToHost));
  cufftDestroy(plan);
  CHECK(cudaFree(signal));
  CHECK(cudaFree(spectrum));
  return verdict(first.x == 0);
}
