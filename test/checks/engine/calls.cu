// Callees that are unknown, recursive, virtual or reached through a pointer.
// RUN: %check --without=cuda-memory-leak %s

#include "Inputs/shared.h"
#include <functional>

void takesValue(float *p);
void takesAddress(float **p);
void takesReference(Holder &h);
void takesConstReference(const Holder &h);
void takesCallback(const std::function<void()> &callback);
void takesNothing();

static float *create() {
  float *d;
  cudaMalloc(&d, sizeof(float));
  return d;
}

// Unknown callees

void cannotChangeThePointer() {
  float *d = create();
  takesValue(d);
  *d = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*d'{{.*}} [cuda-host-deref]
  Holder h{create()};
  takesConstReference(h);
  *h.values = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*h.values'{{.*}} [cuda-host-deref]
}

void mayChangeThePointer() {
  float *d = create();
  takesAddress(&d);
  *d = 1;
  Holder h{create()};
  takesReference(h);
  *h.values = 1;
}

struct OnlyInThisFile {
  float *values;
};
void moveToHost(OnlyInThisFile &h);

void mayChangeAMemberThatIsInSight() {
  OnlyInThisFile h{create()};
  moveToHost(h);
  *h.values = 1;
}

void mayRunTheCallback(float *host) {
  float *d = create();
  takesCallback([&] { d = host; });
  *d = 1;
}

void mayChangeAGlobal() {
  shared = create();
  takesNothing();
  *shared = 1;
}

// Recursion

static float sum(const float *values, int n) {
  if (n == 0)
    return 0;
  return values[0] + sum(values + 1, n - 1);
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at 'values[0]'{{.*}} [cuda-host-deref]
}

float recursive() { return sum(create(), 1); }

static void even(float **p, float *host, int n);
static void odd(float **p, float *host, int n) { even(p, host, n - 1); }
static void even(float **p, float *host, int n) {
  if (n == 0)
    *p = host;
  else
    odd(p, host, n - 1);
}

void changedDeepInTheRecursion(float *host) {
  float *d = create();
  even(&d, host, 6);
  *d = 1;
}

// Virtual calls

struct Allocator {
  virtual float *take() { return create(); }
};
struct HostAllocator : Allocator {
  float *take() override { return new float; }
};

static float *takeFrom(Allocator &a) { return a.take(); }

void dynamicTypeInSight() {
  Allocator device;
  HostAllocator host;
  *takeFrom(host) = 1;
  *takeFrom(device) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*takeFrom(device)'{{.*}} [cuda-host-deref]
  *host.Allocator::take() = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*host.Allocator::take()'{{.*}} [cuda-host-deref]
}

void dynamicTypeUnknown(Allocator &a) { *a.take() = 1; }

// Pointers to functions

void functionPointers(float *(*unknown)()) {
  float *(*known)() = create;
  *known() = 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory at '*known()'{{.*}} [cuda-host-deref]
  *unknown() = 1;
}
