// A member that was never set is freed; it holds what the heap's last user left
// there.
//
// fails: cuda-error cudaErrorInvalidValue
#include "validation.h"
#include <string.h>

struct Tensor {
  char name[32];
  float *values, *gradients;
};

static void greet() {
  char *volatile text = (char *)malloc(sizeof(Tensor));
  memset(text, '-', sizeof(Tensor) - 1);
  text[sizeof(Tensor) - 1] = 0;
  puts(text);
  free(text);
}

int main() {
  CHECK(cudaSetDevice(0));
  greet();
  Tensor *tensor = (Tensor *)malloc(sizeof(Tensor));
  CHECK(cudaMalloc(&tensor->values, 16 * sizeof(float)));
  bool right = tensor->values != nullptr;
  CHECK(cudaFree(tensor->values));
  CHECK(cudaFree(tensor->gradients));
  free(tensor);
  return verdict(right);
}
