// The width is followed through each construct, and mended with its pitches.
// RUN: %check --without=cuda-memory-leak %s

#include <cstdlib>
#include <vector>

#define CHECKED(call) ((call) == cudaSuccess ? (void)0 : abort())
#define COLS 30
#define ROWS 20

typedef float4 Pixel;

void pitchesOfTheSameCount(int *d, int cols, int rows) {
  std::vector<int> host(cols * rows);
  cudaMemcpy2D(d, cols, host.data(), cols, cols, rows, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:44: warning: cudaMemcpy2D takes {{.*}} 'cols' counts 'int' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemcpy2D(d, cols * sizeof(int), host.data(), cols * sizeof(int), cols * sizeof(int), rows,
}

void allocationOfTheSameCount() {
  Pixel host[ROWS][COLS] = {}, *d;
  size_t pitch;
  CHECKED(cudaMallocPitch((void **)&d, &pitch, COLS, ROWS));
  // CHECK: :[[@LINE-1]]:48: warning: cudaMallocPitch takes {{.*}} 'COLS' counts 'Pixel' elements{{.*}} [cuda-width-in-elements]
  // FIX: CHECKED(cudaMallocPitch((void **)&d, &pitch, COLS * sizeof(Pixel), ROWS));
  CHECKED(cudaMemcpy2D(d, pitch, host, sizeof(host[0]), COLS, ROWS, cudaMemcpyHostToDevice));
  // CHECK: :[[@LINE-1]]:57: warning: cudaMemcpy2D takes {{.*}} 'COLS' counts 'Pixel' elements{{.*}} [cuda-width-in-elements]
  // FIX: CHECKED(cudaMemcpy2D(d, pitch, host, sizeof(host[0]), COLS * sizeof(Pixel), ROWS,
}

void interior(int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  cudaMemset2D(d + 1, pitch, 0, cols - 2, rows);
  // CHECK: :[[@LINE-1]]:33: warning: cudaMemset2D takes {{.*}} 'cols - 2' counts 'float' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemset2D(d + 1, pitch, 0, (cols - 2) * sizeof(float), rows);
}

void variableForTheWidth(int cols, int rows) {
  float *d;
  size_t pitch, rowSize = cols;
  // FIX: size_t pitch, rowSize = cols * sizeof(float);
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  cudaMemset2D(d, pitch, 0, rowSize, rows);
  // CHECK: :[[@LINE-1]]:29: warning: cudaMemset2D takes its width in bytes, but 'rowSize' counts 'float' elements; only a quarter of each row is set [cuda-width-in-elements]
  // CHECK: :[[@LINE-5]]:27: note: 'rowSize' gets its value here
  // CHECK: :[[@LINE-4]]:31: note: the same number of elements is measured in bytes here
  // FIX: cudaMemset2D(d, pitch, 0, rowSize, rows);
}

struct Plane {
  float *values;
  size_t pitch;
  int cols, rows;
};

static void create(Plane *p) {
  cudaMallocPitch(&p->values, &p->pitch, p->cols * sizeof(float), p->rows);
}

static void zero(const Plane &p) {
  cudaMemset2D(p.values, p.pitch, 0, p.cols, p.rows);
  // CHECK: :[[@LINE-1]]:38: warning: cudaMemset2D takes {{.*}} 'p.cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
  // FIX: cudaMemset2D(p.values, p.pitch, 0, p.cols * sizeof(float), p.rows);
}

void helpers(int cols, int rows) {
  Plane p{nullptr, 0, cols, rows};
  create(&p);
  zero(p);
}

template <class T> class Image {
public:
  Image(int width, int height) : width(width), height(height) {
    cudaMallocPitch(&pixels, &pitch, width * sizeof(T), height);
  }
  void upload(const T *host) {
    cudaMemcpy2D(pixels, pitch, host, width * sizeof(T), width, height, cudaMemcpyHostToDevice);
    // CHECK: :[[@LINE-1]]:58: warning: cudaMemcpy2D takes {{.*}} 'width' counts 'short' elements{{.*}} [cuda-width-in-elements]
    // FIX: cudaMemcpy2D(pixels, pitch, host, width * sizeof(T), width * sizeof(*pixels), height,
  }

private:
  T *pixels;
  size_t pitch;
  int width, height;
};

template class Image<unsigned char>;
template class Image<short>;
template class Image<float>;
