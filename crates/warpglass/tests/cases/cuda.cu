// warpglass opt
// qualifiers, shared memory, a template and a launch
template <int N> __global__ void __launch_bounds__(N) reverse(float *__restrict__ x) {
  __shared__ float tile[N];
  tile[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
#pragma unroll 2
  while (N == 0) {}
  x[threadIdx.x] = sqrtf(tile[N - 1 - threadIdx.x]);
}
void solve(float *x) { reverse<8><<<1, 8>>>(x); }
// warpglass compile --target ptx
// host C++ is skipped, and still gives a template its arguments
#include <torch/extension.h>
template <typename T, int STEP> __global__ void bump(T *x) { *x += STEP; }
torch::Tensor forward(torch::Tensor x) {
  return x;
}
int main() {
  std::vector<int> values(4);
  constexpr int BASE = 3;
  bump<int, BASE + 1><<<1, 1>>>(values.data());
}
// warpglass run
// a skipped main cannot run
__global__ void nothing() {}
int main() { int *p = new int; }
// warpglass compile --target ptx --kernel fill<7,true>
// the user gives a template its arguments
template <int VALUE, bool TWICE> __global__ void fill(int *x) { *x = TWICE ? 2 * VALUE : VALUE; }
// warpglass compile --target ptx
// or else nothing is compiled
template <int VALUE> __global__ void fill(int *x) { *x = VALUE; }
// warpglass verify
// other C++ is refused where a kernel needs it
struct Functor { __device__ int operator()(int x) const { return x; } };
template <class T> struct Box { T value; };
template <class T> __device__ T pick(T x) { return x; }
template <> __device__ int pick<int>(int x) { return -x; }
__global__ void functor(int *x) { *x = Functor()(1); }
__global__ void box() { Box<int> b; }
__global__ void specialised(int *x) { *x = pick(1); }
__global__ void lambda(int *x) { auto f = [](int v) { return v; }; }
__global__ void tensors() { nvcuda::wmma::fragment<int> f; }
__global__ void textures(cudaTextureObject_t t) {}
__global__ void whole_grid() { cooperative_groups::this_grid().sync(); }
// warpglass verify
// the classic mistakes
int limit;
int helper(int x) { return x; }
__global__ void host_variable(int *x) { *x = limit; }
__global__ void host_function(int *x) { *x = helper(1); }
__global__ int returns() { return 1; }
__global__ void sized(int n) { __shared__ float tile[n]; }
__global__ void initialised() { __shared__ int count = 0; }
__global__ void misspelt(int *x) { x[threadIDx.x] = 0; }
__global__ void calls() { sized(4); }
__global__ void atomic(short *x) { atomicMax(x, 1); }
