// A late instantiation gets less effort, but its own body is still checked.
// RUN: %check %s --advice

template <int N> void stage() {
  float *d;
  cudaMalloc(&d, sizeof(float));
  if (N == 40)
    *d = 1;
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} [cuda-host-deref]
  cudaFree(d);
}

template <int N> void list(void (**table)()) {
  if constexpr (N < 40)
    list<N + 1>(table);
  table[N] = stage<N>;
}
template void list<0>(void (**)());
