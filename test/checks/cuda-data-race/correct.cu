// Correct code that looks suspicious.
// RUN: %check %s

// perm is a permutation of n <= 64 slots, so only n threads update, each its own slot.
__global__ void scatter(float *out, const float *in, const int *perm, int n) {
  __shared__ float s[64];
  int t = threadIdx.x;
  if (t < 64)
    s[t] = 1;
  __syncthreads();
  if (t < n)
    s[perm[t]] += in[t];
  __syncthreads();
  if (t < 64)
    out[t] = s[t];
}
void guarded_permutation_update(float *out, const float *in, const int *perm,
                                int n) {
  if (n > 64)
    return;
  scatter<<<1, 128>>>(out, in, perm, n);
}

// The host makes sure that n <= 64, so the two halves of s never meet.
__global__ void twoHalves(float *out, const float *a, const float *b, int n) {
  __shared__ float s[128];
  int t = threadIdx.x;
  if (t < n) {
    s[t] = a[t];
    s[64 + t] = b[t];
  }
  __syncthreads();
  if (t < n)
    out[t] = s[n - 1 - t] * s[64 + t];
}
void host_bounds_the_guard(float *out, const float *a, const float *b, int n) {
  if (n > 64)
    return;
  twoHalves<<<1, 128>>>(out, a, b, n);
}

// The two modes exclude each other, so one launch either writes a neighbour's slot or reads its own.
__global__ void modes(float *a, int mode) {
  __shared__ float s[64];
  int t = threadIdx.x;
  if (mode == 0)
    s[t] = a[t];
  if (mode == 1)
    s[63 - t] = a[t];
  __syncthreads();
  a[t] = s[t];
}
void exclusive_modes(float *a, int mode) {
  if (mode == 0 || mode == 1)
    modes<<<1, 64>>>(a, mode);
}

// A flag and its negation exclude each other.
__global__ void flip(float *a, bool reverse) {
  __shared__ float s[64];
  int t = threadIdx.x;
  if (reverse)
    s[63 - t] = a[t];
  if (!reverse)
    s[t] = a[t];
  __syncthreads();
  a[t] = s[t];
}
void flag_and_its_negation(float *a, bool reverse) {
  flip<<<1, 64>>>(a, reverse);
}

// Red cells read only black cells, for either colour.
__global__ void redBlack(float *a, int colour) {
  __shared__ float s[66];
  int t = threadIdx.x + 1;
  s[t] = a[t];
  if (t == 1) {
    s[0] = a[0];
    s[65] = a[65];
  }
  __syncthreads();
  if ((t & 1) == colour)
    s[t] = 0.5f * (s[t - 1] + s[t + 1]);
  __syncthreads();
  a[t] = s[t];
}
void red_black_with_unknown_colour(float *a, int colour) {
  redBlack<<<1, 64>>>(a, colour);
}

// Each pair is swapped by its lower thread alone.
__global__ void bitonic(int *a) {
  __shared__ int s[64];
  unsigned t = threadIdx.x;
  s[t] = a[t];
  __syncthreads();
  for (unsigned k = 2; k <= 64; k *= 2)
    for (unsigned j = k / 2; j; j /= 2) {
      unsigned p = t ^ j;
      if (p > t && (s[t] > s[p]) == !(t & k)) {
        int v = s[t];
        s[t] = s[p];
        s[p] = v;
      }
      __syncthreads();
    }
  a[t] = s[t];
}
void bitonic_sort(int *a) { bitonic<<<1, 64>>>(a); }

// Row k is read and all other rows are written.
__global__ void eliminate(float *m, int k) {
  __shared__ float s[8][8];
  int x = threadIdx.x, y = threadIdx.y;
  s[y][x] = m[y * 8 + x];
  __syncthreads();
  if (y > k && x > k)
    s[y][x] -= s[y][k] * s[k][x];
  __syncthreads();
  m[y * 8 + x] = s[y][x];
}
void gauss_step(float *m, int k) { eliminate<<<1, dim3(8, 8)>>>(m, k); }

// The block is a single warp at most, which __syncwarp orders.
__global__ void oneWarp(float *a) {
  extern __shared__ float row[];
  int t = threadIdx.x;
  row[t] = a[t];
  __syncwarp();
  a[t] = row[blockDim.x - 1 - t];
}
void block_of_at_most_one_warp(float *a, int n) {
  if (n == 32)
    oneWarp<<<1, n, n * sizeof(float)>>>(a);
}

// Each thread has its own row of bins.
__global__ void privateBins(const unsigned char *in, int *out) {
  __shared__ int h[64][8];
  int t = threadIdx.x;
  for (int b = 0; b < 8; ++b)
    h[t][b] = 0;
  for (int i = t; i < 512; i += 64)
    h[t][in[i] & 7]++;
  __syncthreads();
  if (t < 8) {
    int sum = 0;
    for (int r = 0; r < 64; ++r)
      sum += h[r][t];
    out[t] = sum;
  }
}
void private_histograms(const unsigned char *in, int *out) {
  privateBins<<<1, 64>>>(in, out);
}

// Only a thread whose slot holds the unique maximum writes, and to another variable.
__global__ void argmax(const int *a, int *out) {
  __shared__ int best, where;
  int t = threadIdx.x;
  if (t == 0)
    best = 0;
  __syncthreads();
  int key = a[t] * 64 + t;
  atomicMax(&best, key);
  __syncthreads();
  if (key == best)
    where = t;
  __syncthreads();
  if (t == 0)
    *out = where;
}
void unique_winner(const int *a, int *out) { argmax<<<1, 64>>>(a, out); }

// Thread i swaps with its mirror only in the lower half.
__global__ void mirror(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 2) {
    float v = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = v;
  }
}
void reverse_in_place(float *a) { mirror<<<2, 256>>>(a, 1000); }

// With a stride of 1 the window is one element; with more, a thread owns its window.
__global__ void windows(float *a, int width, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    for (int j = 0; j < width; ++j)
      a[i * width + j] += 1;
}
void rows_of_unknown_width(float *a, int width, int n) {
  windows<<<(n + 63) / 64, 64>>>(a, width, n);
}

// The launch has one block unless the atomic path is chosen.
__global__ void total(float *sum, const float *in, bool useAtomics) {
  if (threadIdx.x != 0)
    return;
  float v = in[blockIdx.x];
  if (useAtomics)
    atomicAdd(sum, v);
  else
    *sum += v;
}
void plain_update_for_one_block(float *sum, const float *in, int blocks) {
  total<<<blocks, 32>>>(sum, in, blocks > 1);
}

// Threads below n store the data and the others pad their own slots.
__global__ void pad(float *a, int n) {
  __shared__ float s[65];
  int t = threadIdx.x;
  if (t == 0)
    s[0] = 0;
  if (t < n)
    s[t + 1] = a[t];
  else
    s[t + 1] = 0;
  __syncthreads();
  if (t < n)
    a[t] = s[t];
}
void pad_with_unknown_count(float *a, int n) { pad<<<1, 64>>>(a, n); }

// Only one lane of each warp passes the test of %laneid.
__global__ void leaders(int *out) {
  __shared__ int s[2];
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  if (lane == 0)
    s[threadIdx.x / 32] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = s[1];
}
void leader_by_lane_register(int *out) { leaders<<<1, 64>>>(out); }

// Each thread gets its own slot from an atomic.
__global__ void compact(int *out, const int *in) {
  __shared__ int count, s[64];
  if (threadIdx.x == 0)
    count = 0;
  __syncthreads();
  if (in[threadIdx.x])
    s[atomicAdd(&count, 1)] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x < count)
    out[threadIdx.x] = s[threadIdx.x];
}
void slots_from_atomic(int *out, const int *in) { compact<<<1, 64>>>(out, in); }

// The pairs of one phase are disjoint.
__global__ void sweep(float *a) {
  __shared__ float s[64];
  int t = threadIdx.x;
  s[t] = a[t];
  __syncthreads();
  for (int p = 0; p < 4; ++p) {
    if (t % 2 == p % 2 && t < 63 && s[t] > s[t + 1]) {
      float v = s[t];
      s[t] = s[t + 1];
      s[t + 1] = v;
    }
    __syncthreads();
  }
  a[t] = s[t];
}
void odd_even_sort(float *a) { sweep<<<1, 64>>>(a); }

// The solved unknown is written by thread k before the barrier, and only later threads update theirs.
__global__ void substitute(float *x, const float *l, int n) {
  __shared__ float s[32];
  int t = threadIdx.x;
  s[t] = x[t];
  __syncthreads();
  for (int k = 0; k < n; ++k) {
    if (t == k)
      s[t] /= l[k * 33];
    __syncthreads();
    if (t > k)
      s[t] -= l[t * 32 + k] * s[k];
    __syncthreads();
  }
  x[t] = s[t];
}
void forward_substitution(float *x, const float *l, int n) {
  substitute<<<1, 32>>>(x, l, n);
}

// The pivot's row is skipped, and it alone is read by the others.
__global__ void pivot(float *x, const int *pivots) {
  __shared__ float s[32];
  int t = threadIdx.x, p = *pivots;
  s[t] = x[t];
  __syncthreads();
  if (t != p)
    s[t] -= s[p];
  __syncthreads();
  x[t] = s[t];
}
void all_but_the_pivot(float *x, const int *pivots) {
  pivot<<<1, 32>>>(x, pivots);
}

// Each round reads the upper half and writes the lower.
__global__ void fold(float *a, int n) {
  __shared__ float s[64];
  int t = threadIdx.x;
  s[t] = a[t];
  __syncthreads();
  for (int h = 32; h; h /= 2) {
    if (t < h && t + h < n)
      s[t] += s[t + h];
    __syncthreads();
  }
  a[t] = s[t];
}
void reduction_with_unknown_count(float *a, int n) { fold<<<1, 64>>>(a, n); }

// The two halves of the double buffer are chosen by one unknown parity.
__global__ void parity(float *a, int p) {
  __shared__ float s[2][64];
  int t = threadIdx.x;
  s[p & 1][t] = a[t];
  __syncthreads();
  s[!(p & 1)][t] = s[p & 1][63 - t];
  __syncthreads();
  a[t] = s[!(p & 1)][t];
}
void double_buffer_by_parity(float *a, int p) { parity<<<1, 64>>>(a, p); }

// With at most 16 columns, as the host checks, rows 16 apart never meet.
__global__ void narrow(float *a, int w) {
  __shared__ float s[4 * 16];
  int x = threadIdx.x, y = threadIdx.y;
  if (x < w)
    s[y * 16 + x] = a[y * w + x];
  __syncthreads();
  if (x < w)
    a[y * w + x] = s[(3 - y) * 16 + x];
}
void bound_in_a_called_check(float *a, int w) {
  if (w * sizeof(float) > 64)
    return;
  narrow<<<1, dim3(32, 4)>>>(a, w);
}

// Two bytes that lie side by side are written by their own threads.
__global__ void bytesOf(uchar4 *p) {
  if (threadIdx.x == 0)
    p->x = 1;
  if (threadIdx.x == 1)
    p->y = 2;
}
void neighbouring_bytes(uchar4 *p) { bytesOf<<<1, 2>>>(p); }
