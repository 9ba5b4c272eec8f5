// Types, masks, remainders and shifts rule branches out.
// RUN: %check --advice %s

#include <cstdint>

struct Header { uint8_t kind; };

void impossible(int n, int m, unsigned u, uint8_t byte, const Header &header) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  const uint8_t low = n;
  const int sum = (n & 3) + (m & 3);
  if ((n & 0xff) > 255) *d = 1;
  if (low > 255) *d = 1;
  if (byte > 255) *d = 1;
  if (header.kind > 255) *d = 1;
  if (n % 4 == 5) *d = 1;
  if (u < 0) *d = 1;
  if (2 * n == 7) *d = 1;
  if (u >> 28 > 15) *d = 1;
  if (sum > 6) *d = 1;
  if (min(n, 32) > 32) *d = 1;
  cudaFree(d);
}

void earlierBranches(int n, size_t u) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  if (n <= 100 && n / 2 > 100) *d = 1;
  if (u != 0 && u < 1) *d = 1;
  const unsigned parity = u & 1;
  if (parity != 0 && parity != 1) *d = 1;
  cudaFree(d);
}

// Each way in which a number got its value is a case of its own.
void cases(int n, int m, bool a, bool b) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  const bool both = a && b, either = a || b;
  if (both && !a) *d = 1;
  if (both && !b) *d = 1;
  if (b && !either) *d = 1;
  int lower = n;
  if (m < n) lower = m;
  if (lower > n) *d = 1;
  if (n < 1) n = 1;
  if (n == 0) *d = 1;
  if (either && !a) *d = 1;
  // CHECK: :[[@LINE-1]]:21: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
  cudaFree(d);
}

// No values are found for this condition, although its bounds allow it.
void noWitness(int n, int m) {
  float *d, host;
  cudaMalloc(&d, sizeof(float));
  float *p = (n | 1) == (m & ~1) ? d : &host;
  *p = 1;
  cudaFree(d);
}

void atTheBound(int n, int m) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  if ((n & 3) + (m & 3) > 5) *d = 1;
  // CHECK: :[[@LINE-1]]:30: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
  cudaFree(d);
}

void negativeRemainder(int n) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  if (n % 4 < 0) *d = 1;
  // CHECK: :[[@LINE-1]]:18: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
  cudaFree(d);
}

void witnessOfTwo(int width, int height) {
  float *d, host;
  cudaMalloc(&d, sizeof(float));
  float *p = width * height > 4096 ? d : &host;
  *p = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*p'{{.*}} [cuda-host-deref]
  cudaFree(d);
}
