// Constants and functions are at the same addresses in every launch, and `min<T>` converts both of its arguments.
#include <stdio.h>

typedef int (*Step)(int);
__device__ int twice(int x) { return 2 * x; }
__device__ int square(int x) { return x * x; }
__device__ int negate(int x) { return -x; }
__device__ Step steps[] = {twice, square};

__global__ void remember(const char **place) {
  *place = "hello";
  steps[0] = negate;
}

__global__ void recall(const char **place, int *out, size_t five) {
  out[0] = "other"[out[0]] + (*place)[1];
  out[1] = std::min<int>(-1, five);
  out[2] = steps[0](steps[1](five));
}

int main() {
  const char **place;
  int *out;
  cudaMalloc(&place, sizeof *place);
  cudaMallocManaged(&out, 3 * sizeof *out);
  out[0] = 0;
  remember<<<1, 1>>>(place);
  recall<<<1, 1>>>(place, out, 5);
  cudaDeviceSynchronize();
  unsigned next = 1;
  dim3 shape{next, next++, next++};
  bool lasts = out[0] == 'o' + 'e' && out[2] == -25;
  puts(lasts && out[1] == -1 && shape.x == 1 && shape.z == 2 ? "passed" : "failed");
}
