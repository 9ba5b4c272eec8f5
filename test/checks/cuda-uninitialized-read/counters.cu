// Counters that a kernel only adds to, at places that the data picks.
// RUN: %check --advice %s

#include <cstdio>

__device__ int nearest(float point, const float *centres, int count) {
  int best = 0;
  for (int c = 1; c < count; ++c)
    if (fabsf(point - centres[c]) < fabsf(point - centres[best]))
      best = c;
  return best;
}

__global__ void assign(const float *points, const float *centres, int count,
                       int *labels, int *sizes) {
  const int best = nearest(points[threadIdx.x], centres, count);
  if (labels[threadIdx.x] != best)
    labels[threadIdx.x] = best;
  atomicAdd(&sizes[best], 1);
}

void printFirst(const int *sizes) {
  int first;
  cudaMemcpy(&first, sizes, sizeof first, cudaMemcpyDeviceToHost);
  printf("%d", first);
}

void neverCleared(const float *points, const float *centres, int count,
                  int *labels) {
  int *sizes;
  cudaMalloc(&sizes, count * sizeof(int));
  assign<<<1, 64>>>(points, centres, count, labels, sizes);
  // CHECK: :[[@LINE-1]]:53: warning: the kernel reads 'sizes' before anything has written it; {{.*}} [cuda-uninitialized-read]
  printFirst(sizes);
  cudaFree(sizes);
}

void clearedByHost(const float *points, const float *centres, int count,
                   int *labels) {
  int *sizes;
  cudaMalloc(&sizes, count * sizeof(int));
  cudaMemset(sizes, 0, count * sizeof(int));
  assign<<<1, 64>>>(points, centres, count, labels, sizes);
  printFirst(sizes);
  cudaFree(sizes);
}

template <bool Exchanges>
__global__ void clearAndCount(const float *points, const float *centres,
                              int count, const int *isWanted, int *sizes) {
  if (isWanted[0] == 0) {
  } else if (Exchanges) {
    atomicExch(&sizes[threadIdx.x], 0);
  } else {
    sizes[threadIdx.x] = 0;
  }
  __syncthreads();
  atomicAdd(&sizes[nearest(points[threadIdx.x], centres, count)], 1);
}

template <bool Exchanges>
void clearedByKernel(const float *points, const float *centres,
                     const int *isWanted) {
  int *sizes;
  cudaMalloc(&sizes, 64 * sizeof(int));
  clearAndCount<Exchanges><<<1, 64>>>(points, centres, 64, isWanted, sizes);
  printFirst(sizes);
  cudaFree(sizes);
}

template void clearedByKernel<true>(const float *, const float *, const int *);
template void clearedByKernel<false>(const float *, const float *, const int *);
