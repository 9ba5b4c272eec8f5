// An event, not the stream, is what the host waits for.
#include "validation.h"

__global__ void slowAnswer(int *answer) {
  stall(500000000);
  *answer = 42;
}

int main() {
  cudaStream_t stream;
  cudaEvent_t done;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaEventCreate(&done));
  int *answer;
  CHECK(cudaMallocHost(&answer, sizeof(int)));
  *answer = 0;
  slowAnswer<<<1, 1, 0, stream>>>(answer);
  CHECK(cudaEventRecord(done, stream));
  CHECK(cudaEventSynchronize(done));
  bool right = *answer == 42;
  CHECK(cudaFreeHost(answer));
  return verdict(right);
}
