// The helpers that textbooks and the vendor's samples lean on, each checked against a known value.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
#include <iostream>
#include <limits>
namespace cg = cooperative_groups;

template <class T> T max(T a, T b) { return a > b ? a : b; }
__host__ __device__ int square(int);
int square(int x) { return x * x; }

__device__ int group_sum(cg::thread_group group, int *scratch, int value) {
  int rank = group.thread_rank();
  for (int step = group.size() / 2; step > 0; step /= 2) {
    scratch[rank] = value;
    group.sync();
    if (rank < step) value += scratch[rank + step];
    group.sync();
  }
  return value;
}

template <unsigned N> __device__ int neighbour(cg::thread_block_tile<N> tile, int value) {
  return tile.shfl_xor(value, 1) + N;
}

__global__ void gather(int *out, half2 *pair) {
  __shared__ int scratch[64], count;
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  auto eight = cg::tiled_partition<8>(warp);
  int t = threadIdx.x;
  if (t == 0) count = 0;
  int all = group_sum(block, scratch, t);
  int part = group_sum(cg::tiled_partition(block, 16), scratch + t / 16 * 16, t);
  float sum = cg::reduce(warp, (float)t, cg::plus<float>());
  int most = cg::reduce(eight, t, cg::greater<int>{});
  int next = neighbour(eight, t);
  unsigned bits = __reduce_or_sync(~0u, 1u << t % 5);
  half2 mine = __floats2half2_rn(t, 1), other = __shfl_down_sync(~0u, mine, 2);
  atomicAdd_block(&count, 2);
  block.sync();
  if (t != 0) return;
  atomicAdd(pair, __hmax2(mine, other));
  int results[] = {all, part, (int)sum, most, next, (int)bits, count, __dp4a(0x01ff0203, 0x02030405, 1), max(t, square(3)),
                   __half2int_rn(hrcp(__float2half(0.25f))), std::numeric_limits<float>::lowest() == -FLT_MAX};
  for (int result : results) __stcs(out++, result);
}

int main() {
  const int expected[] = {2016, 120, 496, 7, 9, 31, 128, 23, 9, 4, 1};
  int *device, *host = new int[11](), wrong = 0;
  half2 *pair;
  checkCudaErrors(cudaSetDeviceFlags(cudaDeviceMapHost));
  HANDLE_ERROR(cudaMalloc(&device, sizeof expected));
  cudaMallocManaged(&pair, sizeof *pair);
  cudaMemset(pair, 0, sizeof *pair);
  dim3 shapes[2] = {dim3(64)};
  void (*kernel)(int *, half2 *) = gather;
  kernel<<<shapes[1], shapes[0]>>>(device, pair);
  void *arguments[] = {&device, &pair};
  cudaLaunchKernel((void *)gather, shapes[1], shapes[0], arguments, 0, 0);
  cudaMemcpy(host, device, sizeof expected, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 11; i++) {
    std::cout << host[i] << ' ';
    wrong += host[i] != expected[i];
  }
  wrong += __low2float(*pair) != 4 || __high2float(*pair) != 2 || square(2) != 4;
  delete[] host;
  std::cout << (wrong ? "failed" : "passed") << std::endl;
}
