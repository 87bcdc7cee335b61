// One launch changes a table of functions, and the next calls through it.
// prints: -25 10
#include <stdio.h>

typedef int (*Step)(int);
__device__ int twice(int x) { return 2 * x; }
__device__ int square(int x) { return x * x; }
__device__ int negate(int x) { return -x; }
__device__ Step steps[] = {twice, square, twice};

__global__ void replace(int which) { steps[which] = negate; }

__global__ void apply(int *out, int x) {
  out[0] = steps[0](steps[1](x));
  out[1] = steps[2](x);
}

int main() {
  int *out;
  cudaMallocManaged(&out, 2 * sizeof *out);
  replace<<<1, 1>>>(0);
  apply<<<1, 1>>>(out, 5);
  cudaDeviceSynchronize();
  printf("%d %d\n", out[0], out[1]);
}
