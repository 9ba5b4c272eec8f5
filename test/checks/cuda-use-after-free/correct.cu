// Correct code that looks suspicious.
// RUN: %check %s

#include <cstdlib>
#include <vector>

// The memory is unregistered before it is freed.
void unregistered_first() {
  void *h = malloc(4096);
  cudaHostRegister(h, 4096, 0);
  cudaHostUnregister(h);
  free(h);
}

// A guard unregisters the vector before the vector dies.
struct Pin {
  void *p;
  Pin(void *p, size_t n) : p(p) { cudaHostRegister(p, n, 0); }
  ~Pin() { cudaHostUnregister(p); }
};
void guard_unregisters() {
  std::vector<float> v(1024);
  Pin pin(v.data(), 4096);
}

// The memory is unregistered only if registering it worked.
void unregistered_if_it_worked() {
  void *h = malloc(4096);
  bool pinned = cudaHostRegister(h, 4096, 0) == cudaSuccess;
  if (pinned)
    cudaHostUnregister(h);
  free(h);
}

// The second attempt follows a failed first one.
void registered_on_second_attempt() {
  void *h = malloc(4096);
  if (cudaHostRegister(h, 4096, cudaHostRegisterReadOnly) != cudaSuccess) {
    cudaGetLastError();
    cudaHostRegister(h, 4096, 0);
  }
  cudaHostUnregister(h);
  free(h);
}

// Each page is registered on its own.
void registered_in_pages() {
  char *h = (char *)aligned_alloc(4096, 16384);
  for (int i = 0; i < 4; ++i)
    cudaHostRegister(h + i * 4096, 4096, 0);
  for (int i = 0; i < 4; ++i)
    cudaHostUnregister(h + i * 4096);
  free(h);
}

// The flag guards the member that may be unset.
struct Lazy {
  float *d;
  bool has = false;
  void use() {
    if (!has)
      cudaMalloc(&d, 64);
    has = true;
  }
  ~Lazy() {
    if (has)
      cudaFree(d);
  }
};
void flag_guards_unset_member(bool wanted) {
  Lazy l;
  if (wanted)
    l.use();
}

// Value initialization makes the member null.
struct Plain {
  float *d;
  ~Plain() { cudaFree(d); }
};
void value_initialized_member() {
  Plain a{};
  Plain *b = new Plain();
  delete b;
  static Plain c;
}

// A tag picks the deallocator.
struct Storage {
  bool isArray;
  union {
    cudaArray_t array;
    void *linear;
  };
  void release() {
    if (isArray)
      cudaFreeArray(array);
    else
      cudaFree(linear);
  }
};
void tagged_array_or_buffer(bool isArray) {
  Storage s;
  s.isArray = isArray;
  auto f = cudaCreateChannelDesc<float>();
  if (isArray)
    cudaMallocArray(&s.array, &f, 8, 8);
  else
    cudaMalloc(&s.linear, 256);
  s.release();
}

// The registration that fails is the test of whether memory is pinned already.
void already_registered_is_handled(int n) {
  void *h = malloc(4096);
  for (int i = 0; i < 2; ++i)
    if (cudaHostRegister(h, 4096, 0) == cudaErrorHostMemoryAlreadyRegistered)
      cudaGetLastError();
  cudaHostUnregister(h);
  free(h);
}

// The static buffer is released before main returns.
struct Buffer {
  float *d = nullptr;
  void release() {
    if (d && cudaFree(d) != cudaSuccess)
      abort();
    d = nullptr;
  }
  ~Buffer() { release(); }
};
static Buffer releasedInMain, releasedAtExit;
// The handler runs before the runtime unloads, since it was registered later.
static void cleanUp() { releasedAtExit.release(); }
// The destructor accepts that the runtime is gone.
struct Tolerant {
  float *d = nullptr;
  ~Tolerant() {
    cudaError_t e = cudaFree(d);
    if (e != cudaSuccess && e != cudaErrorCudartUnloading)
      abort();
  }
};
static Tolerant tolerant;
int main() {
  cudaMalloc(&releasedInMain.d, 64);
  cudaMalloc(&releasedAtExit.d, 64);
  cudaMalloc(&tolerant.d, 64);
  atexit(cleanUp);
  releasedInMain.release();
}
