// A write beside a pointer does not lose it.
// RUN: %check %s

struct Tree {
  Tree(int device) {
    cudaMalloc(&root, sizeof(int));
    this->device = device;
  }
  ~Tree() { cudaFree(root); }

  bool owns = true;
  int device;
  int *root;
};
