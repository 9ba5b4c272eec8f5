// `&p[i]`, `&p->member` and `sizeof *p` read nothing.
#include "validation.h"

struct Pair {
  int first, second;
};

int main() {
  Pair *pairs;
  CHECK(cudaMalloc(&pairs, 4 * sizeof *pairs));
  CHECK(cudaMemset(pairs, 0, 4 * sizeof pairs[0]));
  int nine = 9;
  Pair *third = &pairs[2], seen;
  CHECK(cudaMemcpy(&third->second, &nine, sizeof third->second,
                   cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(&seen, &*third, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(pairs));
  return verdict(seen.first == 0 && seen.second == 9);
}
