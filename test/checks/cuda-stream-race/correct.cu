// Correct code that looks suspicious.
// RUN: %check %s

__global__ void twice(float *a) { a[threadIdx.x] *= 2; }
__global__ void copy(float *to, const float *from) {
  to[threadIdx.x] = from[threadIdx.x];
}
static void readBack(const void *d) {
  static char host[64];
  cudaDeviceSynchronize();
  cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
}
struct Two {
  cudaStream_t a, b;
  Two() {
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
  }
  ~Two() {
    cudaStreamDestroy(a);
    cudaStreamDestroy(b);
  }
};

// The host polls until the first stream is idle.
void polled_stream(float *d) {
  Two s;
  twice<<<1, 64, 0, s.a>>>(d);
  while (cudaStreamQuery(s.a) == cudaErrorNotReady) {
  }
  twice<<<1, 64, 0, s.b>>>(d + 1);
  readBack(d);
}

// The host polls an event.
void polled_event(float *d, float *e) {
  Two s;
  cudaEvent_t done;
  cudaEventCreate(&done);
  twice<<<1, 64, 0, s.a>>>(d);
  cudaEventRecord(done, s.a);
  while (cudaEventQuery(done) != cudaSuccess) {
  }
  copy<<<1, 64, 0, s.b>>>(e, d);
  cudaEventDestroy(done);
  readBack(d);
}

// The two copies fill the left and the right half of each row.
void column_halves(float *d, const float *from) {
  Two s;
  cudaMemcpy2DAsync(d, 256, from, 256, 128, 8, cudaMemcpyDeviceToDevice, s.a);
  cudaMemcpy2DAsync(d + 32, 256, from + 32, 256, 128, 8,
                    cudaMemcpyDeviceToDevice, s.b);
  readBack(d);
}

// The kernels update different members.
struct Particle {
  float x, v;
};
__global__ void moveX(Particle *p) { p[threadIdx.x].x += 1; }
__global__ void moveV(Particle *p) { p[threadIdx.x].v += 1; }
void different_members(Particle *p) {
  Two s;
  moveX<<<1, 64, 0, s.a>>>(p);
  moveV<<<1, 64, 0, s.b>>>(p);
  readBack(p);
}

// Each kernel takes the elements of its own class.
__global__ void ofClass(float *a, const int *kind, int wanted) {
  if (kind[threadIdx.x] == wanted)
    a[threadIdx.x] += 1;
}
void split_by_data(float *a, const int *kind) {
  Two s;
  ofClass<<<1, 64, 0, s.a>>>(a, kind, 0);
  ofClass<<<1, 64, 0, s.b>>>(a, kind, 1);
  readBack(a);
}

// The kernels take the elements below and from a split.
__global__ void below(float *a, int split) {
  int i = threadIdx.x;
  if (i < split)
    a[i] += 1;
}
__global__ void from(float *a, int split) {
  int i = threadIdx.x;
  if (i >= split)
    a[i] -= 1;
}
void split_by_index(float *a, int split) {
  Two s;
  below<<<1, 64, 0, s.a>>>(a, split);
  from<<<1, 64, 0, s.b>>>(a, split);
  readBack(a);
}

// One kernel does the interior and the other the ends.
__global__ void interior(float *a, int n) {
  int i = threadIdx.x;
  if (i > 0 && i < n - 1)
    a[i] += 1;
}
__global__ void ends(float *a, int n) {
  a[0] += 1;
  a[n - 1] += 1;
}
void interior_and_boundary(float *a, int n) {
  Two s;
  interior<<<1, 64, 0, s.a>>>(a, n);
  ends<<<1, 1, 0, s.b>>>(a, n);
  readBack(a);
}

// The kernels count from opposite ends.
__global__ void backwards(float *a) {
  a[blockDim.x * 2 - 1 - threadIdx.x] += 1;
}
void opposite_ends(float *a) {
  Two s;
  twice<<<1, 64, 0, s.a>>>(a);
  backwards<<<1, 64, 0, s.b>>>(a);
  readBack(a);
}

// The second range starts where the first ends.
__global__ void range(float *a, int begin, int end) {
  int i = begin + threadIdx.x;
  if (i < end)
    a[i] += 1;
}
void adjacent_ranges(float *a, int middle, int n) {
  Two s;
  range<<<1, 64, 0, s.a>>>(a, 0, middle);
  range<<<1, 64, 0, s.b>>>(a, middle, n);
  readBack(a);
}

// An event in the legacy stream orders the two blocking streams.
void ordered_by_legacy_event(float *d, float *e) {
  Two s;
  cudaEvent_t mark;
  cudaEventCreate(&mark);
  twice<<<1, 64, 0, s.a>>>(d);
  cudaEventRecord(mark, 0);
  copy<<<1, 64, 0, s.b>>>(e, d);
  cudaEventDestroy(mark);
  readBack(d);
}

// Each buffer is reused only after its event.
void double_buffering(float *out, const float *in) {
  Two s;
  float *d[2];
  cudaEvent_t full[2], empty[2];
  for (int i = 0; i < 2; ++i) {
    cudaMalloc(&d[i], 256);
    cudaEventCreate(&full[i]);
    cudaEventCreate(&empty[i]);
  }
  for (int i = 0; i < 8; ++i) {
    int k = i % 2;
    if (i >= 2)
      cudaStreamWaitEvent(s.a, empty[k]);
    cudaMemcpyAsync(d[k], in + 64 * i, 256, cudaMemcpyDefault, s.a);
    cudaEventRecord(full[k], s.a);
    cudaStreamWaitEvent(s.b, full[k]);
    copy<<<1, 64, 0, s.b>>>(out + 64 * i, d[k]);
    cudaEventRecord(empty[k], s.b);
  }
  cudaDeviceSynchronize();
  for (int i = 0; i < 2; ++i) {
    cudaFree(d[i]);
    cudaEventDestroy(full[i]);
    cudaEventDestroy(empty[i]);
  }
  readBack(out);
}

// Atomics from two streams do not race.
__global__ void count(int *n) { atomicAdd(n, 1); }
__global__ void largest(int *n) { atomicMax(n, threadIdx.x); }
void atomics_in_two_streams(int *n) {
  Two s;
  count<<<1, 64, 0, s.a>>>(n);
  largest<<<1, 64, 0, s.b>>>(n);
  readBack(n);
}

// Each launch uses its own tile of blocks.
__global__ void lane(float *a, int which) {
  a[(which * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x] += 1;
}
void offset_from_grid_size(float *a) {
  Two s;
  lane<<<2, 64, 0, s.a>>>(a, 0);
  lane<<<2, 64, 0, s.b>>>(a, 1);
  readBack(a);
}

// The copy fills elements 1 to 7 of rows 0 and 1, and the kernel writes column 0.
__global__ void column(float *a) { a[threadIdx.x * 8] = 0; }
void column_beside_rectangle(float *a) {
  Two s;
  cudaMemset2DAsync(a + 1, 32, 0, 28, 2, s.a);
  column<<<1, 2, 0, s.b>>>(a);
  readBack(a);
}

// Each launch finds its chunk through a device table.
__global__ void indirect(float *a, const int *start) {
  a[*start + threadIdx.x] += 1;
}
void offsets_from_device_table(float *a, const int *starts) {
  Two s;
  indirect<<<1, 64, 0, s.a>>>(a, starts);
  indirect<<<1, 64, 0, s.b>>>(a, starts + 1);
  readBack(a);
}

// The offset comes in a struct.
struct Job {
  float *data;
  int offset;
};
__global__ void job(Job j) { j.data[j.offset + threadIdx.x] += 1; }
void offset_in_struct(float *a) {
  Two s;
  job<<<1, 64, 0, s.a>>>({a, 0});
  job<<<1, 64, 0, s.b>>>({a, 64});
  readBack(a);
}

// One kernel writes the strict upper triangle, and the other the diagonal.
__global__ void upper(float *m) {
  int r = threadIdx.y;
  for (int c = r + 1 + threadIdx.x; c < 8; c += blockDim.x)
    m[r * 8 + c] += 1;
}
__global__ void diagonal(float *m) { m[threadIdx.x * 9] += 1; }
void triangle_and_diagonal(float *m) {
  Two s;
  upper<<<1, dim3(4, 8), 0, s.a>>>(m);
  diagonal<<<1, 8, 0, s.b>>>(m);
  readBack(m);
}

// Either the same stream goes on, or the host waits for the first.
void wait_only_if_streams_differ(float *d, float *e, bool overlap) {
  Two s;
  cudaStream_t next = overlap ? s.b : s.a;
  twice<<<1, 64, 0, s.a>>>(d);
  if (next != s.a)
    cudaStreamSynchronize(s.a);
  copy<<<1, 64, 0, next>>>(e, d);
  readBack(d);
}

// The clamped offsets are 0 and 64.
__global__ void shifted(float *a, int first) {
  a[max(first, 0) + threadIdx.x] += 1;
}
void offset_through_max(float *a) {
  Two s;
  shifted<<<1, 64, 0, s.a>>>(a, 0);
  shifted<<<1, 64, 0, s.b>>>(a, 64);
  readBack(a);
}

// The bulk kernel stops at a bound that it computes, and the tail kernel starts there.
__global__ void bulk(float *a, int n) {
  int i = threadIdx.x;
  if (i < n / 4 * 4)
    a[i] += 1;
}
__global__ void tail(float *a, int n) {
  int i = threadIdx.x + n / 4 * 4;
  if (i < n)
    a[i] += 1;
}
void bulk_and_tail(float *a, int n) {
  Two s;
  bulk<<<1, 64, 0, s.a>>>(a, n);
  tail<<<1, 4, 0, s.b>>>(a, n);
  readBack(a);
}

// Each colour of a chessboard is updated in its own stream.
__global__ void colour(float *a, int c) {
  int i = threadIdx.x;
  if (i % 2 == c)
    a[i] += 1;
}
void even_and_odd(float *a) {
  Two s;
  colour<<<1, 64, 0, s.a>>>(a, 0);
  colour<<<1, 64, 0, s.b>>>(a, 1);
  readBack(a);
}

// The offset lives in constant memory, with a slot for each stream.
__constant__ int firstOf[2] = {0, 64};
__global__ void slotted(float *a, int slot) {
  a[firstOf[slot] + threadIdx.x] += 1;
}
void offsets_in_constant_memory(float *a) {
  Two s;
  slotted<<<1, 64, 0, s.a>>>(a, 0);
  slotted<<<1, 64, 0, s.b>>>(a, 1);
  readBack(a);
}

// The offsets are computed from the block's size, which differs between the launches.
__global__ void level(float *a) { a[blockDim.x + threadIdx.x] += 1; }
void offset_is_block_size(float *a) {
  Two s;
  level<<<1, 32, 0, s.a>>>(a);
  level<<<1, 64, 0, s.b>>>(a);
  readBack(a);
}

// The event is recorded with flags.
void event_recorded_with_flags(float *d, float *e) {
  Two s;
  cudaEvent_t mark;
  cudaEventCreate(&mark);
  twice<<<1, 64, 0, s.a>>>(d);
  cudaEventRecordWithFlags(mark, s.a, 0);
  cudaStreamWaitEvent(s.b, mark, 0);
  copy<<<1, 64, 0, s.b>>>(e, d);
  cudaEventDestroy(mark);
  readBack(e);
}
