// `cudaStreamWaitEvent` holds up a stream, but not the host.
//
// fails: wrong-data
#include "validation.h"

__global__ void slowAnswer(int *answer) {
  stall(500000000);
  *answer = 42;
}

int main() {
  cudaStream_t producer, consumer;
  cudaEvent_t ready;
  CHECK(cudaStreamCreate(&producer));
  CHECK(cudaStreamCreate(&consumer));
  CHECK(cudaEventCreate(&ready));
  int *answer;
  CHECK(cudaMallocHost(&answer, sizeof(int)));
  *answer = 0;
  slowAnswer<<<1, 1, 0, producer>>>(answer);
  CHECK(cudaEventRecord(ready, producer));
  CHECK(cudaStreamWaitEvent(consumer, ready));
  bool right = *answer == 42;
  CHECK(cudaFreeHost(answer));
  return verdict(right);
}
