// Wide accesses at addresses that do not suit them.
// RUN: %check --advice %s

__global__ void vectors(float *d, int width) {
  *(float4 *)(d + threadIdx.x * width) = make_float4(0, 0, 0, 0);
  // CHECK: :[[@LINE-1]]:3: warning: '*(float4 *)(d + threadIdx.x * width)' writes a 'float4' at an address that is not a multiple of 16; the kernel fails with cudaErrorMisalignedAddress; pad the offset, or use smaller elements [cuda-misaligned-access]
}
void oddRowLength() {
  float *d;
  cudaMalloc(&d, 32 * 6 * sizeof(float));
  vectors<<<1, 32>>>(d, 6);
  cudaFree(d);
}

__global__ void carved(int n) {
  extern __shared__ int flags[];
  double *sums = (double *)(flags + n);
  sums[threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'sums[threadIdx.x]' writes a 'double' at an address that is not a multiple of 8; the kernel fails with cudaErrorMisalignedAddress; pad the offset, or use smaller elements [cuda-misaligned-access]
}
void mixedTypes() { carved<<<1, 3, 3 * (sizeof(int) + sizeof(double))>>>(3); }
