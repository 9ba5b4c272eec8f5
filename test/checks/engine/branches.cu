// A condition has the same value wherever it is tested.
// RUN: %check --without=cuda-memory-leak %s

#include <cstdlib>
#include <stdexcept>

enum class Place { Host, Managed, Device };

static float *create(Place where) {
  float *p = nullptr;
  switch (where) {
  case Place::Host:
    p = (float *)malloc(sizeof(float));
    break;
  case Place::Managed:
    cudaMallocManaged(&p, sizeof(float));
    break;
  case Place::Device:
    cudaMalloc(&p, sizeof(float));
    break;
  }
  return p;
}

void flagsAgree(bool managed) {
  float *p;
  if (managed)
    cudaMallocManaged(&p, sizeof(float));
  else
    cudaMalloc(&p, sizeof(float));
  if (managed)
    *p = 1;
  const bool onDevice = !managed;
  if (!onDevice)
    *p = 2;
  managed && (*p = 3);
}

void flagsDisagree(bool managed) {
  float *p;
  if (managed)
    cudaMallocManaged(&p, sizeof(float));
  else
    cudaMalloc(&p, sizeof(float));
  if (!managed)
    *p = 1;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at '*p'{{.*}} [cuda-host-deref]
}

void enumerators(Place where) {
  float *p = create(where);
  if (where != Place::Device)
    *p = 1;
  if (where == Place::Host || where == Place::Managed)
    *p = 2;
  if (where == Place::Device)
    *p = 3;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at '*p'{{.*}} [cuda-host-deref]
}

void constantArguments() {
  *create(Place::Managed) = 1;
  *create(Place::Device) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*create(Place::Device)'{{.*}} [cuda-host-deref]
}

void thresholds(int n) {
  float *p = create(n > 1000 ? Place::Device : Place::Host);
  if (n <= 1000)
    *p = 1;
  if (n < 10)
    *p = 2;
}

// The two flags may well be equal in every call.
void unrelatedFlags(bool managed, bool initialize) {
  float *p = create(managed ? Place::Managed : Place::Device);
  if (initialize)
    *p = 1;
}

void earlyExits(Place where, int how) {
  float *p = create(where);
  if (where == Place::Device) {
    if (how == 0)
      return;
    if (how == 1)
      exit(1);
    throw std::runtime_error("not on the host");
  }
  *p = 1;
}

void manyFlagsBetween(bool device, int options, int *out) {
  float *p = create(device ? Place::Device : Place::Host);
  for (int bit = 0; bit < 8; ++bit)
    if (options >> bit & 1)
      ++*out;
  if (options > 3)
    ++*out;
  if (options % 2)
    ++*out;
  if (!device)
    *p = 1;
}

void jumps(bool skip) {
  float *p = create(Place::Device);
  if (skip)
    goto done;
  *p = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*p'{{.*}} [cuda-host-deref]
done:
  cudaFree(p);
}

void insideTry() {
  try {
    *create(Place::Device) = 1;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at '*create(Place::Device)'{{.*}} [cuda-host-deref]
  } catch (const std::exception &) {
  }
}

template <bool OnDevice> void decidedAtCompileTime() {
  float *p = create(OnDevice ? Place::Device : Place::Host);
  if constexpr (!OnDevice)
    *p = 1;
}
template void decidedAtCompileTime<true>();
template void decidedAtCompileTime<false>();

void mayThrow();

void handlers(float *p) {
  float *d = create(Place::Device);
  try {
    p = d;
    mayThrow();
  } catch (...) {
    *p = 1;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at '*p'{{.*}} [cuda-host-deref]
    d = create(Place::Host);
    *create(Place::Device) = 2;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory at '*create(Place::Device)'{{.*}} [cuda-host-deref]
  }
  *d = 3;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
}
