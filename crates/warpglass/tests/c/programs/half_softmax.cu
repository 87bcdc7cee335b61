// A softmax over rows of halves, in two streams, beside host code that has to be skipped.
#include <cuda_fp16.h>
#include <float.h>
#include <stdio.h>
#include <vector>

constexpr int ROWS = 6, COLUMNS = 80;

static void unusedHelper(std::vector<float> &values) { values.push_back(1); }

template <bool IS_MAX> __device__ float acrossWarp(float value) {
#pragma unroll
  for (int distance = 16; distance; distance >>= 1) {
    float other = __shfl_xor_sync(~0u, value, distance);
    value = IS_MAX ? fmaxf(value, other) : value + other;
  }
  return value;
}

__global__ void softmax(half2 *rows) {
  half2 *row = rows + blockIdx.x * (COLUMNS / 2);
  float largest = -FLT_MAX, sum = 0;
  for (int i = threadIdx.x; i < COLUMNS / 2; i += warpSize) largest = max(largest, max(__low2float(row[i]), __high2float(row[i])));
  largest = acrossWarp<true>(largest);
  for (int i = threadIdx.x; i < COLUMNS / 2; i += warpSize) {
    float2 pair = __half22float2(row[i]);
    sum += __expf(pair.x - largest) + expf(pair.y - largest);
  }
  const half2 scale = __float2half2_rn(1 / acrossWarp<false>(sum));
  for (int i = threadIdx.x; i < COLUMNS / 2; i += warpSize)
    row[i] = __floats2half2_rn(expf(__half2float(row[i].x) - largest), expf(__half2float(row[i].y) - largest)) * scale;
}

static float input(int row, int column) { return (row * 7 + column * 13) % 32 / 8.0f; }

int main() {
  half *host, *device;
  const size_t part = ROWS / 2 * COLUMNS;
  cudaMallocHost(&host, 2 * part * sizeof(half));
  cudaMalloc(&device, 2 * part * sizeof(half));
  for (int i = 0; i < ROWS * COLUMNS; i++) host[i] = __float2half(input(i / COLUMNS, i % COLUMNS));
  cudaStream_t streams[2];
  for (int s = 0; s < 2; s++) {
    cudaStreamCreate(&streams[s]);
    cudaMemcpyAsync(device + s * part, host + s * part, part * sizeof(half), cudaMemcpyHostToDevice, streams[s]);
    softmax<<<ROWS / 2, 32, 0, streams[s]>>>((half2 *)(device + s * part));
    cudaMemcpyAsync(host + s * part, device + s * part, part * sizeof(half), cudaMemcpyDeviceToHost, streams[s]);
  }
  cudaDeviceSynchronize();
  for (int row = 0; row < ROWS; row++) {
    double sum = 0;
    for (int column = 0; column < COLUMNS; column++) sum += exp(input(row, column));
    for (int column = 0; column < COLUMNS; column++)
      if (fabs(__half2float(host[row * COLUMNS + column]) * sum / exp(input(row, column)) - 1) > 0.005) return 1;
  }
  puts("passed");
}
