// One stream downloads what a kernel in another has yet to write.
//
// fails: wrong-data
#include "validation.h"

__global__ void slowAnswer(int *answer) {
  stall(500000000);
  *answer = 42;
}

int main() {
  cudaStream_t compute, transfer;
  CHECK(cudaStreamCreate(&compute));
  CHECK(cudaStreamCreate(&transfer));
  int *answer, *pinned;
  CHECK(cudaMalloc(&answer, sizeof(int)));
  CHECK(cudaMallocHost(&pinned, sizeof(int)));
  CHECK(cudaMemset(answer, 0, sizeof(int)));
  slowAnswer<<<1, 1, 0, compute>>>(answer);
  CHECK(cudaMemcpyAsync(pinned, answer, sizeof(int), cudaMemcpyDeviceToHost,
                        transfer));
  CHECK(cudaDeviceSynchronize());
  bool right = *pinned == 42;
  CHECK(cudaFreeHost(pinned));
  CHECK(cudaFree(answer));
  return verdict(right);
}
