// Correct code that looks suspicious.
// RUN: %check %s

#include <cstdio>
#include <cublas_v2.h>
#include <curand_kernel.h>

// With beta zero the output is not read.
__global__ void scale(float *y, const float *x, float beta) {
  int t = threadIdx.x;
  y[t] = beta == 0 ? x[t] : x[t] + beta * y[t];
}
void beta_is_zero(float *host, const float *x) {
  float *y;
  cudaMalloc(&y, 256);
  scale<<<1, 64>>>(y, x, 0.f);
  cudaMemcpy(host, y, 256, cudaMemcpyDeviceToHost);
  cudaFree(y);
}

// The first step does not read the previous state.
__global__ void step(float *next, const float *previous, int n) {
  int t = threadIdx.x;
  next[t] = n > 0 ? previous[t] + 1 : 0;
}
void first_step_reads_nothing(float *host) {
  float *a, *b;
  cudaMalloc(&a, 256);
  cudaMalloc(&b, 256);
  for (int n = 0; n < 4; ++n)
    step<<<1, 64>>>(n & 1 ? a : b, n & 1 ? b : a, n);
  cudaMemcpy(host, a, 256, cudaMemcpyDeviceToHost);
  cudaFree(a);
  cudaFree(b);
}

// The host makes sure that n <= 32, so only the slots that were written are read.
__global__ void firstFew(float *out, const float *in, int n) {
  __shared__ float s[64];
  int t = threadIdx.x;
  if (t < 32)
    s[t] = in[t];
  __syncthreads();
  if (t < n)
    out[t] = s[t];
}
void host_bounds_the_reads(float *out, const float *in, int n) {
  if (n <= 32)
    firstFew<<<1, 64>>>(out, in, n);
}

// Only as many partial sums are read as there are warps.
__global__ void warps(float *out, const float *in) {
  __shared__ float s[32];
  int t = threadIdx.x;
  float v = in[t];
  for (int o = 16; o; o /= 2)
    v += __shfl_down_sync(~0u, v, o);
  if (t % warpSize == 0)
    s[t / warpSize] = v;
  __syncthreads();
  if (t < 32)
    out[t] = t < blockDim.x / warpSize ? s[t] : 0;
}
void partial_sums_of_warps(float *out, const float *in) {
  warps<<<1, 128>>>(out, in);
}

// A library fills the buffer.
void written_by_cublas(cublasHandle_t h, float *host, const float *x) {
  float *y;
  cudaMalloc(&y, 256);
  scale<<<1, 64>>>(const_cast<float *>(x), x, 0.f);
  cublasScopy(h, 64, x, 1, y, 1);
  cudaMemcpy(host, y, 256, cudaMemcpyDeviceToHost);
  cudaFree(y);
}

// curand_init fills the states.
__global__ void seed(curandState *s) {
  curand_init(1, threadIdx.x, 0, &s[threadIdx.x]);
}
__global__ void draw(float *out, curandState *s) {
  curandState own = s[threadIdx.x];
  out[threadIdx.x] = curand_uniform(&own);
}
void states_from_curand_init(float *host) {
  curandState *s;
  float *d;
  cudaMalloc(&s, 32 * sizeof *s);
  cudaMalloc(&d, 128);
  seed<<<1, 32>>>(s);
  draw<<<1, 32>>>(d, s);
  cudaMemcpy(host, d, 128, cudaMemcpyDeviceToHost);
  cudaFree(s);
  cudaFree(d);
}

// The kernel writes through a table of pointers.
__global__ void throughTable(float **rows) {
  rows[blockIdx.x][threadIdx.x] = 1;
}
void written_through_table(float *host) {
  float *row, **table;
  cudaMalloc(&row, 128);
  cudaMalloc(&table, 8);
  cudaMemcpy(table, &row, 8, cudaMemcpyHostToDevice);
  throughTable<<<1, 32>>>(table);
  cudaMemcpy(host, row, 128, cudaMemcpyDeviceToHost);
  cudaFree(table);
  cudaFree(row);
}

// The kernel writes through a device symbol.
__device__ float *target;
__global__ void throughSymbol() { target[threadIdx.x] = 1; }
void written_through_symbol(float *host) {
  float *d;
  cudaMalloc(&d, 128);
  cudaMemcpyToSymbol(target, &d, sizeof d);
  throughSymbol<<<1, 32>>>();
  cudaMemcpy(host, d, 128, cudaMemcpyDeviceToHost);
  cudaFree(d);
}

// The kernel writes through the mapped address.
__global__ void one(int *p) { *p = 1; }
void written_through_mapped_address() {
  int *h, *d;
  cudaHostAlloc(&h, 4, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  one<<<1, 1>>>(d);
  cudaDeviceSynchronize();
  printf("%d\n", *h);
  cudaFreeHost(h);
}

// The captured kernel runs only when the graph is launched, after the input was set.
__global__ void increment(int *p) { p[threadIdx.x] += 1; }
void captured_before_input_is_set(int *host) {
  int *d;
  cudaMalloc(&d, 128);
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaGraph_t g;
  cudaGraphExec_t e;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  increment<<<1, 32, 0, s>>>(d);
  cudaStreamEndCapture(s, &g);
  cudaGraphInstantiate(&e, g, 0);
  cudaMemsetAsync(d, 0, 128, s);
  cudaGraphLaunch(e, s);
  cudaMemcpy(host, d, 128, cudaMemcpyDeviceToHost);
  cudaGraphExecDestroy(e);
  cudaGraphDestroy(g);
  cudaStreamDestroy(s);
  cudaFree(d);
}

// sincosf and a reference parameter write the shared arrays.
__device__ void set(float &to, float v) { to = v; }
__global__ void twiddles(float *out) {
  __shared__ float s[32], c[32], w[32];
  int t = threadIdx.x;
  sincosf(t, &s[t], &c[t]);
  set(w[t], 1);
  __syncthreads();
  out[t] = s[31 - t] + c[31 - t] + w[31 - t];
}
void shared_written_by_callees(float *out) { twiddles<<<1, 32>>>(out); }

// The loop that clears the bins is longer than the replay follows.
__global__ void longClear(int *out) {
  __shared__ int bins[1024];
  if (threadIdx.x == 0)
    for (int i = 0; i < 1024; ++i)
      bins[i] = 0;
  __syncthreads();
  atomicAdd(&bins[1000], 1);
  __syncthreads();
  out[threadIdx.x] = bins[1000];
}
void long_clearing_loop(int *out) { longClear<<<1, 32>>>(out); }

// Two extern shared arrays are the same memory.
__device__ void put(float v) {
  extern __shared__ float first[];
  first[threadIdx.x] = v;
}
__global__ void aliases(float *out) {
  extern __shared__ float second[];
  put(1);
  __syncthreads();
  out[threadIdx.x] = second[31 - threadIdx.x];
}
void two_names_for_dynamic_shared(float *out) { aliases<<<1, 32, 128>>>(out); }

// The file fills the pinned buffer.
__global__ void copy(float *out, const float *in) {
  out[threadIdx.x] = in[threadIdx.x];
}
void filled_by_fread(float *host, FILE *f) {
  float *h, *d;
  cudaMallocHost(&h, 128);
  cudaMalloc(&d, 128);
  if (fread(h, 4, 32, f) == 32) {
    copy<<<1, 32>>>(d, h);
    cudaMemcpy(host, d, 128, cudaMemcpyDeviceToHost);
  }
  cudaFree(d);
  cudaFreeHost(h);
}

// The kernel is launched through the runtime's function.
void written_by_cuda_launch_kernel() {
  int *d, h;
  cudaMalloc(&d, 4);
  void *args[] = {&d};
  cudaLaunchKernel((void *)one, 1, 1, args, 0, 0);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  printf("%d\n", h);
  cudaFree(d);
}

// The kernel writes through an aligned copy of the pointer.
__global__ void alignedStore(char *raw) {
  *(int *)(((size_t)raw + 15) / 16 * 16) = 1;
}
void written_through_integer() {
  char *d;
  int h;
  cudaMalloc(&d, 32);
  alignedStore<<<1, 1>>>(d);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  printf("%d\n", h);
  cudaFree(d);
}

// A child grid writes the buffer.
__global__ void parent(int *p) {
  if (threadIdx.x == 0)
    one<<<1, 1>>>(p);
}
void written_by_child_grid() {
  int *d, h;
  cudaMalloc(&d, 4);
  parent<<<1, 1>>>(d);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  printf("%d\n", h);
  cudaFree(d);
}

// A 3D copy fills the buffer.
void written_by_3d_copy(float *host, float *from) {
  float *d, *e;
  cudaMalloc(&d, 128);
  cudaMalloc(&e, 128);
  cudaMemcpy3DParms p = {};
  p.srcPtr = make_cudaPitchedPtr(from, 32, 8, 2);
  p.dstPtr = make_cudaPitchedPtr(d, 32, 8, 2);
  p.extent = make_cudaExtent(32, 2, 2);
  p.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&p);
  copy<<<1, 32>>>(e, d);
  cudaMemcpy(host, e, 128, cudaMemcpyDeviceToHost);
  cudaFree(d);
  cudaFree(e);
}

// The last block alone writes the result.
__global__ void lastBlock(int *p) {
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 63)
    *p = 1;
}
void written_by_last_thread() {
  int *p;
  cudaMallocManaged(&p, 4);
  lastBlock<<<100, 64>>>(p);
  cudaDeviceSynchronize();
  printf("%d\n", *p);
  cudaFree(p);
}
