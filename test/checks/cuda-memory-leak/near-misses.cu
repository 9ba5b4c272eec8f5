// Correct code that differs from a fault in one detail.
// RUN: %check %s

namespace cleanup_attribute_case {
// The cleanup attribute frees the buffer.
static void release(float **p) { cudaFree(*p); }
void cleanup_attribute() {
  __attribute__((cleanup(release))) float *d = nullptr;
  cudaMalloc(&d, 64);
  cudaMemset(d, 0, 64);
}
}

namespace early_exit_out_of_sight_case {
// A function that never returns is defined in another file.
void fatal(const char *why);
void early_exit_out_of_sight(int n) {
  float *d;
  cudaMalloc(&d, 64);
  if (n > 64) {
    fatal("too large");
    return;
  }
  cudaMemset(d, 0, n);
  cudaFree(d);
}
}

namespace kernel_keeps_the_pointer_case {
// A kernel links the node into a list, which is freed later.
struct Node {
  Node *next;
};
__global__ void link(Node **head, Node *n) {
  n->next =
      (Node *)atomicExch((unsigned long long *)head, (unsigned long long)n);
}
void kernel_keeps_the_pointer(Node **head) {
  Node *n;
  cudaMalloc(&n, sizeof(Node));
  link<<<1, 1>>>(head, n);
}
}

namespace tracked_out_of_sight_case {
// The tracker in another file keeps the address, and frees what it holds then.
void track(float **slot);
void freeTracked();
void tracked_out_of_sight() {
  float *d = nullptr;
  track(&d);
  cudaMalloc(&d, 64);
  cudaMemset(d, 0, 64);
  freeTracked();
}
}
