// Correct: one row has 64 bytes, and by chance the matrix has 64 elements.
// RUN: %check %s
// XFAIL: *

void run() {
  float *matrix;
  cudaMalloc(&matrix, 64 * sizeof(float)); // 4 rows of 16.
  cudaMemset(matrix, 0, 64);
  cudaFree(matrix);
}
