// The kernel steps in bytes, but is given the pitch in elements.
// RUN: %check %s
// XFAIL: *

__global__ void clear(float *image, size_t pitch) {
  float *row = (float *)((char *)image + blockIdx.x * pitch);
  row[threadIdx.x] = 0;
}

void run(int width, int height) {
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
  clear<<<height, width>>>(image, pitch / sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-pitch-misuse]
  cudaFree(image);
}
