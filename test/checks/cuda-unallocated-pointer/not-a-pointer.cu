// An address is stored over something else, and a loop fills a table.
// RUN: %check --advice --checks=cuda-unallocated-pointer %s

struct Buffer {
  bool isOwned = false;
  float *data = nullptr;
  ~Buffer() {
    if (isOwned)
      cudaFree(data);
  }
};
void overAnObject() {
  Buffer buffer;
  cudaMalloc((void **)&buffer, 64);
  // CHECK: :[[@LINE-1]]:14: warning: cudaMalloc stores an address in 'buffer', whose type 'Buffer' is not a pointer; that overwrites its value, and the new memory is lost; pass the address of a pointer [cuda-unallocated-pointer]
}

struct Parts {
  float *a, *b, *c, *d, *e, *f, *g, *h, *i, *j, *k, *l;
};
__global__ void use(float *p) { p[threadIdx.x] = 1; }
void setThroughATable(const size_t *sizes) {
  Parts p;
  float *all;
  cudaMalloc(&all, 1 << 20);
  float **places[] = {&p.a, &p.b, &p.c, &p.d, &p.e, &p.f, &p.g, &p.h, &p.i, &p.j, &p.k, &p.l};
  float *next = all;
  for (size_t n = 0; n < 12; ++n) {
    *places[n] = next;
    next += sizes[n];
  }
  use<<<1, 1>>>(p.k);
  cudaFree(all);
}
