// Correct code that hands over unset memory, of which nothing is read.
// RUN: %check %s

#include <cublas_v2.h>

namespace no_columns {
// Projection against a growing basis. In round 0 it has 0 columns, so gemv reads nothing.
void project(cublasHandle_t h, const float *x, float *result, int n, int m) {
  const float one = 1, zero = 0, minus = -1;
  float *V, *w, *c;
  cudaMalloc(&V, sizeof(float) * n * m);
  cudaMalloc(&w, sizeof(float) * n);
  cudaMalloc(&c, sizeof(float) * m);
  cudaMemcpy(w, x, sizeof(float) * n, cudaMemcpyHostToDevice);
  for (int j = 0; j < m; ++j) {
    cublasSgemv(h, CUBLAS_OP_T, n, j, &one, V, n, w, 1, &zero, c, 1);
    cublasSgemv(h, CUBLAS_OP_N, n, j, &minus, V, n, c, 1, &one, w, 1);
    cublasScopy(h, n, w, 1, V + j * n, 1);
  }
  cudaMemcpy(result, w, sizeof(float) * n, cudaMemcpyDeviceToHost);
  cudaFree(V); cudaFree(w); cudaFree(c);
}
}

namespace captured {
// The call is only captured; the input is uploaded before the graph runs.
void run(cublasHandle_t h, cudaStream_t s, const float *x, float *result, int n) {
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cublasSetStream(h, s);
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cublasScopy(h, n, in, 1, out, 1);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaMemcpyAsync(in, x, n * sizeof(float), cudaMemcpyHostToDevice, s);
  cudaGraphLaunch(exec, s);
  cudaStreamSynchronize(s);
  cudaMemcpy(result, out, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaGraphExecDestroy(exec); cudaGraphDestroy(graph);
  cudaFree(in); cudaFree(out);
}
}

namespace empty_list {
// The list starts empty (its length is in device memory, set to 0).
__global__ void append(float *list, int *length, const float *x) {
  float sum = *x;
  for (int j = 0; j < *length; ++j)
    sum += list[j];
  list[(*length)++] = sum;
}
__global__ void score(const float *list, const int *length, float *out) {
  float sum = 0;
  for (int j = 0; j < *length; ++j)
    sum += list[j] * threadIdx.x;
  out[threadIdx.x] = sum;
}
void run(const float *x, float *result, int steps) {
  float *list, *out;
  int *length;
  cudaMalloc(&list, steps * sizeof(float));
  cudaMalloc(&out, 64 * sizeof(float));
  cudaMalloc(&length, sizeof(int));
  cudaMemset(length, 0, sizeof(int));
  for (int t = 0; t < steps; ++t) {
    score<<<1, 64>>>(list, length, out);
    cudaMemcpy(result + 64 * t, out, 64 * sizeof(float), cudaMemcpyDeviceToHost);
    append<<<1, 1>>>(list, length, x + t);
  }
  cudaFree(list); cudaFree(out); cudaFree(length);
}
}

namespace empty_range {
// In the first step first == t, so the kernel's loop has no round.
__global__ void sumPast(const float *past, float *out, int from, int to) {
  float sum = 1;
  for (int j = from; j < to; ++j)
    sum += past[j];
  *out = sum;
}
void run(float *result, int first, int n) {
  float *past, *out;
  cudaMalloc(&past, n * sizeof(float));
  cudaMalloc(&out, sizeof(float));
  for (int t = first; t < n; ++t) {
    sumPast<<<1, 1>>>(past, out, first, t);
    cudaMemcpy(past + t, out, sizeof(float), cudaMemcpyDeviceToDevice);
  }
  cudaMemcpy(result, out, sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(past); cudaFree(out);
}
}

namespace alpha_is_zero {
// With alpha == 0, BLAS does not reference A and B.
void zeroByGemm(cublasHandle_t h, float *result, int n) {
  const float zero = 0;
  float *a, *c;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&c, n * sizeof(float));
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, n, 1, 1, &zero, a, n, a, 1, &zero, c, n);
  cudaMemcpy(result, c, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(a); cudaFree(c);
}
}

namespace warm_up {
// What the first launch adds up is cleared before anyone looks.
__global__ void add(float *total) { atomicAdd(total, 1.0f); }
void run(float *result, int repeats) {
  float *total;
  cudaMalloc(&total, sizeof(float));
  add<<<1, 32>>>(total);
  for (int i = 0; i < repeats; ++i) {
    cudaMemset(total, 0, sizeof(float));
    add<<<1, 32>>>(total);
  }
  cudaMemcpy(result, total, sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(total);
}
}

namespace only_timed {
__global__ void count() {
  __shared__ int counts[32];
  atomicAdd(&counts[threadIdx.x], 1);
}
void run() { count<<<1, 32>>>(); }
}

namespace idle_lanes {
// The first warp scans all 32 sums, of which only those of real warps count.
__global__ void scan(const unsigned *in, unsigned *out) {
  __shared__ unsigned sums[32];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (lane == 31)
    sums[warp] = in[warp];
  __syncthreads();
  if (warp == 0) {
    unsigned sum = sums[lane];
    for (unsigned step = 1; step < 4; step *= 2)
      if (const unsigned below = __shfl_up_sync(~0u, sum, step); lane >= step)
        sum += below;
    sums[lane] = sum;
  }
  __syncthreads();
  out[threadIdx.x] = warp == 0 ? 0 : sums[warp - 1];
}
void run(const unsigned *in, unsigned *out) { scan<<<1, 128>>>(in, out); }
}
