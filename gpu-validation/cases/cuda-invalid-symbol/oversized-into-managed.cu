// The target is a managed buffer smaller than the copy, so the fix must bound
// the size too.
//
// fails: cuda-error cudaErrorInvalidSymbol
#include "validation.h"
#include <string.h>

int main() {
  char label[256] = "run";
  bool right = true;
  for (int round = 0; round < 4; ++round) {
    strcat(label, "+");
    int length = strlen(label);
    char *shared;
    CHECK(cudaMallocManaged(&shared, (length + 1) * sizeof(char)));
    CHECK(cudaMemcpyToSymbol(shared, &label, sizeof(label), 0,
                             cudaMemcpyHostToDevice));
    right = right && strcmp(shared, label) == 0;
    CHECK(cudaFree(shared));
  }
  return verdict(right);
}
