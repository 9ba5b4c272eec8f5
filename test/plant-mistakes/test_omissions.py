"""The plants that leave something out."""

import unittest

from planting import omissions, sites

SOURCE = """
__global__ void kernel(float *d, int n) {
  __shared__ float tile[N + 1];
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = 0;
  if (i >= n) return;
  if (j < n) __syncthreads();
}
void run(float *d, float *h) {
  CHECK(cudaMalloc(&d, 2 * bytes));
  CHECK(cudaMemcpy(d, h, bytes,
                   cudaMemcpyHostToDevice));
  cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost);
  cudaMemset(d, 0, bytes);
  gpuFree(d);
}
"""


class Omissions(unittest.TestCase):
    def test_each_kind_changes_one_line_and_keeps_the_others_in_place(self):
        planted = {}
        for site in omissions.find(SOURCE, {"gpuFree": "cudaFree"}):
            lines = sites.apply(SOURCE, [site.edit]).split("\n")
            self.assertEqual(len(lines), SOURCE.count("\n") + 1)
            self.assertNotIn(site.kind, planted)
            planted[site.kind] = lines[site.line - 1].strip()
        self.assertEqual(
            planted,
            {
                "shared-array": "__shared__ float tile[(N + 1) - 1];",
                "guard": "if (false) return;",
                "guard-off-by-one": "if (i > n) return;",
                "barrier": "if (j < n) (void)0;",
                "allocation": "CHECK(cudaMalloc(&d, (2 * bytes) - 4));",
                "upload": "CHECK(cudaSuccess",
                "memset": "cudaSuccess;",
                "free": "cudaSuccess;",
            },
        )
