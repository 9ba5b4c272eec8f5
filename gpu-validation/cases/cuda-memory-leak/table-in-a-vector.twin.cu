// table-in-a-vector.cu, corrected as the warning advises.
#include "validation.h"
#include <vector>

int main() {
  const int count = 12;
  std::vector<float *> in(count), out(count);
  for (int i = 0; i < count; ++i) {
    CHECK(cudaMalloc(&in[i], 64 * sizeof(float)));
    CHECK(cudaMalloc(&out[i], 64 * sizeof(float)));
  }
  for (float *each : in)
    CHECK(cudaFree(each));
  for (float *each : out)
    CHECK(cudaFree(each));
  return verdict(true);
}
