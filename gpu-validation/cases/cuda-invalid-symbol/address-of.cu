// `&symbol` goes to `cudaMemcpyFromSymbolAsync`.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

__device__ int arrivals;

__global__ void arrive() { atomicAdd(&arrivals, 1); }

int main() {
  int seen = 0;
  arrive<<<3, 10>>>();
  CHECK(cudaMemcpyFromSymbolAsync(&seen, &arrivals, sizeof seen, 0,
                                  cudaMemcpyDeviceToHost, 0));
  CHECK(cudaStreamSynchronize(0));
  return verdict(seen == 30);
}
