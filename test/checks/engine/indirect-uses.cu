// An atomic flag waits, a member pointer writes, and std::end reads nothing.
// RUN: %check --without=cuda-memory-leak %s -- -std=c++17

#include <initializer_list>
#include <iterator>

namespace atomic_flag_handshake {
__global__ void post(int *result, volatile int *done) { *result = 4; __threadfence_system(); *done = 1; }
int f() {
  int *result, *done;
  cudaMallocHost(&result, sizeof(int));
  cudaMallocHost(&done, sizeof(int));
  *done = 0;
  post<<<1, 1>>>(result, done);
  while (!__atomic_load_n(done, __ATOMIC_ACQUIRE)) {}
  return *result;
}
} // namespace atomic_flag_handshake

namespace member_written_indirectly {
struct Particles { float *x, *y; };
void allocDevice(Particles &p, int n) { cudaMalloc(&p.x, n * sizeof(float)); cudaMalloc(&p.y, n * sizeof(float)); }
void allocHost(Particles &p, int n) { for (auto m : {&Particles::x, &Particles::y}) p.*m = new float[n](); }
float sum(const Particles &host) { return host.x[0]; }
} // namespace member_written_indirectly

namespace symbol_end {
__device__ float table[64];
__global__ void use(float *o) { *o = table[0]; }
long length() { return std::end(table) - std::begin(table); }
} // namespace symbol_end
