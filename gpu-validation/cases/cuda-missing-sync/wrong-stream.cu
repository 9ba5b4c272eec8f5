// The host waits for one stream and reads what another is downloading.
//
// fails: wrong-data
#include "validation.h"

__global__ void slowAnswer(int *answer) {
  stall(500000000);
  *answer = 42;
}

int main() {
  cudaStream_t busy, idle;
  CHECK(cudaStreamCreate(&busy));
  CHECK(cudaStreamCreate(&idle));
  int *answer, *pinned;
  CHECK(cudaMalloc(&answer, sizeof(int)));
  CHECK(cudaMallocHost(&pinned, sizeof(int)));
  *pinned = 0;
  slowAnswer<<<1, 1, 0, busy>>>(answer);
  CHECK(cudaMemcpyAsync(pinned, answer, sizeof(int), cudaMemcpyDeviceToHost,
                        busy));
  CHECK(cudaStreamSynchronize(idle));
  bool right = *pinned == 42;
  CHECK(cudaFree(answer));
  CHECK(cudaFreeHost(pinned));
  return verdict(right);
}
