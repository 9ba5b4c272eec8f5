// Correct code that looks suspicious.
// RUN: %check %s

#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

// The guard's lambda frees the buffer on every exit.
template <class F> struct Defer {
  F f;
  ~Defer() { f(); }
};
template <class F> Defer<F> defer(F f) { return {f}; }
void scope_guard(bool early) {
  float *d = nullptr;
  auto guard = defer([&] { cudaFree(d); });
  cudaMalloc(&d, 64);
  if (early)
    return;
  cudaMemset(d, 0, 64);
}

// The smart pointer takes the buffer over.
void handed_to_unique_ptr() {
  float *d;
  cudaMalloc(&d, 64);
  std::unique_ptr<float, cudaError_t (*)(void *)> owner(d, cudaFree);
  cudaMemset(d, 0, 64);
}

// Both buffers are freed, whatever the number of swaps.
void ping_pong(int steps) {
  float *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  cudaMemset(a, 0, 64);
  for (int i = 0; i < steps; ++i) {
    cudaMemcpy(b, a, 64, cudaMemcpyDeviceToDevice);
    float *t = a;
    a = b;
    b = t;
  }
  cudaFree(a);
  cudaFree(b);
}

// The copy is made and freed under the same test.
void staged_only_if_needed(float *in, int n, bool onHost) {
  float *d = in;
  if (onHost) {
    cudaMalloc(&d, n);
    cudaMemcpy(d, in, n, cudaMemcpyHostToDevice);
  }
  cudaMemset(d, 0, n);
  if (d != in)
    cudaFree(d);
}

// All exits go through the label.
int goto_cleanup(int n) {
  float *a = nullptr, *b = nullptr;
  int rc = 1;
  if (cudaMalloc(&a, 64))
    goto done;
  if (n > 4)
    goto done;
  if (cudaMalloc(&b, 64))
    goto done;
  rc = 0;
done:
  cudaFree(b);
  cudaFree(a);
  return rc;
}

// The list of addresses frees both.
void freed_through_list() {
  float *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  for (float **p : {&a, &b})
    cudaFree(*p);
}

// The addresses are registered before the allocations, and freed through the registry.
void registered_before_allocation() {
  float *a = nullptr, *b = nullptr;
  std::vector<float **> all;
  all.push_back(&a);
  all.push_back(&b);
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  for (float **p : all)
    cudaFree(*p);
}

// The host function owns the pinned buffer, and a later call frees it.
static void *finished;
static void CUDART_CB remember(void *p) { finished = p; }
void handed_to_host_function(cudaStream_t s) {
  void *h;
  cudaMallocHost(&h, 64);
  cudaLaunchHostFunc(s, remember, h);
}
void free_what_the_host_function_kept() { cudaFreeHost(finished); }

// The pointer's bytes are copied into the caller's handle.
void pointer_copied_by_memcpy(char *handle) {
  float *d;
  cudaMalloc(&d, 64);
  memcpy(handle, &d, sizeof d);
}

// The pointer is returned past its header, which the partner subtracts.
void *pointer_past_header() {
  char *d;
  cudaMalloc(&d, 320);
  d += 256;
  return d;
}

// The pointer moves along the buffer and comes back.
void advanced_and_rewound(int n) {
  char *d;
  cudaMalloc(&d, n * 16);
  for (int i = 0; i < n; ++i) {
    cudaMemset(d, i, 16);
    d += 16;
  }
  cudaFree(d - n * 16);
}

// The buffer is allocated in the first round and freed in the last.
void first_and_last_round(int n) {
  float *d = nullptr;
  for (int i = 0; i < n; ++i) {
    if (i == 0)
      cudaMalloc(&d, 64);
    cudaMemset(d, i, 64);
    if (i == n - 1)
      cudaFree(d);
  }
}

// The function that allocated the workspace frees it.
struct Solver {
  float *x, *r, *work;
  Solver() {
    cudaMalloc(&x, 64);
    cudaMalloc(&r, 64);
  }
  void solve() {
    cudaMalloc(&work, 64);
    cudaMemset(work, 0, 64);
    cudaFree(work);
  }
  ~Solver() {
    cudaFree(x);
    cudaFree(r);
  }
};
void member_freed_by_its_user() {
  Solver s;
  s.solve();
}

// The members are freed through pointers to members.
struct Fields {
  float *u, *v, *w;
  void init() {
    cudaMalloc(&u, 64);
    cudaMalloc(&v, 64);
    cudaMalloc(&w, 64);
  }
  void release() {
    cudaFree(u);
    for (auto m : {&Fields::v, &Fields::w})
      cudaFree(this->*m);
  }
};
void freed_through_member_pointers() {
  Fields f;
  f.init();
  f.release();
}

// The texture's description gives the array back to the function that frees it.
cudaTextureObject_t array_lives_in_texture() {
  cudaArray_t a;
  auto format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&a, &format, 8, 8);
  cudaResourceDesc r = {};
  r.resType = cudaResourceTypeArray;
  r.res.array.array = a;
  cudaTextureDesc t = {};
  cudaTextureObject_t tex;
  cudaCreateTextureObject(&tex, &r, &t, nullptr);
  return tex;
}

// The mapped buffer is freed through its device address, which equals the host's under unified addressing.
float *only_mapped_address_returned() {
  float *h, *d;
  cudaHostAlloc(&h, 64, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  return d;
}

// The early return is for the case in which nothing was allocated.
void returns_when_null() {
  float *d = nullptr;
  cudaMalloc(&d, 64);
  if (!d)
    return;
  cudaMemset(d, 0, 64);
  cudaFree(d);
}
