// The symbol's address is cast to `void *`; the cast has to go with the `&`.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"

struct Plan {
  int scale, shift;
};
__constant__ Plan activePlan;
__device__ int answer;

__global__ void evaluate() { answer = 6 * activePlan.scale + activePlan.shift; }

int main() {
  Plan plan = {7, 3};
  CHECK(cudaMemcpyToSymbol((void *)&activePlan, &plan, sizeof plan));
  evaluate<<<1, 1>>>();
  int seen = 0;
  CHECK(cudaMemcpyFromSymbol(&seen, answer, sizeof seen));
  return verdict(seen == 45);
}
