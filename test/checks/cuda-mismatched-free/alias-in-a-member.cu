// cudaFreeHost in place of cudaFree would free the block twice.
// RUN: %check --advice %s

struct Mapped {
  Mapped() {
    cudaHostAlloc(&host, 64 * sizeof(float), cudaHostAllocMapped);
    cudaHostGetDevicePointer(&alias, host, 0);
  }
  ~Mapped() {
    cudaFree(alias);
    // CHECK: :[[@LINE-1]]:14: warning: cudaFree cannot release 'alias'{{.*}} [cuda-mismatched-free]
    // FIX: cudaFree(alias);
    cudaFreeHost(host);
  }

private:
  float *host, *alias;
};
