// A member or a global that only ever gets device memory has it in every
// function, provided that every writer is in sight.
// RUN: %check %s

#include "Inputs/shared.h"

class AlwaysOnDevice {
public:
  void create() { cudaMalloc(&values, sizeof(float)); }
  void destroy() {
    cudaFree(values);
    values = nullptr;
  }
  float first() const {
    return values[0];
    // CHECK: :[[@LINE-1]]:12: warning: host code reads device memory at 'values[0]', which crashes; copy the data back with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
    // CHECK: :[[@LINE+6]]:10: note: 'values' only ever points to device memory
    // CHECK: :[[@LINE-9]]:19: note: cudaMalloc allocates device memory here
    // CHECK: :[[@LINE-10]]:19: note: managed memory can be used by the host once the device has finished with it
  }

private:
  float *values = nullptr;
};

class OnEitherSide {
public:
  void createOnDevice() { cudaMalloc(&values, sizeof(float)); }
  void createOnHost() { values = new float; }
  float first() const { return values[0]; }

private:
  float *values;
};

class TakesAnyPointer {
public:
  void create() { cudaMalloc(&values, sizeof(float)); }
  void adopt(float *other) { values = other; }
  float first() const { return values[0]; }

private:
  float *values;
};

class HandsOutItsMember {
public:
  void create() { cudaMalloc(&values, sizeof(float)); }
  float *&pointer() { return values; }
  float first() const { return values[0]; }

private:
  float *values;
};

// The body of moveToHost is out of sight.
void Mirrored::create() { cudaMalloc(&values, sizeof(float)); }
float Mirrored::first() const { return values[0]; }

void createHolder(Holder &h) { cudaMalloc(&h.values, sizeof(float)); }
float readHolder(const Holder &h) { return h.values[0]; }

static float *internal;
void createInternal() { cudaMalloc(&internal, sizeof(float)); }
float readInternal() {
  return *internal;
  // CHECK: :[[@LINE-1]]:10: warning: host code reads device memory at '*internal', which crashes; copy the data back with cudaMemcpy, move the work into a kernel, or use managed memory [cuda-host-deref]
  // CHECK: :[[@LINE-5]]:15: note: 'internal' only ever points to device memory
  // CHECK: :[[@LINE-5]]:25: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-6]]:25: note: managed memory can be used by the host once the device has finished with it
}

float *shared;
void createShared() { cudaMalloc(&shared, sizeof(float)); }
float readShared() { return *shared; }

void load(float **where);
static float *escapes;
void createEscaping() { cudaMalloc(&escapes, sizeof(float)); }
void loadEscaping() { load(&escapes); }
float readEscaping() { return *escapes; }
