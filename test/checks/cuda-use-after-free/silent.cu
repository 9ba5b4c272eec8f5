// RUN: %check %s

#include <cstdio>
#include <memory>
#include <utility>
#include <vector>

constexpr size_t Bytes = 4 * sizeof(float);

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }

static float *create() {
  float *d;
  cudaMalloc(&d, Bytes);
  return d;
}

void nulledOrAllocatedAnew() {
  float *d = create();
  scale<<<1, 4>>>(d);
  cudaFree(d);
  printf("%p\n", d);
  cudaMalloc(&d, Bytes);
  scale<<<1, 4>>>(d);
  cudaFree(d);
  d = nullptr;
  cudaFree(d);
}

void eachIterationHasItsOwn(int steps) {
  float *previous = create();
  for (int step = 0; step < steps; ++step) {
    float *next = create();
    cudaMemcpy(next, previous, Bytes, cudaMemcpyDeviceToDevice);
    cudaFree(previous);
    previous = next;
  }
  cudaFree(previous);
}

void pingPong(int steps) {
  float *a = create(), *b = create();
  for (int step = 0; step < steps; ++step)
    std::swap(a, b);
  cudaFree(a);
  scale<<<1, 4>>>(b);
  cudaFree(b);
}

void arraysOfBuffers(int n) {
  std::vector<float *> all;
  for (int i = 0; i < n; ++i)
    all.push_back(create());
  for (float *d : all) {
    scale<<<1, 4>>>(d);
    cudaFree(d);
  }
  float *two[2];
  for (float *&d : two)
    d = create();
  cudaFree(two[0]);
  cudaFree(two[1]);
}

void freedInTheLastIteration(int steps) {
  float *d = create();
  for (int step = 0; step < steps; ++step) {
    scale<<<1, 4>>>(d);
    if (step == steps - 1)
      cudaFree(d);
  }
}

bool freedOnFailure() {
  float *d = create();
  const bool failed = cudaGetLastError() != cudaSuccess;
  if (failed)
    cudaFree(d);
  if (!failed)
    cudaFree(d);
  return failed;
}

void inPlaceOrNot(bool inPlace) {
  float *in = create(), *out = inPlace ? in : create();
  cudaFree(in);
  if (out != in)
    cudaFree(out);
}

void resetOfAnotherDevice() {
  cudaSetDevice(0);
  float *d = create();
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  scale<<<1, 4>>>(d);
}

struct Copyable {
  Copyable() : values(create()) {}
  ~Copyable() { cudaFree(values); }
  float *values;
};

static Copyable temporary() { return Copyable(); }
static Copyable named() {
  Copyable result;
  return result;
}

void copiesAreElided() {
  Copyable a = temporary(), b = named();
  const Copyable &extended = temporary();
  scale<<<1, 4>>>(a.values);
  scale<<<1, 4>>>(b.values);
  scale<<<1, 4>>>(extended.values);
}

struct View {
  View() : values(create()), owns(true) {}
  View(const View &other) : values(other.values), owns(false) {}
  ~View() {
    if (owns)
      cudaFree(values);
  }
  float *values;
  bool owns;
};
__global__ void byValue(View v) { v.values[0] = 0; }

struct Counted {
  Counted() : values(create()), count(new int(1)) {}
  Counted(const Counted &other) : values(other.values), count(other.count) { ++*count; }
  ~Counted() {
    if (--*count == 0) {
      cudaFree(values);
      delete count;
    }
  }
  float *values;
  int *count;
};

void copiesThatDoNotFree() {
  View view;
  byValue<<<1, 1>>>(view);
  byValue<<<1, 1>>>(view);
  Counted counted;
  { Counted copy = counted; }
  scale<<<1, 4>>>(counted.values);
}

void smartPointers(std::shared_ptr<float> &kept) {
  float *a = create(), *b = create();
  {
    std::unique_ptr<float, decltype(&cudaFree)> guard(a, cudaFree);
    guard.release();
    std::shared_ptr<float> shared(b, cudaFree);
    kept = shared;
  }
  scale<<<1, 4>>>(a);
  scale<<<1, 4>>>(b);
}

void staticScratch() {
  static Copyable scratch;
  scale<<<1, 4>>>(scratch.values);
}
void usesItTwice() {
  staticScratch();
  staticScratch();
}

void aGraphAllocatesAgain(cudaGraphExec_t allocates, float *fromNode, cudaStream_t stream) {
  for (int round = 0; round < 2; ++round) {
    cudaGraphLaunch(allocates, stream);
    cudaMemsetAsync(fromNode, 0, Bytes, stream);
    cudaFreeAsync(fromNode, stream);
  }
  cudaGraphLaunch(allocates, stream);
  cudaFree(fromNode);
}

void aRecordedFreeHasNotRun(cudaStream_t stream, cudaGraph_t *frees) {
  float *d;
  cudaMallocAsync(&d, Bytes, stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaFreeAsync(d, stream);
  cudaStreamEndCapture(stream, frees);
  cudaMemsetAsync(d, 0, Bytes, stream);
}

struct Frees {
  void operator()(float *p) const { cudaFree(p); }
};
struct Keeps {
  void operator()(float *) const {}
};

void aViewFreesNothing() {
  float *d;
  cudaMalloc(&d, Bytes);
  std::unique_ptr<float, Frees> owner(d);
  {
    std::unique_ptr<float, Keeps> view(d), other(d);
    view.reset();
  }
  cudaMemset(d, 0, Bytes);
}

void ownershipMovesOn() {
  float *d;
  cudaMalloc(&d, Bytes);
  std::unique_ptr<float, Frees> first(d), second;
  second = std::move(first);
  first.reset();
  second = std::move(second);
  first.reset(second.release());
  cudaMemset(d, 0, Bytes);
}
