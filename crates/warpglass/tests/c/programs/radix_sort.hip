// A radix sort in one block, in HIP's spelling, with a ballot for each split.
#include <hip/hip_runtime.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int COUNT = 128;

__device__ __forceinline__ unsigned lanesBelow() {
  unsigned mask;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
  return mask;
}

template <typename Key, int BITS = 8 * sizeof(Key)> __global__ void __launch_bounds__(COUNT) sort(Key *keys) {
  __shared__ Key moved[COUNT];
  __shared__ int ones[COUNT / 32];
  const int thread = hipThreadIdx_x, warp = thread / warpSize;
  Key key = keys[thread];
#pragma unroll 2
  for (int bit = 0; bit < BITS; ++bit) {
    const bool isSet = key >> bit & 1;
    const unsigned vote = __ballot_sync(0xffffffff, isSet);
    if (thread % warpSize == 0) ones[warp] = __popc(vote);
    const int total = __syncthreads_count(isSet);
    int before = __popc(vote & lanesBelow());
    for (int earlier = 0; earlier < warp; earlier++) before += ones[earlier];
    moved[isSet ? COUNT - total + before : thread - before] = key;
    __syncthreads();
    key = moved[thread];
  }
  keys[thread] = key;
}

static int ascending(const void *a, const void *b) { return *(const uint16_t *)a - *(const uint16_t *)b; }

int main(void) {
  uint16_t keys[COUNT], sorted[COUNT], *device;
  srand(5);
  for (int i = 0; i < COUNT; i++) keys[i] = rand();
  hipMalloc(&device, sizeof keys);
  hipMemcpy(device, keys, sizeof keys, hipMemcpyHostToDevice);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(sort<uint16_t>), dim3(1), dim3(COUNT), 0, 0, device);
  if (hipMemcpy(sorted, device, sizeof keys, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  qsort(keys, COUNT, sizeof *keys, ascending);
  if (memcmp(keys, sorted, sizeof keys)) return 1;
  printf("%u to %u\npassed\n", sorted[0], sorted[COUNT - 1]);
  return hipFree(device);
}
