// A destructor frees one of its two members.
//
// sanitizer: memcheck: Leaked 128 bytes
#include "validation.h"

struct Layer {
  float *weights, *biases;
  Layer() {
    CHECK(cudaMalloc(&weights, 256 * sizeof(float)));
    CHECK(cudaMalloc(&biases, 32 * sizeof(float)));
  }
  Layer(const Layer &) = delete;
  ~Layer() {
    CHECK(cudaFree(weights));
  }
};

int main() {
  float first = 1;
  {
    Layer layer;
    CHECK(cudaMemset(layer.biases, 0, 32 * sizeof(float)));
    CHECK(cudaMemcpy(&first, layer.biases, sizeof first,
                     cudaMemcpyDeviceToHost));
  }
  return verdict(first == 0);
}
