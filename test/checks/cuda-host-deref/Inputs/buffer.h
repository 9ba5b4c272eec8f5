#pragma once

class Buffer {
public:
  explicit Buffer(int n) { cudaMalloc(&values, n * sizeof(float)); }
  Buffer(const Buffer &) = delete;
  ~Buffer() { cudaFree(values); }
  float *data() { return values; }
  float first() const { return values[0]; }

private:
  float *values;
};
