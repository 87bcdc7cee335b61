// A bitonic sort with one launch for each step, against the C library's qsort.
// prints: 36 steps, 0 wrong
#include <stdio.h>
#include <stdlib.h>

__global__ void step(int *keys, int distance, int size) {
  unsigned i = threadIdx.x + blockDim.x * blockIdx.x, partner = i ^ distance;
  if (partner > i && ((i & size) == 0) == (keys[i] > keys[partner])) {
    int kept = keys[i];
    keys[i] = keys[partner];
    keys[partner] = kept;
  }
}

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
  const int n = 256;
  int *keys = (int *)malloc(n * sizeof(int)), sorted[n], *d_keys, steps = 0, wrong = 0;
  srand(12);
  for (int i = 0; i < n; i++) keys[i] = rand() % 1000;
  cudaMalloc((void **)&d_keys, n * sizeof(int));
  cudaMemcpy(d_keys, keys, n * sizeof(int), cudaMemcpyHostToDevice);
  for (int size = 2; size <= n; size <<= 1)
    for (int distance = size >> 1; distance > 0; distance >>= 1, steps++) step<<<n / 64, 64>>>(d_keys, distance, size);
  cudaMemcpy(sorted, d_keys, sizeof sorted, cudaMemcpyDeviceToHost);
  qsort(keys, n, sizeof(int), ascending);
  for (int i = 0; i < n; i++) wrong += sorted[i] != keys[i];
  printf("%d steps, %d wrong\n", steps, wrong);
  cudaFree(d_keys);
  free(keys);
  return 0;
}
