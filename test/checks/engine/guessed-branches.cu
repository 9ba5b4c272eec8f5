// A branch on a string hides only what depends on the caller, and only in its arms.
// RUN: %check --without=cuda-memory-leak %s --advice

#include <string>

static void ownMistake(const std::string &mode) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  if (mode == "debug")
    *d = 1;
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} [cuda-host-deref]
}

static void afterTheBranch(float *p, const std::string &mode, int *level) {
  if (mode == "debug")
    *level = 1;
  *p = 1;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-host-deref]
}

static void decidedByAFloat(float *p, double share) {
  if (-share < -0.5f)
    return;
  if (share > 0)
    p[1] = 1;
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} [cuda-host-deref]
  else
    p[2] = 1;
}

void caller(int *level) {
  float *d;
  cudaMalloc(&d, 4 * sizeof(float));
  ownMistake("debug");
  afterTheBranch(d, "debug", level);
  decidedByAFloat(d, 0.25f);
}
