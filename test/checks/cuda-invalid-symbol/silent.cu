// Every form that the runtime accepts.
// RUN: %check %s

#include <cstddef>

#define UPLOAD(symbol, value) cudaMemcpyToSymbol(symbol, &value, sizeof(value))

struct Config {
  int steps;
  float rate;
};

__constant__ float scale;
__device__ int table[16];
__device__ int grid[4][4];
__device__ Config config;
__device__ float *cursor;
__managed__ int counter;
__device__ __managed__ int total;
static __constant__ int internal;
extern __device__ int elsewhere;
template <class T> __device__ T perType;
namespace physics {
__constant__ float gravity;
}

void variables(int i, float f) {
  cudaMemcpyToSymbol(scale, &f, sizeof(float));
  cudaMemcpyToSymbol((scale), &f, sizeof(float));
  cudaMemcpyToSymbol(counter, &i, sizeof(int));
  cudaMemcpyToSymbol(total, &i, sizeof(int));
  cudaMemcpyToSymbol(internal, &i, sizeof(int));
  cudaMemcpyToSymbol(elsewhere, &i, sizeof(int));
  cudaMemcpyToSymbol(perType<int>, &i, sizeof(int));
  cudaMemcpyToSymbol(physics::gravity, &f, sizeof(float));
  UPLOAD(scale, f);
}

void startsOfVariables(int i, float f) {
  cudaMemcpyToSymbol(table, &i, sizeof(int), 3 * sizeof(int));
  cudaMemcpyToSymbol(table[0], &i, sizeof(int));
  cudaMemcpyToSymbol(*table, &i, sizeof(int));
  cudaMemcpyToSymbol(grid[0], &i, sizeof(int));
  cudaMemcpyToSymbol(config.steps, &i, sizeof(int));
  cudaMemcpyToSymbol(config, &f, sizeof(float), offsetof(Config, rate));
}

void overloadForConstVoid(float f) {
  cudaMemcpyToSymbol((const void *)&scale, &f, sizeof(float));
  const void *address = &scale;
  cudaMemcpyToSymbol(address, &f, sizeof(float));
}

void devicePointerVariable(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpyToSymbol(cursor, &d, sizeof(d));
  cudaMemcpyFromSymbol(&d, cursor, sizeof(d));
}

__managed__ float *managedCursor;

void managedPointerVariable(float **out) {
  cudaMalloc(&managedCursor, sizeof(float));
  cudaMemcpyFromSymbol(out, managedCursor, sizeof(float *));
}

template <class T> void upload(const T &symbol, const T &value) {
  cudaMemcpyToSymbol(symbol, &value, sizeof(T));
}

static void uploadBytes(const void *symbol, const void *from, size_t bytes) {
  cudaMemcpyToSymbol(symbol, from, bytes);
}

void helpers(float f) {
  upload(scale, f);
  uploadBytes(&scale, &f, sizeof(f));
  float &alias = scale;
  cudaMemcpyToSymbol(alias, &f, sizeof(f));
}

void chosenAtRunTime(bool first, float f) {
  cudaMemcpyToSymbol(first ? scale : physics::gravity, &f, sizeof(f));
  const void *symbols[] = {&scale, &physics::gravity};
  for (const void *symbol : symbols)
    cudaMemcpyToSymbol(symbol, &f, sizeof(f));
}

void callerOutOfSight(const float &symbol, const void *address, float f) {
  cudaMemcpyToSymbol(symbol, &f, sizeof(f));
  cudaMemcpyToSymbol(address, &f, sizeof(f));
}
