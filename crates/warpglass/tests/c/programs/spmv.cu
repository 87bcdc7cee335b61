// Conjugate gradients on a sparse matrix: a warp for each row, and dot products by tiles of a cooperative group.
#include <cooperative_groups.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
using namespace cooperative_groups;

#define CHECK(call) do { if (cudaError_t error = (call)) { fprintf(stderr, "%s\n", cudaGetErrorString(error)); exit(1); } } while (0)

struct Matrix { int rows, *starts, *columns; double *values; };

template <typename T> __device__ T tileSum(thread_block_tile<8> tile, T value) {
  for (int offset = tile.size() / 2; offset > 0; offset /= 2) value += tile.shfl_down(value, offset);
  return value;
}

__global__ void multiply(Matrix a, const double *__restrict__ x, double *y) {
  auto tile = tiled_partition<8>(this_thread_block());
  int row = blockIdx.x * tile.meta_group_size() + tile.meta_group_rank();
  double sum = 0;
  if (row < a.rows)
    for (int k = a.starts[row] + tile.thread_rank(); k < a.starts[row + 1]; k += tile.size()) sum += a.values[k] * x[a.columns[k]];
  sum = tileSum(tile, sum);
  if (row < a.rows && tile.thread_rank() == 0) y[row] = sum;
}

__managed__ double product;

__global__ void dot(int n, const double *x, const double *y) {
  extern __shared__ double partial[];
  thread_block block = this_thread_block();
  int i = block.group_index().x * block.size() + block.thread_rank();
  partial[threadIdx.x] = i < n ? x[i] * y[i] : 0.0;
  for (unsigned half = blockDim.x / 2; block.sync(), half > 0; half >>= 1)
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  if (threadIdx.x == 0) atomicAdd(&product, partial[0]);
}

__global__ void combine(int n, double a, const double *x, double b, double *y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) y[i] = a * x[i] + b * y[i];
}

double dotProduct(int n, const double *x, const double *y) {
  product = 0;
  dot<<<(n + 31) / 32, 32, 32 * sizeof(double)>>>(n, x, y);
  CHECK(cudaDeviceSynchronize());
  return product;
}

template <class T> T *managed(size_t count) {
  T *memory;
  CHECK(cudaMallocManaged(&memory, count * sizeof(T)));
  return memory;
}

int main() {
  const int n = 50;
  Matrix a = {n, managed<int>(n + 1), managed<int>(3 * n), managed<double>(3 * n)};
  double *x = managed<double>(n), *r = managed<double>(n), *p = managed<double>(n), *q = managed<double>(n);
  int used = 0;
  for (int i = 0; i < n; i++) {
    a.starts[i] = used;
    for (int j = max(i - 1, 0); j <= min(i + 1, n - 1); j++) a.columns[used] = j, a.values[used++] = i == j ? 4 : -1;
    x[i] = 0, r[i] = p[i] = i % 7;
  }
  a.starts[n] = used;
  for (double norm = dotProduct(n, r, r); norm > 1e-14;) {
    multiply<<<(n + 7) / 8, 64>>>(a, p, q);
    double step = norm / dotProduct(n, p, q), before = norm;
    combine<<<1, 32>>>(n, step, p, 1, x);
    combine<<<1, 32>>>(n, -step, q, 1, r);
    norm = dotProduct(n, r, r);
    combine<<<1, 32>>>(n, 1, r, norm / before, p);
  }
  CHECK(cudaDeviceSynchronize());
  for (int i = 1; i + 1 < n; i++)
    if (std::fabs(4 * x[i] - x[i - 1] - x[i + 1] - i % 7) > 1e-6) return 1;
  printf("x[10] = %.4f\npassed\n", x[10]);
}
