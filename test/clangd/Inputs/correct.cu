__constant__ float weights[4];
__managed__ int total;

template <typename T> struct Buffer {
  explicit Buffer(int count) : count(count) {
    cudaMalloc(&data, count * sizeof(T));
  }
  ~Buffer() { cudaFree(data); }
  T *data;
  int count;
};

__global__ void scale(float *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    values[i] *= weights[i % 4];
}

float run(const float *input, int rows) {
  const int count = 1024;
  size_t size = count;
  size *= sizeof(float);
  Buffer<float> buffer(count);
  cudaMemcpy(buffer.data, input, size, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(weights, input, 4 * sizeof(float));
  scale<<<count / 256, 256>>>(buffer.data, count);

  float *result = buffer.data;
  cudaMallocManaged(&result, size);
  cudaMemcpy(result, buffer.data, size, cudaMemcpyDefault);
  cudaDeviceSynchronize();
  float first = result[0];

  size_t pitch;
  float *plane;
  cudaMallocPitch(&plane, &pitch, count * sizeof(float), rows);
  cudaMemcpy2D(plane, pitch, input, size,
               count * sizeof(float), rows, cudaMemcpyHostToDevice);
  cudaFree(plane);
  plane = new float[count];
  plane[0] = first + total;
  delete[] plane;
  cudaFree(result);
  return first;
}
