// Subtracts one array from another on the GPU.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { std::printf("line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(2); } } while (0)

__global__ void subtract(const int* x, const int* y, int* diff, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) diff[i] = x[i] - y[i];
}

int main() {
  const int n = 200;
  const size_t bytes = n * sizeof(int);
  int *x = new int[n], *y = new int[n], *diff = new int[n];
  for (int i = 0; i < n; ++i) { x[i] = 3 * i; y[i] = i; }
  int *gx, *gy, *gdiff;
  CK(cudaMalloc(&gx, bytes));
  CK(cudaMalloc(&gy, bytes));
  CK(cudaMalloc(&gdiff, bytes));
  CK(cudaMemcpy(gx, x, bytes, cudaMemcpyHostToDevice));
  CK(cudaMemcpy(gy, y, bytes, cudaMemcpyHostToDevice));
  subtract<<<2, 128>>>(x, y, diff, n);
  CK(cudaMemcpy(diff, gdiff, bytes, cudaMemcpyDeviceToHost));
  bool ok = true;
  for (int i = 0; i < n; ++i) ok = ok && diff[i] == 2 * i;
  CK(cudaFree(gx)); CK(cudaFree(gy)); CK(cudaFree(gdiff));
  delete[] x; delete[] y; delete[] diff;
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
