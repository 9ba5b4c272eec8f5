// Every function that takes a width in bytes.
// RUN: %check --without=cuda-memory-leak %s

#include <cuda.h>

void copies(float *host, int cols, int rows, cudaStream_t s) {
  float *d;
  size_t pitch, hostPitch = cols * sizeof(float);
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  cudaMemcpy2D(d, pitch, host, hostPitch, cols, rows, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:43: warning: cudaMemcpy2D takes its width in bytes, but 'cols' counts 'float' elements; only a quarter of each row is copied [cuda-width-in-elements]
  // CHECK: :[[@LINE-3]]:31: note: the same number of elements is measured in bytes here
  // FIX: cudaMemcpy2D(d, pitch, host, hostPitch, cols * sizeof(float), rows,
  cudaMemcpy2DAsync(host, hostPitch, d, pitch, cols, rows, cudaMemcpyDeviceToHost, s);
  // CHECK: :[[@LINE-1]]:48: warning: cudaMemcpy2DAsync takes {{.*}} 'cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemcpy2DAsync(host, hostPitch, d, pitch, cols * sizeof(float), rows,
}

void arrays(cudaArray_t a, float *host, int cols, int rows, cudaStream_t s) {
  size_t pitch = cols * sizeof(float);
  cudaMemcpy2DToArray(a, 0, 0, host, pitch, cols, rows, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:45: warning: cudaMemcpy2DToArray takes {{.*}} 'cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemcpy2DToArray(a, 0, 0, host, pitch, cols * sizeof(float), rows,
  cudaMemcpy2DToArrayAsync(a, 0, 0, host, pitch, cols, rows, cudaMemcpyHostToDevice, s);
  // CHECK: :[[@LINE-1]]:50: warning: cudaMemcpy2DToArrayAsync takes {{.*}} 'cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemcpy2DToArrayAsync(a, 0, 0, host, pitch, cols * sizeof(float), rows,
  cudaMemcpy2DFromArray(host, pitch, a, 0, 0, cols, rows, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:47: warning: cudaMemcpy2DFromArray takes {{.*}} 'cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemcpy2DFromArray(host, pitch, a, 0, 0, cols * sizeof(float), rows,
  cudaMemcpy2DFromArrayAsync(host, pitch, a, 0, 0, cols, rows, cudaMemcpyDeviceToHost, s);
  // CHECK: :[[@LINE-1]]:52: warning: cudaMemcpy2DFromArrayAsync takes {{.*}} 'cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemcpy2DFromArrayAsync(host, pitch, a, 0, 0, cols * sizeof(float), rows,
}

void sets(int cols, int rows, cudaStream_t s) {
  short *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(short), rows);
  cudaMemset2D(d, pitch, 0, cols, rows);
  // CHECK: :[[@LINE-1]]:29: warning: cudaMemset2D takes its width in bytes, but 'cols' counts 'short' elements; only half of each row is set [cuda-width-in-elements]
  // CHECK: :[[@LINE-3]]:31: note: the same number of elements is measured in bytes here
  // FIX: cudaMemset2D(d, pitch, 0, cols * sizeof(short), rows);
  cudaMemset2DAsync(d, pitch, 0, cols, rows, s);
  // CHECK: :[[@LINE-1]]:34: warning: cudaMemset2DAsync takes {{.*}} 'cols' counts 'short' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemset2DAsync(d, pitch, 0, cols * sizeof(short), rows, s);
}

__global__ void clear(double *plane, size_t pitch, int cols) {
  double *row = (double *)((char *)plane + blockIdx.x * pitch);
  for (int x = threadIdx.x; x < cols; x += blockDim.x)
    row[x] = 0;
}

void allocation(int cols, int rows) {
  double *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols, rows);
  // CHECK: :[[@LINE-1]]:31: warning: cudaMallocPitch takes its width in bytes, but 'cols' counts 'double' elements; only an eighth of each row is allocated [cuda-width-in-elements]
  // CHECK: :[[@LINE-8]]:5: note: the count bounds the index in 'row[x]'
  // FIX: cudaMallocPitch(&d, &pitch, cols * sizeof(double), rows);
  clear<<<rows, 32>>>(d, pitch, cols);
}

// Extents over linear memory

void extentOfAllocation(int cols, int rows) {
  cudaExtent extent = make_cudaExtent(cols, rows, 1);
  // FIX: cudaExtent extent = make_cudaExtent(cols * sizeof(double), rows, 1);
  cudaPitchedPtr d;
  cudaMalloc3D(&d, extent);
  // CHECK: :[[@LINE-1]]:20: warning: cudaMalloc3D takes its width in bytes, but 'cols' counts 'double' elements; only an eighth of each row is allocated [cuda-width-in-elements]
  // CHECK: :[[@LINE-5]]:39: note: the width gets its value here
  // CHECK: :[[@LINE-22]]:5: note: the count bounds the index in 'row[x]'
  clear<<<rows, 32>>>((double *)d.ptr, d.pitch, cols);
}

void extentOfSet(int cols, int rows) {
  cudaPitchedPtr d;
  cudaMalloc3D(&d, make_cudaExtent(cols * sizeof(double), rows, 1));
  cudaMemset3D(d, 0, make_cudaExtent(cols, rows, 1));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemset3D takes {{.*}} 'cols' counts 'double' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemset3D(d, 0, make_cudaExtent(cols * sizeof(double), rows, 1));
  clear<<<rows, 32>>>((double *)d.ptr, d.pitch, cols);
}

void extentOfCopy(cudaPitchedPtr d, float *host, int cols, int rows, int planes) {
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(host, cols * sizeof(float), cols, rows);
  copy.dstPtr = d;
  copy.extent.width = cols;
  // FIX: copy.extent.width = cols * sizeof(float);
  copy.extent.height = rows;
  copy.extent.depth = planes;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  // CHECK: :[[@LINE-1]]:16: warning: cudaMemcpy3D takes {{.*}} 'cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
}

// The driver API

void driver(const float *host, int cols, int rows) {
  CUdeviceptr d;
  size_t pitch;
  cuMemAllocPitch(&d, &pitch, cols * sizeof(float), rows, sizeof(float));
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = host;
  copy.srcPitch = cols * sizeof(float);
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstDevice = d;
  copy.dstPitch = pitch;
  copy.WidthInBytes = cols;
  // FIX: copy.WidthInBytes = cols * sizeof(float);
  copy.Height = rows;
  cuMemcpy2D(&copy);
  // CHECK: :[[@LINE-1]]:14: warning: cuMemcpy2D takes {{.*}} 'cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
}
