// Describes the first GPU as "key=value" lines, or says why there is none.
#include "validation.h"

int main() {
  int Devices = 0;
  cudaError_t Found = cudaGetDeviceCount(&Devices);
  if (Found != cudaSuccess || Devices == 0) {
    printf("absent=%s\n", cudaGetErrorString(Found));
    return 0;
  }
  cudaDeviceProp Device;
  int DriverApi = 0;
  CHECK(cudaGetDeviceProperties(&Device, 0));
  CHECK(cudaDriverGetVersion(&DriverApi));
  printf("name=%s\n", Device.name);
  printf("architecture=sm_%d%d\n", Device.major, Device.minor);
  printf("driverApi=%d.%d\n", DriverApi / 1000, DriverApi % 1000 / 10);
  printf("concurrentManagedAccess=%d\n", Device.concurrentManagedAccess);
  printf("managedMemory=%d\n", Device.managedMemory);
  printf("memoryPoolsSupported=%d\n", Device.memoryPoolsSupported);
  printf("pageableMemoryAccess=%d\n", Device.pageableMemoryAccess);

  // compute-sanitizer only learns that it cannot handle a device when it is
  // used.
  void *Buffer;
  CHECK(cudaMalloc(&Buffer, 1));
  CHECK(cudaFree(Buffer));
  return verdict(true);
}
