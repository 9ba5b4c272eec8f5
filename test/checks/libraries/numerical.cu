// Sides, sizes and waits of NVIDIA's numerical libraries.
// RUN: %check --advice %s

#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>

void transposedMatrix(cublasHandle_t blas, const float *b, float *c) {
  const float one = 1;
  float *a;
  cudaMalloc(&a, 4 * 8 * sizeof(float));
  cudaMemset(a, 0, 4 * 8 * sizeof(float));
  cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, 8, 2, 4, &one, a, 4, b, 4, &one, c, 8);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 4, 2, 8, &one, a, 4, b, 8, &one, c, 4);
  cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, 8, 2, 4, &one, a, 8, b, 4, &one, c, 8);
  // CHECK: :[[@LINE-1]]:62: warning: cublasSgemm uses 240 bytes of 'a', a buffer of 128; it hits other data, or crashes; pass a size that fits, or enlarge the buffer [cuda-buffer-overflow]
  cudaFree(a);
}

void modeLasts(float *d, float *norm) {
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  cublasSnrm2(blas, 8, d, 1, norm);
  const float half = 0.5f;
  cublasSscal(blas, 8, &half, d, 1);
  // CHECK: :[[@LINE-1]]:24: warning: '&half' is pageable host memory, but cublasSscal dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
}

float onlyEnqueues(bool destroys) {
  cublasHandle_t blas;
  cublasCreate(&blas);
  float *v, two = 2;
  cudaMallocManaged(&v, 8 * sizeof(float));
  cublasSscal(blas, 8, &two, v, 1);
  float early = v[0];
  // CHECK: :[[@LINE-1]]:17: warning: host code reads 'v[0]' while cublasSscal may still be writing that memory; the result depends on timing; call {{.*}} first [cuda-missing-sync]
  cublasDscal(blas, 0, nullptr, nullptr, 1);
  cublasDestroy(blas);
  float late = v[0];
  cudaFree(v);
  return early + late;
}

void halfSpectrum(cufftReal *signal) {
  cufftHandle plan;
  cufftPlan2d(&plan, 4, 16, CUFFT_R2C);
  cufftComplex *whole, *oneShort;
  cudaMalloc(&whole, 4 * 9 * sizeof(cufftComplex));
  cudaMalloc(&oneShort, 4 * 8 * sizeof(cufftComplex));
  cufftExecR2C(plan, signal, whole);
  cufftExecR2C(plan, signal, oneShort);
  // CHECK: :[[@LINE-1]]:30: warning: cufftExecR2C uses 288 bytes of 'oneShort', a buffer of 256; it hits other data, or crashes; pass a size that fits, or enlarge the buffer [cuda-buffer-overflow]
  cudaFree(whole);
  cudaFree(oneShort);
}

void generators() {
  float host[8];
  curandGenerator_t onHost, onDevice;
  curandCreateGeneratorHost(&onHost, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniform(onHost, host, 8);
  curandCreateGenerator(&onDevice, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(onDevice, 1);
  curandGenerateUniform(onDevice, host, 8);
  // CHECK: :[[@LINE-1]]:35: warning: 'host' is pageable host memory, but curandGenerateUniform dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
}

void solver(cusolverDnHandle_t handle, double *a, int *pivots) {
  int lwork, info;
  double *work;
  cusolverDnDgetrf_bufferSize(handle, 8, 8, a, 8, &lwork);
  cudaMalloc(&work, lwork);
  // CHECK: :[[@LINE-1]]:21: warning: cudaMalloc takes its size in bytes, but 'lwork' counts 'double' elements; only an eighth of the buffer is allocated [cuda-missing-sizeof]
  cusolverDnDgetrf(handle, 8, 8, a, 8, work, pivots, &info);
  // CHECK: :[[@LINE-1]]:54: warning: '&info' is pageable host memory, but cusolverDnDgetrf dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
  cudaFree(work);
}

void sparse(cusparseHandle_t handle, int *offsets) {
  const int rows[] = {0, 0, 1};
  cusparseXcoo2csr(handle, rows, 3, 2, offsets, CUSPARSE_INDEX_BASE_ZERO);
  // CHECK: :[[@LINE-1]]:28: warning: 'rows' is pageable host memory, but cusparseXcoo2csr dereferences it on the device, which fails with cudaErrorIllegalAddress; pass device, managed or pinned memory [cuda-host-pointer-on-device]
}
