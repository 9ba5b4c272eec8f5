// Shades a four-channel float image and downloads it.
#include <cuda_runtime.h>
#include <vector>

__global__ void shade(float4 *img) {
  img[blockIdx.x * blockDim.x + threadIdx.x] = make_float4(0.1f, 0.2f, 0.3f, 1.0f);
}

int main() {
  const int w = 32, h = 12;
  float4 *frame;
  cudaMalloc(&frame, w * h * sizeof(float4));
  shade<<<h, w>>>(frame);

  std::vector<float4> picture(w * h);
  cudaMemcpy(picture.data(), frame, w * h * sizeof(float), cudaMemcpyDeviceToHost);
  bool ok = true;
  for (const float4 &p : picture) ok = ok && p.w == 1.0f;
  cudaFree(frame);
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
