// A flag that a kernel only raises must be cleared first.
// RUN: %check %s

__global__ void any_negative(const int *values, int *flag) {
  if (values[threadIdx.x] < 0)
    *flag = 1;
}
__global__ void has_run(int *flag) {
  if (threadIdx.x == 0)
    *flag = 1;
}
__global__ void first_is_negative(const int *values, int *flag) {
  if (values[0] < 0)
    *flag = 1;
  else
    *flag = 0;
}
__global__ void locate(const int *values, int key, int *place) {
  if (values[threadIdx.x] == key)
    *place = threadIdx.x;
}

static int *allocate() {
  int *device;
  cudaMalloc(&device, sizeof(int));
  return device;
}
static int fetch(int *device) {
  int host;
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return host;
}

int is_never_cleared(const int *values) {
  int *flag = allocate();
  any_negative<<<1, 64>>>(values, flag);
  // CHECK: :[[@LINE-1]]:35: warning: the kernel sets 'flag' only for some data, and nothing has written it before; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  return fetch(flag);
}

int is_cleared(const int *values) {
  int *flag = allocate();
  cudaMemset(flag, 0, sizeof(int));
  any_negative<<<1, 64>>>(values, flag);
  return fetch(flag);
}

int is_always_raised() {
  int *flag = allocate();
  has_run<<<1, 64>>>(flag);
  return fetch(flag);
}

int is_set_either_way(const int *values) {
  int *flag = allocate();
  first_is_negative<<<1, 1>>>(values, flag);
  return fetch(flag);
}

// The caller knows that the key is there.
int is_no_flag(const int *values, int key) {
  int *place = allocate();
  locate<<<1, 64>>>(values, key, place);
  return fetch(place);
}

__global__ void validate(const int *values, int *failed, int *code) {
  if (values[threadIdx.x] < 0) {
    *failed = 1;
    *code = 7;
  }
}

int is_vouched_for(const int *values) {
  int *failed = allocate(), *code = allocate();
  cudaMemset(failed, 0, sizeof(int));
  validate<<<1, 64>>>(values, failed, code);
  if (fetch(failed))
    return fetch(code);
  cudaFree(code);
  return 0;
}

__device__ unsigned arrivals;
__global__ void last_says_so(int *done) {
  if (threadIdx.x == 0 && atomicInc(&arrivals, gridDim.x - 1) == gridDim.x - 1)
    *done = 1;
}

int is_raised_by_the_last_block() {
  int *done = allocate();
  last_says_so<<<4, 64>>>(done);
  return fetch(done);
}

int is_raised_in_any_round(const int *values) {
  int *flag = allocate();
  for (int round = 0; round < 50; ++round)
    any_negative<<<1, 64>>>(values + 64 * round, flag);
    // CHECK: :[[@LINE-1]]:50: warning: the kernel sets 'flag' only for some data, and nothing has written it before; new memory holds leftover data, so the result is wrong; fill it with cudaMemcpy or cudaMemset first [cuda-uninitialized-read]
  return fetch(flag);
}
