// The streams that a long loop creates are distinct.
// RUN: %check %s

#include <cstdio>
#include <vector>

constexpr int Count = 16, N = 256;

__global__ void increment(float *values) { values[threadIdx.x] += 1; }

static void process(float *device, float *host, cudaStream_t stream) {
  cudaMemcpyAsync(device, host, N * sizeof(float), cudaMemcpyHostToDevice, stream);
  increment<<<1, N, 0, stream>>>(device);
  cudaMemcpyAsync(host, device, N * sizeof(float), cudaMemcpyDeviceToHost, stream);
}

struct Buffers {
  float *device, *host;
  Buffers() {
    cudaMalloc(&device, Count * N * sizeof(float));
    cudaMallocHost(&host, Count * N * sizeof(float));
    memset(host, 0, Count * N * sizeof(float));
  }
  ~Buffers() {
    cudaDeviceSynchronize();
    printf("%f\n", host[0]);
    cudaFree(device);
    cudaFreeHost(host);
  }
};

void shared_scratch(int count) {
  std::vector<cudaStream_t> streams(count);
  for (cudaStream_t &each : streams)
    cudaStreamCreate(&each);
  Buffers own;
  for (int i = 0; i < count; ++i) {
    cudaMemcpyAsync(own.device, own.host + i * N, N * sizeof(float), cudaMemcpyHostToDevice, streams[i]);
    // CHECK: :[[@LINE-1]]:5: warning: cudaMemcpyAsync writes 'own.device' in 'streams[i]' while cudaMemcpyAsync reads it in another stream; nothing orders the two, so the result depends on timing; give each stream its own buffer, or wait for an event [cuda-stream-race]
    cudaMemcpyAsync(own.host + i * N, own.device, N * sizeof(float), cudaMemcpyDeviceToHost, streams[i]);
  }
}

void own_chunks() {
  cudaStream_t streams[Count];
  for (int i = 0; i < Count; ++i)
    cudaStreamCreate(&streams[i]);
  Buffers own;
  for (int i = 0; i < Count; ++i)
    process(own.device + i * N, own.host + i * N, streams[i]);
}

void chained_by_events() {
  cudaStream_t streams[Count];
  cudaEvent_t done[Count];
  for (int i = 0; i < Count; ++i) {
    cudaStreamCreate(&streams[i]);
    cudaEventCreate(&done[i]);
  }
  Buffers own;
  for (int i = 0; i < Count; ++i) {
    if (i > 0)
      cudaStreamWaitEvent(streams[i], done[i - 1]);
    process(own.device, own.host + i * N, streams[i]);
    cudaEventRecord(done[i], streams[i]);
  }
}

void all_are_one_stream() {
  cudaStream_t streams[Count];
  for (int i = 0; i < Count; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 1; i < Count; ++i)
    streams[i] = streams[0];
  Buffers own;
  for (int i = 0; i < Count; ++i)
    process(own.device, own.host + i * N, streams[i]);
}

void first_is_the_default_stream() {
  cudaStream_t streams[Count] = {};
  for (int i = 1; i < Count; ++i)
    cudaStreamCreate(&streams[i]);
  Buffers own;
  process(own.device, own.host, streams[0]);
  process(own.device, own.host + N, streams[1]);
}

void a_loop_waits_for_all() {
  cudaStream_t streams[Count];
  for (int i = 0; i < Count; ++i)
    cudaStreamCreate(&streams[i]);
  Buffers own;
  process(own.device, own.host, streams[5]);
  for (int i = 0; i < Count; ++i)
    cudaStreamSynchronize(streams[i]);
  printf("%f\n", own.host[0]);
  process(own.device, own.host + N, streams[1]);
}

void used_as_they_are_created() {
  cudaStream_t streams[Count];
  cudaEvent_t done[Count];
  Buffers own;
  for (int i = 0; i < Count; ++i) {
    cudaStreamCreate(&streams[i]);
    cudaEventCreate(&done[i]);
    process(own.device + i * N, own.host + i * N, streams[i]);
    cudaEventRecord(done[i], streams[i]);
  }
  cudaStreamWaitEvent(streams[0], done[1]);
  increment<<<1, N, 0, streams[0]>>>(own.device + N);
}

void created_anew(float *device, int rounds, int count) {
  cudaStream_t streams[Count];
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < count; ++i)
      cudaStreamCreate(&streams[i]);
    for (int i = 0; i < count; ++i)
      increment<<<1, N, 0, streams[i]>>>(device + i * N);
    for (int i = 0; i < count; ++i) {
      cudaStreamSynchronize(streams[i]);
      cudaStreamDestroy(streams[i]);
    }
  }
}

void last_is_the_default_stream() {
  cudaStream_t streams[Count + 1];
  streams[Count] = nullptr;
  for (int i = 0; i < Count; ++i)
    cudaStreamCreate(&streams[i]);
  Buffers own;
  process(own.device, own.host, streams[Count]);
  process(own.device, own.host + N, streams[1]);
}
