// The grid covers the live elements, and the guard only the capacity.
// RUN: %check %s
// XFAIL: *

__global__ void age(int *a, int capacity) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < capacity)
    a[i] += 1;
}
void grid_for_live_part(int *a) {
  const int capacity = 4096, live = 1000;
  age<<<(live + 255) / 256, 256>>>(a, capacity);
}
