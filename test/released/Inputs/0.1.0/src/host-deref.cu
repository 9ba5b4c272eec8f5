// Sets every bit of a GPU buffer and verifies the outcome.
#include <cuda_runtime.h>
#include <cstdio>

#define WORDS 512

int main() {
  unsigned *buf;
  if (cudaMalloc((void **)&buf, WORDS * sizeof(unsigned)) != cudaSuccess) return 2;
  cudaMemset(buf, 0xff, WORDS * sizeof(unsigned));
  cudaDeviceSynchronize();

  int wrong = 0;
  for (int i = 0; i < WORDS; i++) {
    if (buf[i] != 0xffffffffu) wrong++;
  }
  printf("%d mismatches\n", wrong);
  bool ok = wrong == 0;
  cudaFree(buf);
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
