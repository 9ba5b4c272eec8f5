// RUN: %check --without=cuda-uninitialized-read --without=cuda-memory-leak %s

#include <cstdlib>
#include <cublas_v2.h>

#define CHECKED(call) ((call) == cudaSuccess ? (void)0 : abort())

constexpr size_t Bytes = 4 * sizeof(float);
constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind Down = cudaMemcpyDeviceToHost;

__global__ void fill(float *out) { out[threadIdx.x] = 1; }
__global__ void copy(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }

static float *pinned(size_t bytes = Bytes) {
  float *p;
  cudaMallocHost(&p, bytes);
  return p;
}

void waitOutOfSight();

void everyWait(float *d, float *host) {
  float *p = pinned();
  fill<<<1, 4>>>(p);
  CHECKED(cudaDeviceSynchronize());
  *p = 0;
  fill<<<1, 4>>>(p);
  cudaStreamSynchronize(0);
  *p = 0;
  fill<<<1, 4>>>(p);
  cudaMemcpy(host, d, Bytes, Down);
  *p = 0;
  fill<<<1, 4>>>(p);
  cudaFree(d);
  *p = 0;
  fill<<<1, 4>>>(p);
  waitOutOfSight();
  *p = 0;
  fill<<<1, 4, 0, cudaStreamPerThread>>>(p);
  cudaStreamSynchronize(cudaStreamPerThread);
  *p = 0;
}

void streamsAndEvents() {
  cudaStream_t a, b;
  cudaEvent_t done;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  cudaEventCreate(&done);
  float *p = pinned();
  fill<<<1, 4, 0, a>>>(p);
  cudaEventRecord(done, a);
  cudaEventSynchronize(done);
  *p = 0;
  fill<<<1, 4, 0, a>>>(p);
  cudaEventRecord(done, a);
  cudaStreamWaitEvent(b, done);
  cudaStreamSynchronize(b);
  *p = 0;
  fill<<<1, 4, 0, a>>>(p);
  cudaEventRecord(done, a);
  while (cudaEventQuery(done) == cudaErrorNotReady) {
  }
  *p = 0;
}

float defaultStreamOrdersTheOthers() {
  cudaStream_t s;
  cudaStreamCreate(&s);
  float *p = pinned(), *q = pinned();
  fill<<<1, 4>>>(p);
  fill<<<1, 4, 0, s>>>(q);
  cudaStreamSynchronize(s);
  return *p + *q;
}

float manyStreams(const float *d, int n) {
  cudaStream_t streams[8];
  float *p = pinned(8 * Bytes);
  for (int i = 0; i < n; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 0; i < n; ++i)
    cudaMemcpyAsync(p + 4 * i, d, Bytes, Down, streams[i]);
  for (int i = 0; i < n; ++i)
    cudaStreamSynchronize(streams[i]);
  return *p;
}

float bothOnlyRead(float *d) {
  float *p = pinned();
  copy<<<1, 4>>>(d, p);
  cudaMemcpyAsync(d, p, Bytes, Up);
  return *p;
}

void eachHasItsHalf() {
  float *p = pinned(2 * Bytes);
  fill<<<1, 4>>>(p);
  for (int i = 4; i < 8; ++i)
    p[i] = 1;
}

void nextChunkWhileThisOneTravels(float *d, cudaStream_t s) {
  float *p = pinned(8 * Bytes);
  for (int chunk = 0; chunk < 8; ++chunk) {
    p[4 * chunk] = chunk;
    cudaMemcpyAsync(d + 4 * chunk, p + 4 * chunk, Bytes, Up, s);
  }
}

void doubleBuffering(float *d, cudaStream_t s, int steps) {
  float *buffers[2] = {pinned(), pinned()};
  cudaEvent_t sent[2];
  cudaEventCreate(&sent[0]);
  cudaEventCreate(&sent[1]);
  for (int step = 0; step < steps; ++step) {
    const int turn = step % 2;
    if (step >= 2)
      cudaEventSynchronize(sent[turn]);
    buffers[turn][0] = step;
    cudaMemcpyAsync(d, buffers[turn], Bytes, Up, s);
    cudaEventRecord(sent[turn], s);
  }
}

struct Job {
  int submitted;
  float result;
};
__global__ void finish(Job *job) { job->result = 1; }

__global__ void ends(float *out) { out[0] = out[3] = 1; }

void otherMembersAndElements() {
  Job *job;
  cudaMallocHost(&job, sizeof(Job));
  finish<<<1, 1>>>(job);
  job->submitted = 1;
  float *p = pinned();
  ends<<<1, 1>>>(p);
  p[1] = 0;
}

float pageableCopiesBlock(const float *d, cudaStream_t s) {
  float host[4];
  cudaMemcpyAsync(host, d, Bytes, Down, s);
  return host[0];
}

float libraryCallThatBlocks(cublasHandle_t handle) {
  float *p, norm;
  cudaMallocManaged(&p, Bytes);
  fill<<<1, 4>>>(p);
  cublasSnrm2(handle, 4, p, 1, &norm);
  return *p / norm;
}

float flagsAgree(bool onDevice) {
  float *p = pinned();
  if (onDevice)
    fill<<<1, 4>>>(p);
  if (onDevice)
    cudaDeviceSynchronize();
  return *p;
}

struct WaitsAtTheEnd {
  ~WaitsAtTheEnd() { cudaDeviceSynchronize(); }
};

float destructorWaits() {
  float *p = pinned();
  {
    WaitsAtTheEnd scope;
    fill<<<1, 4>>>(p);
  }
  return *p;
}

struct Image {
  float *pixels;
  int width;
};
__global__ void paint(Image *image) { image->pixels[0] = image->width; }

void pointerReadForTheNextLaunch(float *d) {
  Image *image;
  cudaMallocManaged(&image, sizeof(Image));
  image->pixels = d;
  paint<<<1, 1>>>(image);
  fill<<<1, image->width>>>(image->pixels);
}

void trace(void *memory);

float pageableMemoryThatUnknownCodeHasSeen(const float *d) {
  float values[4];
  trace(values);
  cudaMemcpyAsync(values, d, sizeof(values), cudaMemcpyDeviceToHost);
  return values[0];
}

float doubleBuffer(float *d, size_t half) {
  float *staging;
  cudaMallocHost(&staging, 2048 * sizeof(float));
  cudaMemcpyAsync(d, staging, half, cudaMemcpyHostToDevice);
  return staging[1024] = 1;
}
