// A struct carries a host pointer into a kernel, which only follows its device
// pointer.
#include "validation.h"

struct Mirror {
  int *host, *device;
};

__global__ void fill(Mirror mirror) {
  mirror.device[threadIdx.x] = threadIdx.x;
}

int main() {
  int cells[8] = {};
  Mirror mirror = {cells, nullptr};
  CHECK(cudaMalloc(&mirror.device, sizeof cells));
  fill<<<1, 8>>>(mirror);
  CHECK(cudaMemcpy(mirror.host, mirror.device, sizeof cells,
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(mirror.device));
  return verdict(cells[7] == 7);
}
