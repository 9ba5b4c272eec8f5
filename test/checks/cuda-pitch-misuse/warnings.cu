// RUN: %check --without=cuda-memory-leak --advice %s

#include <cstdlib>
#include <cuda.h>
#include <vector>

constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind Down = cudaMemcpyDeviceToHost;

// Wrong pitches

void pitches(int cols, int rows) {
  std::vector<float> host(cols * rows);
  const size_t width = cols * sizeof(float);
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, width, rows);
  cudaMemcpy2D(d, pitch, host.data(), cols, width, rows, Up);
  // CHECK: :[[@LINE-1]]:39: warning: the pitch 'cols' is less than the width; cudaMemcpy2D fails with cudaErrorInvalidPitchValue; pass the bytes from one row of 'host.data()' to the next [cuda-pitch-misuse]
  // CHECK: :[[@LINE-7]]:22: note: this std::vector keeps its elements in pageable host memory
  // FIX: cudaMemcpy2D(d, pitch, host.data(), width, width, rows, Up);
  cudaMemcpy2D(d, pitch, host.data(), 0, width, rows, Up);
  // CHECK: :[[@LINE-1]]:39: warning: the pitch '0' is less than the width{{.*}} [cuda-pitch-misuse]
  // FIX: cudaMemcpy2D(d, pitch, host.data(), width, width, rows, Up);
  cudaMemcpy2D(host.data(), pitch, d, pitch, width, rows, Down);
  // CHECK: :[[@LINE-1]]:29: warning: the pitch 'pitch' is that of pitched memory, but 'host.data()' has no padding; the rows are misplaced, past its end; pass the bytes from one row of 'host.data()' to the next [cuda-pitch-misuse]
  // CHECK: :[[@LINE-14]]:22: note: this std::vector keeps its elements in pageable host memory
  // FIX: cudaMemcpy2D(host.data(), width, d, pitch, width, rows, Down);
  cudaMemset2D(d, width, 0, width, rows);
  // CHECK: :[[@LINE-1]]:19: warning: the pitch 'width' is the width of a row, but the rows of 'd' are padded; they are misplaced; pass the bytes from one row of 'd' to the next [cuda-pitch-misuse]
  // CHECK: :[[@LINE-14]]:3: note: cudaMallocPitch allocates device memory here
  // FIX: cudaMemset2D(d, pitch, 0, width, rows);
  cudaMemset2D(d, pitch / sizeof(float), 0, width, rows);
  // CHECK: :[[@LINE-1]]:19: warning: the pitch 'pitch / sizeof(float)' counts 'float' elements, not bytes{{.*}} [cuda-pitch-misuse]
  // FIX: cudaMemset2D(d, pitch, 0, width, rows);
}

void pitchOfAnotherBuffer() {
  float *narrow, *wide;
  size_t narrowPitch, widePitch;
  cudaMallocPitch(&narrow, &narrowPitch, 100 * sizeof(float), 8);
  cudaMallocPitch(&wide, &widePitch, 300 * sizeof(float), 8);
  cudaMemset2D(narrow, widePitch, 0, 100 * sizeof(float), 8);
  // CHECK: :[[@LINE-1]]:24: warning: the pitch 'widePitch' belongs to another buffer than 'narrow'; the rows are misplaced; pass the bytes from one row of 'narrow' to the next [cuda-pitch-misuse]
  // CHECK: :[[@LINE-4]]:3: note: cudaMallocPitch allocates device memory here
  // FIX: cudaMemset2D(narrow, narrowPitch, 0, 100 * sizeof(float), 8);
}

void widthFromPitch(float *host, int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  cudaMemcpy2D(d, pitch, host, cols * sizeof(float), pitch, rows, Up);
  // CHECK: :[[@LINE-1]]:54: warning: the width 'pitch' is made from a pitch, and is more than the pitch 'cols * sizeof(float)'; cudaMemcpy2D fails with cudaErrorInvalidPitchValue; pass the bytes of one row [cuda-pitch-misuse]
  // CHECK: :[[@LINE-3]]:3: note: cudaMallocPitch allocates device memory here
  // FIX: cudaMemcpy2D(d, pitch, host, cols * sizeof(float), cols * sizeof(float), rows, Up);
  cudaMemset2D(d, pitch, 0, pitch * sizeof(float), rows);
  // CHECK: :[[@LINE-1]]:29: warning: the width 'pitch * sizeof(float)' is made from a pitch, and is more than the pitch 'pitch'{{.*}} [cuda-pitch-misuse]
  // FIX: cudaMemset2D(d, pitch, 0, cols * sizeof(float), rows);
}

// In kernels

__global__ void bytesAsStride(float *plane, size_t pitch) {
  plane[blockIdx.x * pitch + threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: a pitch is in bytes, but 'plane[blockIdx.x * pitch + threadIdx.x]' steps by that many 'float' elements; it lands past the row; add the row times the pitch to a 'char' pointer [cuda-pitch-misuse]
  // CHECK: :[[@LINE+25]]:3: note: in this launch of 'bytesAsStride'
  // CHECK: :[[@LINE+22]]:3: note: cudaMallocPitch allocates device memory here
  // FIX: ((float *)((char *)plane + blockIdx.x * pitch))[threadIdx.x] = 0;
}

__global__ void bytesAsRowOffset(float *plane, size_t pitch) {
  float *row = plane + blockIdx.x * pitch;
  // CHECK: :[[@LINE-1]]:16: warning: a pitch is in bytes, but 'plane + blockIdx.x * pitch' steps by that many 'float' elements{{.*}} [cuda-pitch-misuse]
  // FIX: float *row = (float *)((char *)plane + blockIdx.x * pitch);
  row[threadIdx.x] = 0;
}

__global__ void denseIndex(float *plane, int cols) {
  plane[blockIdx.x * cols + threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'plane[blockIdx.x * cols + threadIdx.x]' indexes pitched memory as if it were dense; the rows after the first are misplaced; add the row times the pitch to a 'char' pointer [cuda-pitch-misuse]
  // CHECK: :[[@LINE+12]]:3: note: in this launch of 'denseIndex'
  // CHECK: :[[@LINE+7]]:3: note: cudaMallocPitch allocates device memory here
  // FIX: plane[blockIdx.x * cols + threadIdx.x] = 0;
}

void launches(int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  cudaMemset2D(d, pitch, 0, cols * sizeof(float), rows);
  bytesAsStride<<<rows, cols>>>(d, pitch);
  bytesAsRowOffset<<<rows, cols>>>(d, pitch);
  denseIndex<<<rows, cols>>>(d, cols);
}

__global__ void inexactStride(float3 *plane, size_t pitch) {
  plane[blockIdx.x * (pitch / sizeof(float3)) + threadIdx.x].x = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'plane[blockIdx.x * (pitch / sizeof(float3)) + threadIdx.x]' divides a pitch by 12, which need not divide it; the rows after the first are misplaced; add the row times the pitch to a 'char' pointer [cuda-pitch-misuse]
  // CHECK: :[[@LINE+10]]:3: note: in this launch of 'inexactStride'
  // CHECK: :[[@LINE+7]]:3: note: cudaMallocPitch allocates device memory here
  // FIX: ((float3 *)((char *)plane + blockIdx.x * pitch))[threadIdx.x].x = 0;
}

void elementsOfTwelveBytes(int cols, int rows) {
  float3 *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float3), rows);
  cudaMemset2D(d, pitch, 0, cols * sizeof(float3), rows);
  inexactStride<<<rows, cols>>>(d, pitch);
}

// Pitched memory as if it were dense

__global__ void clear(int *plane, size_t pitch) {
  ((int *)((char *)plane + blockIdx.x * pitch))[threadIdx.x] = 0;
}

void denseTransfers(int *host, int cols, int rows) {
  int *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(int), rows);
  cudaMemset(d, 0, cols * rows * sizeof(int));
  // CHECK: :[[@LINE-1]]:14: warning: 'd' is pitched memory, but cudaMemset treats it as dense; the rows after the first are misplaced; use cudaMemset2D [cuda-pitch-misuse]
  // CHECK: :[[@LINE-3]]:3: note: cudaMallocPitch allocates device memory here
  // FIX: cudaMemset2D(d, pitch, 0, cols * sizeof(int), rows);
  clear<<<rows, cols>>>(d, pitch);
  cudaMemcpy(host, d, cols * rows * sizeof(int), Down);
  // CHECK: :[[@LINE-1]]:20: warning: 'd' is pitched memory, but cudaMemcpy treats it as dense{{.*}} [cuda-pitch-misuse]
  // FIX: cudaMemcpy2D(host, cols * sizeof(int), d, pitch, cols * sizeof(int), rows, Down);
}

void tableOfRows(float **host, int cols, int rows) {
  float *d;
  size_t pitch, width = cols * sizeof(float);
  cudaMallocPitch(&d, &pitch, width, rows);
  cudaMemcpy2D(d, pitch, host, width, width, rows, Up);
  // CHECK: :[[@LINE-1]]:26: warning: 'host' is a table of row pointers, but cudaMemcpy2D takes rows that lie a pitch apart; it copies the pointers instead of the data; keep the rows in one block and pass its start [cuda-pitch-misuse]
}

// Structs of parameters

void driver(const float *host, int cols, int rows) {
  CUdeviceptr d;
  size_t pitch;
  cuMemAllocPitch(&d, &pitch, cols * sizeof(float), rows, sizeof(float));
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = host;
  copy.srcPitch = cols;
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstDevice = d;
  copy.dstPitch = pitch;
  copy.WidthInBytes = cols * sizeof(float);
  copy.Height = rows;
  cuMemcpy2D(&copy);
  // CHECK: :[[@LINE-1]]:14: warning: the pitch 'cols' is less than the width{{.*}} [cuda-pitch-misuse]
}

void volume(float *host, int cols, int rows, int planes) {
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(cols * sizeof(float), rows, planes);
  cudaMalloc3D(&copy.dstPtr, copy.extent);
  copy.srcPtr = make_cudaPitchedPtr(host, cols, cols, rows);
  copy.kind = Up;
  cudaMemcpy3D(&copy);
  // CHECK: :[[@LINE-1]]:16: warning: the pitch 'cols' is less than the width{{.*}} [cuda-pitch-misuse]
}

__global__ void clearRow(float *plane, size_t stride) {
  plane[blockIdx.x * stride + threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: a pitch is in bytes, {{.*}} [cuda-pitch-misuse]
  // FIX: plane[blockIdx.x * stride + threadIdx.x] = 0;
}

void anotherCallerPassesElements(float *dense) {
  float *plane;
  size_t pitch;
  cudaMallocPitch(&plane, &pitch, 100 * sizeof(float), 4);
  clearRow<<<4, 100>>>(plane, pitch);
  clearRow<<<4, 100>>>(dense, 100);
}

__global__ void clearPoints(float3 *points, size_t stride) {
  points[blockIdx.x * stride + threadIdx.x] = {};
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} divides a pitch by 12, {{.*}} [cuda-pitch-misuse]
}

void dividedOnTheHost() {
  float3 *points;
  size_t pitch;
  cudaMallocPitch(&points, &pitch, 100 * sizeof(float3), 4);
  cudaMemset2D(points, pitch, 0, 100 * sizeof(float3), 4);
  clearPoints<<<4, 100>>>(points, pitch / sizeof(float3));
  // CHECK: :[[@LINE-1]]:35: note: the pitch is divided here
}
