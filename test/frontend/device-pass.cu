// A kernel that tests __CUDA_ARCH__ is seen as the device's pass sees it. Only the command makes that pass.
// RUN: %exits 1 %lint %s | FileCheck %s

__global__ void clear() {
  extern __shared__ float row[];
#if __CUDA_ARCH__ >= 500
  row[threadIdx.x + 1] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-kernel-out-of-bounds]
#endif
}

void run() { clear<<<1, 32, 32 * sizeof(float)>>>(); }
