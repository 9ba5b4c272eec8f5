// Clears a pitched accumulation surface held by a class and confirms it is blank.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void report(cudaError_t e, const char *what) {
  if (e != cudaSuccess) { fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(e)); exit(2); }
}
#define GPU_TRY(x) report((x), #x)
class Surface {
  unsigned *px_;
  size_t pitch_;
  int w_, h_;
 public:
  Surface(int w, int h) : w_(w), h_(h) {
    GPU_TRY(cudaMallocPitch(&px_, &pitch_, w * sizeof(unsigned), h));
    GPU_TRY(cudaMemset2D(px_, pitch_, 0x5a, w * sizeof(unsigned), h));
  }
  Surface(const Surface &) = delete;
  ~Surface() { cudaFree(px_); }
  void blank() { GPU_TRY(cudaMemset2D(px_, pitch_, 0, w_, h_)); }
  std::vector<unsigned> read() const {
    std::vector<unsigned> v(w_ * h_);
    const size_t line = w_ * sizeof(unsigned);
    GPU_TRY(cudaMemcpy2D(v.data(), line, px_, pitch_, line, h_, cudaMemcpyDeviceToHost));
    return v;
  }
};

int main() {
  bool ok = true;
  {
    Surface s(50, 7);
    s.blank();
    for (unsigned v : s.read()) ok = ok && v == 0;
  }
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 2;
  return ok ? 0 : 1;
}
