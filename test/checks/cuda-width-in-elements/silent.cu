// Widths that are bytes, or that really count elements.
// RUN: %check --without=cuda-memory-leak %s

#include <cuda.h>

void widthInBytes(const float *host, int cols, int rows) {
  float *d;
  size_t pitch, width = cols * sizeof(float);
  cudaMallocPitch(&d, &pitch, width, rows);
  cudaMemcpy2D(d, pitch, host, width, width, rows, cudaMemcpyHostToDevice);
  cudaMemset2D(d, pitch, 0, cols * 4, rows);
  cudaMemset2D(d, pitch, 0, pitch, rows);
}

void imageOfBytes(const unsigned char *host, int cols, int rows) {
  unsigned char *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * 3, rows);
  cudaMemcpy2D(d, pitch, host, cols * 3, cols * 3, rows, cudaMemcpyHostToDevice);
}

void bytesReadAsWords(const unsigned char *host, int cols, int rows) {
  uchar4 *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols, rows);
  cudaMemcpy2D(d, pitch, host, cols, cols, rows, cudaMemcpyHostToDevice);
}

void oneColumn(float *column, const float *d, int cols, int rows) {
  cudaMemcpy2D(column, sizeof(float), d, cols * sizeof(float), sizeof(float), rows,
               cudaMemcpyDeviceToHost);
}

void oneByteOfEachElement(unsigned char *alpha, const uchar4 *d, int n) {
  cudaMemcpy2D(alpha, 1, &d->w, sizeof(uchar4), 1, n, cudaMemcpyDeviceToHost);
}

void lowByteOfEachElement(int *d, int n) {
  cudaMemset2D(d, sizeof(int), 1, 1, n);
}

void extentsOfArrays(float *host, int side) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaExtent extent = make_cudaExtent(side, side, side);
  cudaArray_t array, flat;
  cudaMallocArray(&flat, &format, side, side);
  cudaMalloc3DArray(&array, &format, extent);
  cudaMemcpy3DParms up = {0};
  up.srcPtr = make_cudaPitchedPtr(host, side * sizeof(float), side, side);
  up.dstArray = array;
  up.extent = extent;
  up.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&up);
  cudaMemcpy3DParms down = {};
  down.srcArray = array;
  down.dstPtr = up.srcPtr;
  down.extent = extent;
  down.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3D(&down);
}

void extentScaledAfterwards(float *host, cudaPitchedPtr d, int side) {
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(host, side * sizeof(float), side, side);
  copy.dstPtr = d;
  copy.extent = make_cudaExtent(side, side, side);
  copy.extent.width *= sizeof(float);
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
}

void driverCountsWords(int cols, int rows) {
  CUdeviceptr d;
  size_t pitch;
  cuMemAllocPitch(&d, &pitch, cols * sizeof(int), rows, sizeof(int));
  cuMemsetD2D32(d, pitch, 0, cols, rows);
}

void unknownOrigin(float *d, size_t pitch, size_t width, size_t height) {
  cudaMemset2D(d, pitch, 0, width, height);
}
