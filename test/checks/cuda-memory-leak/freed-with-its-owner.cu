// The only block dies with the object that held it.
// RUN: %check %s

struct Context {
  float *data;
};
void create_and_destroy() {
  Context *c = new Context;
  cudaMalloc(&c->data, 64);
  cudaFree(c->data);
  delete c;
}
