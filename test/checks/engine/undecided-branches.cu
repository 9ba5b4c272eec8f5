// Correct code whose branches turn on strings, floats, iterators and bits.
// RUN: %check --without=cuda-memory-leak %s -- -std=c++17

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace first_iteration_containers {
void iterators(std::vector<float *> &v) {
  float *prev = nullptr;
  for (auto it = v.begin(); it != v.end(); ++it) {
    if (it != v.begin()) cudaMemcpy(*it, prev, sizeof(float), cudaMemcpyDeviceToDevice);
    prev = *it;
  }
}
void notEmpty(int n, std::vector<float *> &out) {
  std::vector<float *> layers;
  float *prev = nullptr;
  for (int i = 0; i < n; i++) {
    float *cur;
    cudaMalloc(&cur, sizeof(float));
    if (!layers.empty()) cudaMemcpy(cur, prev, sizeof(float), cudaMemcpyDeviceToDevice);
    else cudaMemset(cur, 0, sizeof(float));
    layers.push_back(prev = cur);
  }
  out = layers;
}
void floatTime(float *cur) {
  float *prev = nullptr;
  for (double t = 0; t < 1; t += 0.1) {
    if (t > 0) cudaMemcpy(cur, prev, sizeof(float), cudaMemcpyDeviceToDevice);
    else { cudaMalloc(&prev, sizeof(float)); cudaMemset(prev, 0, sizeof(float)); }
  }
}
} // namespace first_iteration_containers

namespace string_optional_dispatch {
__global__ void inc(float *p, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) p[i] += 1; }
static float first(const float *p, const std::string &device) {
  float h;
  if (device == "cpu") h = p[0];
  else cudaMemcpy(&h, p, sizeof(float), cudaMemcpyDeviceToHost);
  return h;
}
float a() { float x = 0; return first(&x, "cpu"); }

static float second(const float *p, std::optional<int> gpu) {
  float h;
  if (!gpu) h = p[0];
  else cudaMemcpy(&h, p, sizeof(float), cudaMemcpyDeviceToHost);
  return h;
}
float b() { float x = 0; return second(&x, std::nullopt); }

struct Context { virtual ~Context() {} };
struct GpuContext : Context {};
static void bump(Context *c, float *p) {
  if (dynamic_cast<GpuContext *>(c)) inc<<<1, 1>>>(p, 1);
  else p[0] += 1;
}
void c() { Context cpu; float x = 0; bump(&cpu, &x); }

static void run(float *p, double gpuShare) {
  if (gpuShare > 0) inc<<<1, 1>>>(p, 1);
  else p[0] += 1;
}
void d() { float x = 0; run(&x, 0.0); }
} // namespace string_optional_dispatch

namespace cached_key_lazy_alloc {
struct Model {
  float *d = nullptr;
  std::string current;
  void load(const std::string &name) {
    if (name == current) { cudaMemset(d, 0, 4 * sizeof(float)); return; }
    cudaFree(d);
    cudaMalloc(&d, 4 * sizeof(float));
    current = name;
  }
};
void f() { Model m; m.load("resnet"); }
struct Blur {
  float *d = nullptr;
  float sigma = 0;
  void set(float s) {
    if (s != sigma) { cudaFree(d); cudaMalloc(&d, 4 * sizeof(float)); sigma = s; }
    else cudaMemset(d, 0, 4 * sizeof(float));
  }
};
void g() { Blur b; b.set(1.0f); }
} // namespace cached_key_lazy_alloc

namespace beta_zero {
__global__ void axpby(float *y, const float *x, const float *z, float a, float beta) {
  int i = threadIdx.x;
  y[i] = beta == 0.f ? a * x[i] : a * x[i] + beta * z[i];
}
void f(float *y, const float *x) {
  float *z;
  cudaMalloc(&z, 32 * sizeof(float));
  cudaMemset(z, 0, 32 * sizeof(float));
  axpby<<<1, 32>>>(y, x, z, 1.f, 1.f);
  cudaFree(z);
  axpby<<<1, 32>>>(y, x, z, 1.f, 0.f);
}
} // namespace beta_zero

namespace owner_bit_flag {
enum { OWNS = 1 };
struct Buffer {
  unsigned flags; float *p;
  explicit Buffer(unsigned f) : flags(f | OWNS) { cudaMalloc(&p, 4 * sizeof(float)); }
  void release() { if (flags & OWNS) { cudaFree(p); flags &= ~OWNS; } }
  ~Buffer() { release(); }
};
void f(unsigned flags) { Buffer b(flags); b.release(); }
} // namespace owner_bit_flag
