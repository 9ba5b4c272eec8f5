// A destructor gives device memory to `free`.
//
// fails: signal SIGSEGV
#include "validation.h"

struct Buffer {
  float *data;
  explicit Buffer(int count) {
    CHECK(cudaMalloc(&data, count * sizeof(float)));
  }
  Buffer(const Buffer &) = delete;
  ~Buffer() { free(data); }
};

int main() {
  float first = 1;
  {
    Buffer buffer(64);
    CHECK(cudaMemset(buffer.data, 0, 64 * sizeof(float)));
    CHECK(
        cudaMemcpy(&first, buffer.data, sizeof first, cudaMemcpyDeviceToHost));
  }
  return verdict(first == 0);
}
