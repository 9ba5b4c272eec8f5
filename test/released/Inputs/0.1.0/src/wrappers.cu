float *poolTake();
void poolGive(void *memory);
int reserve(float **out, size_t size);
void upload(float *to);

void allocators() {
  float *taken = poolTake();
  taken[0] = 1;
  poolGive(taken);
}

void deallocators() {
  float *given = poolTake();
  poolGive(given);
  cudaMemset(given, 0, sizeof(float));
}

void devicePointers() {
  float host[8] = {};
  upload(host);
}

void byteCounts() {
  float *reserved;
  reserve(&reserved, 4 * sizeof(float));
  cudaMemset(reserved, 0, 8 * sizeof(float));
  poolGive(reserved);
}
