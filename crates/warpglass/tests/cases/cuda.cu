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
int main() { throw 1; }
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
// warpglass run
// a main that needs a skipped variable says why
int seed = rand();
int main() { return seed; }
// warpglass run
// so does one whose head cannot be read
int main(std::string name) {}
// warpglass run
// streams, new and limits
#include <iomanip>
#include <iostream>
using namespace std;
struct Point { float x, y; };
ostream &operator<<(ostream &to, const Point &p) { return to << '(' << p.x << ", " << p.y << ')'; }
int main() {
  Point *p = new Point{1.5f, 1e-7f};
  long *many = new long[4]{7, 8}, **rows = new long *[2];
  rows[1] = new long(-5);
  cout << *p << " " << many[1] << many[3] << *rows[1] << true << sizeof(int) << endl;
  cout << setw(6) << 42 << fixed << setprecision(2) << setw(7) << 3.14159 << ' ' << 2.f << scientific << ' ' << 1234.5 << "\n";
  std::cerr << numeric_limits<int>::min() << ' ' << numeric_limits<unsigned char>::max() + 0 << ' '
            << numeric_limits<float>::epsilon() << ' ' << numeric_limits<double>::max() << ' '
            << numeric_limits<double>::min() << ' ' << -numeric_limits<float>::infinity() << flush << endl;
  delete p;
  delete[] many;
}
// warpglass run
// what a list leaves out of an array of dim3 is 1
dim3 outer[2];
int main() { dim3 a[2] = {dim3(2)}, b[2]; static dim3 c[2] = {}; printf("%d %d %d %d %d\n", a[0].x, a[1].x, b[1].y, c[0].z, outer[1].x); }
// warpglass run
// the host has its own declarations, and HIP's header its macros
#include <hip/hip_runtime.h>
#if __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *, double) { return 0; }
#endif
#ifndef __HIP_DEVICE_COMPILE__
int on_host() { return 7; }
#endif
#if defined(__HIPCC__) && defined(__HIP_PLATFORM_NVIDIA__)
int main() { printf("%d\n", on_host()); }
#endif
// warpglass run
// a name that differs between the sides is not the host's to use
#ifdef __CUDA_ARCH__
constexpr int LANES = 32;
#else
constexpr int LANES = 1;
#endif
constexpr int TWICE = 2 * LANES;
__global__ void k(int *p) { *p = TWICE; }
int main() { printf("%d\n", TWICE); }
// warpglass run
// a prototype that no definition matches
__global__ void k(float *p, int n);
int main() { k<<<1, 1>>>(0, 1); }
__global__ void k(float *p, size_t n) {}
// warpglass run
// a skipped overload matters only where it might be meant
void fill(std::vector<float> &v) {}
__host__ __device__ void fill(float *p) { *p = 1; }
void show(std::string text) {}
void show(bool flag) {}
__global__ void k(float *p) { fill(p); }
void unsure() { show(1.5); }
int main() { float x; fill(&x); printf("%g\n", x); }
// warpglass verify
// C++ and CUDA that we lack are named
constexpr int above(int n) { int p = 1; while (p < n) p *= 2; return p; }
__global__ void a(int *p) { auto [x, y] = make_int2(1, 2); }
__global__ void b(int *p) { __shared__ int s[above(5)]; }
__global__ void c(int *p) { p = new int; }
__global__ void d(int *p) { free(p); }
__global__ void e(int *p) { for (int x : p) {} }
// warpglass verify
// a kernel's printf is checked too
__global__ void k(float *p) { printf("%d %f\n", p[0], threadIdx.x); }
// warpglass run
// a device variable's name is no pointer for the host
__device__ int table[64];
__global__ void k(int *p) { p[threadIdx.x] = 1; }
int main() { k<<<1, 64>>>(table); }
// warpglass run
// much shared memory has to be asked for
__device__ int table[64];
__global__ void k(int *p) { p[threadIdx.x] = 1; }
int main() {
  int *p;
  cudaGetSymbolAddress((void **)&p, table);
  k<<<1, 64, 100000>>>(p);
  cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
  k<<<1, 64, 100000>>>(p);
}
