// -1 and 0x3f are meant as byte patterns.
#include "validation.h"

int main() {
  int seen[8], *distances;
  CHECK(cudaMalloc(&distances, sizeof seen));
  CHECK(cudaMemset(distances, 0x3f, 8 * sizeof(int)));
  CHECK(cudaMemset(distances, -1, 4 * sizeof(int)));
  CHECK(cudaMemcpy(seen, distances, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(distances));
  return verdict(seen[3] == -1 && seen[4] == 0x3f3f3f3f);
}
