// Mistakes that no edit is sure to mend.
// RUN: %check --without=cuda-memory-leak --advice %s

#define CLEAR(plane) cudaMemset2D(plane, pitch, 0, cols, rows)

void inMacroBody(int cols, int rows) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, cols * sizeof(float), rows);
  CLEAR(d);
  // CHECK: :[[@LINE-1]]:3: warning: cudaMemset2D takes {{.*}} 'cols' counts 'float' elements{{.*}} [cuda-width-in-elements]
}
// FIX: #define CLEAR(plane) cudaMemset2D(plane, pitch, 0, cols, rows)

void extentAlsoServesAnArray(float *host, cudaPitchedPtr d, cudaArray_t array, int side) {
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(side, side, side);
  // FIX: copy.extent = make_cudaExtent(side, side, side);
  copy.srcPtr = make_cudaPitchedPtr(host, side * sizeof(float), side, side);
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3DParms toArray = copy;
  toArray.dstArray = array;
  cudaMemcpy3D(&toArray);
  copy.dstPtr = d;
  cudaMemcpy3D(&copy);
  // CHECK: :[[@LINE-1]]:16: warning: cudaMemcpy3D takes {{.*}} 'side' counts 'float' elements{{.*}} [cuda-width-in-elements]
}
