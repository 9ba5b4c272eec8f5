// Edits that need judgement sit on a note. Where none is sure, there is advice.
// RUN: %check --without=cuda-memory-leak --advice %s

#define SET(symbol, value) cudaMemcpyToSymbol(&symbol, &value, sizeof(value))

__device__ int table[16];

float onlyASymbol[4];
// FIX: {{^}}float onlyASymbol[4];
// FIX-NOTES: {{^}}__device__ float onlyASymbol[4];

void hostGlobal(const float *host) {
  cudaMemcpyToSymbol(onlyASymbol, host, 4 * sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but 'onlyASymbol' is a host variable; the call fails with cudaErrorInvalidSymbol; declare it __device__ or __constant__ [cuda-invalid-symbol]
  // CHECK: :[[@LINE-7]]:7: note: 'onlyASymbol' is declared here, on the host
}

float usedByHost;
// FIX-NOTES: {{^}}float usedByHost;

void globalThatTheHostUses(float value) {
  usedByHost = 0;
  cudaMemcpyToSymbol(usedByHost, &value, sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'usedByHost' is a host variable{{.*}} [cuda-invalid-symbol]
}

int unused, sharesADeclaration;
// FIX-NOTES: {{^}}int unused, sharesADeclaration;

void declaredWithAnother(int value) {
  cudaMemcpyToSymbol(sharesADeclaration, &value, sizeof(int));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} 'sharesADeclaration' is a host variable{{.*}} [cuda-invalid-symbol]
}

void local(int value) {
  int target;
  cudaMemcpyToSymbol(target, &value, sizeof(int));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but 'target' is a host variable; the call fails with cudaErrorInvalidSymbol; pass a __device__ or __constant__ variable, or use cudaMemcpy for a buffer [cuda-invalid-symbol]
  // CHECK: :[[@LINE-3]]:7: note: 'target' is declared here, on the host
  // FIX-NOTES: cudaMemcpyToSymbol(target, &value, sizeof(int));
}

void swappedArguments(int *host) {
  int copy[16];
  cudaMemcpyFromSymbol(host, copy, sizeof(copy));
  // CHECK: :[[@LINE-1]]:30: warning: cudaMemcpyFromSymbol needs {{.*}} 'copy' is a host variable{{.*}} [cuda-invalid-symbol]
}

void sizeMayNotFit(const float *host, int capacity, int n) {
  float *d;
  cudaMalloc(&d, capacity * sizeof(float));
  cudaMemcpyToSymbol(d, host, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs a device variable, but 'd' is a pointer to device memory; the call fails with cudaErrorInvalidSymbol; use cudaMemcpy [cuda-invalid-symbol]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // CHECK: :[[@LINE-3]]:3: note: cudaMemcpy works if the size fits the buffer
  // FIX: cudaMemcpyToSymbol(d, host, n * sizeof(float));
  // FIX-NOTES: cudaMemcpy(d, host, n * sizeof(float), cudaMemcpyHostToDevice);
}

void noOffsetArgument(void **address) {
  cudaGetSymbolAddress(address, table[2]);
  // CHECK: :[[@LINE-1]]:33: warning: cudaGetSymbolAddress needs a device variable, but 'table[2]' is a part of 'table'; the call fails with cudaErrorInvalidSymbol; pass 'table' itself, and add the offset afterwards [cuda-invalid-symbol]
  // CHECK: :[[@LINE-57]]:16: note: 'table' is declared here
  // FIX-NOTES: cudaGetSymbolAddress(address, table[2]);
}

void addressOfBuffer(void **address) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  cudaGetSymbolAddress(address, d);
  // CHECK: :[[@LINE-1]]:33: warning: cudaGetSymbolAddress needs a device variable, but 'd' is a pointer to device memory; the call fails with cudaErrorInvalidSymbol; the pointer is already the address [cuda-invalid-symbol]
  // CHECK: :[[@LINE-3]]:3: note: cudaMalloc allocates device memory here
  // FIX-NOTES: cudaGetSymbolAddress(address, d);
}

void stringThatNamesNothing(int value) {
  cudaMemcpyToSymbol("missing", &value, sizeof(int));
  // CHECK: :[[@LINE-1]]:22: warning: cudaMemcpyToSymbol needs {{.*}} '"missing"' is a string{{.*}} [cuda-invalid-symbol]
  // FIX-NOTES: cudaMemcpyToSymbol("missing", &value, sizeof(int));
}

__device__ int level;

void inMacroBody(int value) {
  SET(level, value);
  // CHECK: :[[@LINE-1]]:3: warning: cudaMemcpyToSymbol needs {{.*}} '&level' is a pointer to 'level'{{.*}} [cuda-invalid-symbol]
  // FIX-NOTES: SET(level, value);
}
