// What CUDA 12 and 13 removed is still understood.
// RUN: %exits 1 %lint %s | FileCheck %s --implicit-check-not=warning:

texture<float, 2> heights;
texture<uchar4, 2, cudaReadModeNormalizedFloat> colours;
texture<int> indices;
surface<void, 2> canvas;

#if __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *address, double value) { return *address += value; }
#endif

__global__ void draw(float *out) {
  float4 colour = tex2D(colours, 1.f, 2.f);
  *out = tex2D(heights, 0, 0) + tex1Dfetch(indices, 3) + saturate(colour.x);
  *out += __shfl_xor(*out, 1) + __any(1);
  surf2Dwrite(*out, canvas, 0, 0);
  cudaDeviceSynchronize();
}

float run(cudaArray *array, int *table) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  if (!properties.deviceOverlap || properties.clockRate < properties.asyncEngineCount)
    return 0;

  heights.filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(heights, array);
  cudaBindTexture(0, indices, table, 16 * sizeof(int));
  cudaMemPrefetchAsync(table, 16 * sizeof(int), 0);

  float *result;
  cudaMalloc(&result, sizeof(float));
  draw<<<1, 1>>>(result);
  cudaThreadSynchronize();
  cudaUnbindTexture(indices);
  return *result;
  // CHECK: :[[@LINE-1]]:{{.*}}[cuda-host-deref]
}
