// Jacobi's method in managed memory, until the host sees that nothing changes. The solution is a straight line.
// prints: converged, 0 wrong
#include <hip/hip_runtime.h>
#include <math.h>
#include <stdio.h>

__managed__ int changed;

// Both pointers are to the second cell, so that each thread has a neighbour on both sides.
__global__ void relax(const float *old, float *next) {
  extern __shared__ float cells[];
  int i = threadIdx.x;
  cells[i + 1] = old[i];
  if (i == 0) cells[0] = old[-1], cells[blockDim.x + 1] = old[blockDim.x];
  __syncthreads();
  next[i] = (cells[i] + cells[i + 2]) / 2;
  if (fabsf(next[i] - cells[i + 1]) > 1e-3f) atomicAdd(&changed, 1);
}

int main() {
  const int inner = 4;
  float *rods[2];
  for (int side = 0; side < 2; side++) {
    hipMallocManaged(&rods[side], (inner + 2) * sizeof(float));
    for (int i = 0; i < inner + 2; i++) rods[side][i] = i == inner + 1 ? 10 : 0;
  }
  int rounds = 0, wrong = 0;
  do {
    changed = 0;
    relax<<<1, inner, (inner + 2) * sizeof(float)>>>(rods[rounds % 2] + 1, rods[1 - rounds % 2] + 1);
    hipDeviceSynchronize();
  } while (++rounds < 100 && changed);
  for (int i = 0; i < inner + 2; i++) wrong += fabsf(rods[rounds % 2][i] - 2 * i) > 0.01f;
  printf("%s, %d wrong\n", rounds < 100 ? "converged" : "gave up", wrong);
}
