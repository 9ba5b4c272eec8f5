// RUN: %check --without=cuda-memory-leak %s

#include <cuda.h>

#include <cstdint>
#include <cstdlib>
#include <vector>

constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind Down = cudaMemcpyDeviceToHost;

__global__ void byStride(float *plane, size_t stride) {
  plane[blockIdx.x * stride + threadIdx.x] = 0;
}
__global__ void dividesItself(float *plane, size_t pitch) {
  plane[blockIdx.x * pitch / sizeof(float) + threadIdx.x] = 0;
  plane[(blockIdx.x * pitch + threadIdx.x * sizeof(float)) >> 2] = 0;
}
__global__ void throughInteger(float *plane, size_t pitch) {
  ((float *)((uintptr_t)plane + blockIdx.x * pitch))[threadIdx.x] = 0;
}
__global__ void oneByteEach(unsigned char *plane, size_t pitch) {
  plane[blockIdx.x * pitch + threadIdx.x] = 0;
}

void strides(int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  byStride<<<rows, cols>>>(d, pitch / sizeof(float));
  byStride<<<rows, cols>>>(d, pitch >> 2);
  dividesItself<<<rows, cols>>>(d, pitch);
  throughInteger<<<rows, cols>>>(d, pitch);
  oneByteEach<<<rows, cols>>>((unsigned char *)d, pitch);
  pitch /= sizeof(float);
  byStride<<<rows, cols>>>(d, pitch);
  cudaMemset2D(d, pitch * sizeof(float), 0, cols * sizeof(float), rows);
}

void oneVariableForEqualWidths(const float *host, int cols, int rows) {
  float *a, *b;
  size_t pitch, width = cols * sizeof(float);
  cudaMallocPitch(&a, &pitch, width, rows);
  cudaMallocPitch(&b, &pitch, width, 2 * rows);
  cudaMemcpy2D(a, pitch, host, width, width, rows, Up);
  cudaMemcpy2D(b, pitch, a, pitch, pitch, rows, cudaMemcpyDeviceToDevice);
}

void hostBufferWithTheSamePadding(int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  float *host = (float *)malloc(pitch * rows);
  cudaMemcpy2D(host, pitch, d, pitch, cols * sizeof(float), rows, Down);
  cudaMemcpy(d, host, pitch * rows, Up);
  float *twin;
  cudaMalloc(&twin, pitch * rows);
  cudaMemset2D(twin, pitch, 0, cols * sizeof(float), rows);
}

void rowByRow(float **host, int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  for (int r = 0; r < rows; ++r)
    cudaMemcpy((char *)d + r * pitch, host[r], cols * sizeof(float), Up);
  // The rows are one block, and the table points into it.
  cudaMemcpy2D(d, pitch, host[0], cols * sizeof(float), cols * sizeof(float), rows, Up);
}

void everyOtherRow(float *host, int cols, int rows) {
  float *d;
  size_t pitch, width = cols * sizeof(float);
  cudaMallocPitch(&d, &pitch, width, 2 * rows);
  cudaMemcpy2D(host, width, d, 2 * pitch, width, rows, Down);
}

void diagonalAndColumn(float *host, int n) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, n * sizeof(float), n);
  cudaMemcpy2D(host, sizeof(float), d, pitch + sizeof(float), sizeof(float), n, Down);
  cudaMemcpy2D(host, sizeof(float), d + 1, pitch, sizeof(float), n, Down);
}

void twoRowsAsOne(int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), 2 * rows);
  cudaMemset2D(d, 2 * pitch, 0, 2 * pitch, rows);
  cudaMemset2D(d, pitch, 0, pitch / 2, rows);
}

void onlyEverDense(const float *host, int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  cudaMemcpy(d, host, cols * rows * sizeof(float), Up);
  byStride<<<rows, cols>>>(d, cols);
}

void leadingDimensions(double *to, int ldTo, const double *from, int ldFrom, int m, int n) {
  cudaMemcpy2D(to, ldTo * sizeof(double), from, ldFrom * sizeof(double), m * sizeof(double), n, Up);
}

void tablesOfPointersOnBothSides(float **to, float **from, int n) {
  cudaMemcpy2D(to, 2 * sizeof(float *), from, sizeof(float *), sizeof(float *), n, Up);
}

__global__ void slices(cudaPitchedPtr volume, int rows) {
  char *slice = (char *)volume.ptr + blockIdx.y * volume.pitch * rows;
  ((float *)(slice + blockIdx.x * volume.pitch))[threadIdx.x] = 0;
}

void volume(int cols, int rows, int planes) {
  cudaPitchedPtr d;
  cudaMalloc3D(&d, make_cudaExtent(cols * sizeof(float), rows, planes));
  slices<<<dim3(rows, planes), cols>>>(d, rows);
  cudaMemset2D(d.ptr, d.pitch, 0, cols * sizeof(float), rows * planes);
}

void oneRowNeedsNoPitch(cudaArray_t table, const float4 *colours, int n) {
  cudaMemcpy2DToArray(table, 0, 0, colours, 0, n * sizeof(float4), 1, Up);
}

void theDriverTakesZeroForDense(CUarray frame, const char *pixels) {
  CUDA_MEMCPY3D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = pixels;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = frame;
  copy.WidthInBytes = 720;
  copy.Height = 480;
  copy.Depth = 1;
  cuMemcpy3D(&copy);
}
