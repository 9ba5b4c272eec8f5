// Each wrong argument that has a certain fix.
// RUN: %check --without=cuda-memory-leak %s

#include <cstddef>
#include <cstdlib>

#define CHECKED(call) ((call) == cudaSuccess ? (void)0 : abort())
#define gpuMemcpyToSymbol cudaMemcpyToSymbol

struct Config {
  int steps;
  float rate;
};

__constant__ float scale;
__device__ int table[16];
__device__ Config config;
__device__ float *cursor;
__managed__ int counter;

// Addresses

void everyFunction(float value, cudaStream_t s, void **address, size_t *size) {
  cudaMemcpyToSymbol(&scale, &value, sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but '&scale' is a pointer to 'scale'; the call fails with cudaErrorInvalidSymbol; pass 'scale' itself [cuda-invalid-symbol]
  // CHECK: :[[@LINE-11]]:20: note: 'scale' is declared here
  // FIX: cudaMemcpyToSymbol(scale, &value, sizeof(float));
  cudaMemcpyFromSymbol(&value, &scale, sizeof(float));
  // CHECK: :[[@LINE-1]]:32: warning: cudaMemcpyFromSymbol needs {{.*}} '&scale' is a pointer to 'scale'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyFromSymbol(&value, scale, sizeof(float));
  cudaMemcpyToSymbolAsync(&scale, &value, sizeof(float), 0, cudaMemcpyHostToDevice, s);
  // CHECK: :[[@LINE-1]]:27: warning: cudaMemcpyToSymbolAsync needs {{.*}} '&scale' is a pointer to 'scale'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbolAsync(scale, &value,
  cudaMemcpyFromSymbolAsync(&value, &scale, sizeof(float), 0, cudaMemcpyDeviceToHost, s);
  // CHECK: :[[@LINE-1]]:37: warning: cudaMemcpyFromSymbolAsync needs {{.*}} '&scale' is a pointer to 'scale'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyFromSymbolAsync(&value, scale,
  cudaGetSymbolAddress(address, &scale);
  // CHECK: :[[@LINE-1]]:33: warning: cudaGetSymbolAddress needs {{.*}} '&scale' is a pointer to 'scale'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaGetSymbolAddress(address, scale);
  cudaGetSymbolSize(size, &scale);
  // CHECK: :[[@LINE-1]]:27: warning: cudaGetSymbolSize needs {{.*}} '&scale' is a pointer to 'scale'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaGetSymbolSize(size, scale);
}

void spellings(int *host, float *d) {
  cudaMemcpyToSymbol((void *)&counter, host, sizeof(int));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} '(void *)&counter' is a pointer to 'counter'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(counter, host, sizeof(int));
  CHECKED(cudaMemcpyToSymbol(&table, host, sizeof(table)));
  // CHECK: :[[@LINE-1]]:30: warning: cudaMemcpyToSymbol needs {{.*}} '&table' is a pointer to 'table'{{.*}} [cuda-invalid-symbol]
  // FIX: CHECKED(cudaMemcpyToSymbol(table, host, sizeof(table)));
  gpuMemcpyToSymbol(&table[0], host, sizeof(int));
  // CHECK: :[[@LINE-1]]:21: warning: cudaMemcpyToSymbol needs {{.*}} '&table[0]' is a pointer to 'table'{{.*}} [cuda-invalid-symbol]
  // FIX: gpuMemcpyToSymbol(table, host, sizeof(int));
  cudaMemcpyToSymbol(reinterpret_cast<char *>(table), host, sizeof(table));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'reinterpret_cast<char *>(table)' is a pointer to 'table'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(table, host, sizeof(table));
  cudaMemcpyToSymbol(&cursor, &d, sizeof(d));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} '&cursor' is a pointer to 'cursor'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(cursor, &d, sizeof(d));
}

void pointerVariable(float value) {
  float *address = &scale;
  cudaMemcpyToSymbol(address, &value, sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'address' is a pointer to 'scale'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol((const void *)address, &value, sizeof(float));
}

template <class T> void upload(T &symbol, const T &value) {
  cudaMemcpyToSymbol(&symbol, &value, sizeof(T));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} '&symbol' is a pointer to 'scale'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(symbol, &value, sizeof(T));
}

void oneWarningForATemplate(Config wanted) {
  upload(scale, 2.f);
  upload(config, wanted);
}

void inLambda() {
  auto set = [](float value) {
    cudaMemcpyToSymbol(&scale, &value, sizeof value);
    // CHECK: :[[@LINE-1]]:24: warning: cudaMemcpyToSymbol needs {{.*}} '&scale' is a pointer to 'scale'{{.*}} [cuda-invalid-symbol]
    // FIX: cudaMemcpyToSymbol(scale, &value, sizeof value);
  };
  set(1);
}

// Strings

void quoted(int value) {
  cudaMemcpyToSymbol("counter", &value, sizeof(int));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but '"counter"' is a string; the call fails with cudaErrorInvalidSymbol; pass the variable itself, without quotes [cuda-invalid-symbol]
  // CHECK: :[[@LINE-76]]:17: note: 'counter' is declared here
  // FIX: cudaMemcpyToSymbol(counter, &value, sizeof(int));
}

void quotedAndHidden(float scale) {
  cudaMemcpyToSymbol("scale", &scale, sizeof(scale));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} '"scale"' is a string{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(::scale, &scale, sizeof(scale));
}

// Offsets

void offsets(int *host, int i, float rate) {
  cudaMemcpyToSymbol(table + 4, host, sizeof(int));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but 'table + 4' is a pointer into 'table'; the call fails with cudaErrorInvalidSymbol; pass 'table' itself, with an offset in bytes [cuda-invalid-symbol]
  // CHECK: :[[@LINE-94]]:16: note: 'table' is declared here
  // FIX: cudaMemcpyToSymbol(table, host, sizeof(int), 4 * sizeof(int));
  cudaMemcpyToSymbol(table[1], host, sizeof(int), 0, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but 'table[1]' is a part of 'table'; the call fails with cudaErrorInvalidSymbol; pass 'table' itself, with an offset in bytes [cuda-invalid-symbol]
  // CHECK: :[[@LINE-98]]:16: note: 'table' is declared here
  // FIX: cudaMemcpyToSymbol(table, host, sizeof(int), 1 * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpyFromSymbol(host, &table[i + 1], sizeof(int));
  // CHECK: :[[@LINE-1]]:30: warning: cudaMemcpyFromSymbol needs {{.*}} '&table[i + 1]' is a pointer into 'table'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyFromSymbol(host, table, sizeof(int), (i + 1) * sizeof(int));
  cudaMemcpyToSymbol(table + 2, host, sizeof(int), sizeof(int));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'table + 2' is a pointer into 'table'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(table, host, sizeof(int), 2 * sizeof(int) + sizeof(int));
  cudaMemcpyToSymbol(config.rate, &rate, sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'config.rate' is a part of 'config'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(config, &rate, sizeof(float), offsetof(Config, rate));
}

void offsetInLoop(const int *host) {
  for (int i = 0; i < 16; ++i)
    cudaMemcpyToSymbol(table[i], &host[i], sizeof(int));
    // CHECK: :[[@LINE-1]]:24: warning: cudaMemcpyToSymbol needs {{.*}} 'table[i]' is a part of 'table'{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(table, &host[i], sizeof(int), i * sizeof(int));
}

// Hidden symbols

void hiddenByParameter(float scale) {
  cudaMemcpyToSymbol(scale, &scale, sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but 'scale' is a host variable that hides the device variable; the call fails with cudaErrorInvalidSymbol; write '::scale' [cuda-invalid-symbol]
  // CHECK: :[[@LINE-3]]:30: note: the host variable is declared here
  // CHECK: :[[@LINE-125]]:20: note: the device variable is declared here
  // FIX: cudaMemcpyToSymbol(::scale, &scale, sizeof(float));
}

namespace physics {
__constant__ float gravity;

void hiddenByLocal() {
  float gravity = 9.81f;
  cudaMemcpyToSymbol(gravity, &gravity, sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'gravity' is a host variable that hides the device variable{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyToSymbol(::physics::gravity, &gravity, sizeof(float));
}
} // namespace physics

// Buffers

void deviceBuffer(float *host, int n, cudaStream_t s) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpyToSymbol(d, host, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but 'd' is a pointer to device memory; the call fails with cudaErrorInvalidSymbol; use cudaMemcpy [cuda-invalid-symbol]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // FIX: cudaMemcpy(d, host, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpyFromSymbol(host, d, n * sizeof(float), 0, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:30: warning: cudaMemcpyFromSymbol needs {{.*}} 'd' is a pointer to device memory{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpy(host, d, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpyToSymbolAsync(d, host, n * sizeof(float), 0, cudaMemcpyHostToDevice, s);
  // CHECK: :[[@LINE-1]]:27: warning: cudaMemcpyToSymbolAsync needs {{.*}} 'd' is a pointer to device memory{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpyAsync(d, host, n * sizeof(float), cudaMemcpyHostToDevice, s);
}

void bufferWithOffset(const float *host) {
  float *d;
  cudaMalloc(&d, 4 * sizeof(float));
  cudaMemcpyToSymbol(d, host, sizeof(float), 2 * sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'd' is a pointer to device memory{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpy((char *)d + 2 * sizeof(float), host, sizeof(float), cudaMemcpyHostToDevice);
}

void copyLargerThanManagedBuffer() {
  char *label, text[512] = "label";
  cudaMallocManaged(&label, 16 * sizeof(char));
  cudaMemcpyToSymbol(label, text, sizeof(text));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'label' is a pointer to managed memory{{.*}} [cuda-invalid-symbol]
  // FIX: cudaMemcpy(label, text, 16 * sizeof(char), cudaMemcpyHostToDevice);
}
