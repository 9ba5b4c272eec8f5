// Arrays, textures, pools, graphs and the driver.
// RUN: %check --advice %s

#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <memory>

__global__ void touch(float *d) { d[threadIdx.x] += 1; }
void CUDART_CB announce(void *) {}

float nothingHereWaits(cudaGraph_t *graph) {
  float *managed;
  cudaStream_t stream;
  size_t unused;
  cudaMallocManaged(&managed, sizeof(float));
  *managed = 0;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaStreamEndCapture(stream, graph);
  touch<<<1, 1, 0, stream>>>(managed);
  cudaLaunchHostFunc(stream, announce, nullptr);
  cudaMemGetInfo(&unused, &unused);
  cudaStreamDestroy(stream);
  float early = *managed;
  // CHECK: :[[@LINE-1]]:17: warning: host code reads '*managed' while a kernel may still be writing that memory; the result depends on timing; call {{.*}} first [cuda-missing-sync]
  cudaFree(managed);
  return early;
}

void words() {
  CUdeviceptr d;
  cuMemAlloc(&d, 64);
  cuMemsetD32(d, 7, 16);
  cuMemsetD32(d, 7, 64);
  // CHECK: :[[@LINE-1]]:15: warning: cuMemsetD32 sets 256 bytes of 'd', a buffer of 64; the call fails with cudaErrorInvalidValue; pass a size that fits, or enlarge the buffer [cuda-buffer-overflow]
  cuMemFree(d);
}

void pageable(float *old) {
  touch<<<1, 1>>>((float *)realloc(old, 64));
  // CHECK: :[[@LINE-1]]:19: warning: '(float *)realloc(old, 64)' is pageable host memory, but the kernel dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
  auto owned = std::make_unique<float[]>(16);
  touch<<<1, 1>>>(owned.get());
  // CHECK: :[[@LINE-1]]:19: warning: 'owned.get()' is pageable host memory, but the kernel dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
}

char *terminator(const char *name) {
  char *copy;
  cudaMallocManaged(&copy, strlen(name));
  strcpy(copy, name);
  // CHECK: :[[@LINE-1]]:10: warning: strcpy runs past the end of 'copy'; it hits other data, or crashes; allocate one more byte for the terminator [cuda-buffer-overflow]
  return copy;
}

void table() {
  float *d;
  cudaMalloc(&d, 64);
  void *arguments[] = {d};
  cudaLaunchKernel((void *)touch, 1, 1, arguments, 0, nullptr);
  // CHECK: :[[@LINE-1]]:41: warning: host code reads device memory at 'arguments', which crashes; copy the data back with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  cudaFree(d);
}

void pools(cudaMemPoolProps properties) {
  cudaMemPool_t onHost, onDevice;
  properties.location.type = cudaMemLocationTypeHostNuma;
  cudaMemPoolCreate(&onHost, &properties);
  cudaDeviceGetDefaultMemPool(&onDevice, 0);
  int *a, *b;
  cudaMallocFromPoolAsync(&a, sizeof(int), onHost, 0);
  cudaMallocFromPoolAsync(&b, sizeof(int), onDevice, 0);
  cudaStreamSynchronize(0);
  *a = 1;
  *b = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*b', which crashes; copy the data over with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  cudaDeviceReset();
  cudaFreeAsync(a, 0);
  cudaFreeAsync(b, 0);
}

void fallsBack() {
  void *p = malloc(64);
  if (cudaFreeHost(p) != cudaSuccess)
    free(p);
}

void descriptorReused(CUdeviceptr d, void *out) {
  void *pinned;
  cuMemAllocHost(&pinned, 64);
  CUDA_MEMCPY2D copy = {};
  copy.srcHost = pinned;
  cuMemFreeHost(pinned);
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.srcDevice = d;
  copy.dstMemoryType = CU_MEMORYTYPE_HOST;
  copy.dstHost = out;
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = 16;
  copy.Height = 4;
  cuMemcpy2D(&copy);
}
