// Correct code that looks suspicious.
// RUN: %check %s

#include <cstring>
#include <cublas_v2.h>
#include <cufft.h>
#include <utility>
#include <vector>

// The executable graph does not need its description.
void graph_destroyed_after_instantiation(cudaStream_t s) {
  cudaGraph_t g;
  cudaGraphExec_t e;
  cudaGraphCreate(&g, 0);
  cudaGraphInstantiate(&e, g, 0);
  cudaGraphDestroy(g);
  cudaGraphLaunch(e, s);
  cudaGraphExecDestroy(e);
}

// Each round makes a new stream.
void recreated_in_loop(int n) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  for (int i = 0; i < n; ++i) {
    cudaStreamDestroy(s);
    cudaStreamCreate(&s);
    cudaStreamSynchronize(s);
  }
  cudaStreamDestroy(s);
}

// The moved-from wrapper holds null.
struct Stream {
  cudaStream_t s = nullptr;
  Stream() { cudaStreamCreate(&s); }
  Stream(Stream &&o) : s(std::exchange(o.s, nullptr)) {}
  ~Stream() {
    if (s)
      cudaStreamDestroy(s);
  }
};
static Stream makeStream() {
  Stream a;
  Stream b(std::move(a));
  return b;
}
void moved_wrapper() {
  Stream s = makeStream();
  cudaStreamSynchronize(s.s);
}

// The events are created and used under the same flag.
void optional_timing(bool timed) {
  cudaEvent_t e;
  if (timed)
    cudaEventCreate(&e);
  cudaDeviceSynchronize();
  if (timed) {
    cudaEventRecord(e);
    cudaEventDestroy(e);
  }
}

// The reset is of another device.
void reset_of_other_device() {
  cudaSetDevice(0);
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  cudaStreamSynchronize(s);
  cudaStreamDestroy(s);
}

// Each device destroys its stream before its own reset.
void reset_each_device() {
  cudaStream_t s[2];
  for (int i = 0; i < 2; ++i) {
    cudaSetDevice(i);
    cudaStreamCreate(&s[i]);
  }
  for (int i = 0; i < 2; ++i) {
    cudaSetDevice(i);
    cudaStreamDestroy(s[i]);
    cudaDeviceReset();
  }
}

// The library gives the stream.
void stream_from_getter(cublasHandle_t h) {
  cudaStream_t s;
  cublasGetStream(h, &s);
  cudaStreamSynchronize(s);
}

// The first round waits for nothing.
void previous_event(cudaStream_t s, int n) {
  cudaEvent_t previous = nullptr;
  for (int i = 0; i < n; ++i) {
    if (i > 0) {
      cudaStreamWaitEvent(s, previous);
      cudaEventDestroy(previous);
    }
    cudaEventCreate(&previous);
    cudaEventRecord(previous, s);
  }
  if (previous)
    cudaEventDestroy(previous);
}

// The last owner destroys the stream.
struct Shared {
  cudaStream_t s;
  int *count;
  Shared() : count(new int(1)) { cudaStreamCreate(&s); }
  Shared(const Shared &o) : s(o.s), count(o.count) { ++*count; }
  ~Shared() {
    if (--*count == 0) {
      cudaStreamDestroy(s);
      delete count;
    }
  }
};
void counted_owners() {
  Shared a;
  { Shared b = a; }
  cudaStreamSynchronize(a.s);
}

// Another function creates the static handle before this one is called.
static cublasHandle_t library = nullptr;
void start_library() { cublasCreate(&library); }
void global_created_elsewhere(float *x) {
  float two = 2;
  cublasSscal(library, 8, &two, x, 1);
}

// The plan is made again under the same name.
void plan_made_again(cufftComplex *d) {
  cufftHandle p;
  cufftPlan1d(&p, 64, CUFFT_C2C, 1);
  cufftDestroy(p);
  cufftPlan1d(&p, 128, CUFFT_C2C, 1);
  cufftExecC2C(p, d, d, CUFFT_FORWARD);
  cufftDestroy(p);
}

// The vector's events are created through references.
void events_in_vector() {
  std::vector<cudaEvent_t> e(4);
  for (auto &each : e)
    cudaEventCreate(&each);
  cudaEventRecord(e[2]);
  for (auto each : e)
    cudaEventDestroy(each);
}

// The event is only destroyed when the stream no longer needs its name.
void event_destroyed_while_pending(cudaStream_t a, cudaStream_t b) {
  for (int i = 0; i < 3; ++i) {
    cudaEvent_t e;
    cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
    cudaEventRecord(e, a);
    cudaStreamWaitEvent(b, e);
    cudaEventDestroy(e);
  }
}

// The second slot shares the first stream, and only distinct streams are destroyed.
void aliased_streams(bool two) {
  cudaStream_t a, b;
  cudaStreamCreate(&a);
  if (two)
    cudaStreamCreate(&b);
  else
    b = a;
  cudaStreamDestroy(a);
  if (b != a)
    cudaStreamDestroy(b);
}

// A lambda that runs once creates the event.
void created_in_static_initializer() {
  static cudaEvent_t e = nullptr;
  static cudaError_t status = cudaEventCreate(&e);
  if (status == cudaSuccess)
    cudaEventRecord(e);
}
