// A vector is squared in chunks, each on a stream of its own, and timed with events.
// prints: 1024 threads per block, warps of 32
// prints: 0 wrong of 1000, timed
#include <cstdio>
#include <cuda_runtime.h>

#define CHECK(call)                                                                 \
  do {                                                                              \
    cudaError_t status = (call);                                                    \
    if (status != cudaSuccess) {                                                    \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(EXIT_FAILURE);                                                           \
    }                                                                               \
  } while (0)

__global__ void square(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}

int main() {
  const int n = 1000, streams = 4, chunk = n / streams;
  cudaDeviceProp properties;
  int multiprocessors;
  CHECK(cudaGetDeviceProperties(&properties, 0));
  CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  if (multiprocessors != properties.multiProcessorCount || properties.major != 8 || properties.asyncEngineCount) return 2;
  printf("%d threads per block, warps of %d\n", properties.maxThreadsPerBlock, properties.warpSize);

  float *h_values, *d_values;
  CHECK(cudaMallocHost(&h_values, n * sizeof(float)));
  CHECK(cudaMalloc(&d_values, 2 * n * sizeof(float)));
  for (int i = 0; i < n; i++) h_values[i] = i * 0.5f;
  cudaStream_t stream[streams];
  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaEventRecord(start));
  for (int s = 0; s < streams; s++) {
    float *in = d_values + s * chunk, *out = in + n;
    CHECK(cudaStreamCreate(&stream[s]));
    CHECK(cudaMemcpyAsync(in, h_values + s * chunk, chunk * sizeof(float), cudaMemcpyHostToDevice, stream[s]));
    square<<<(chunk + 63) / 64, 64, 0, stream[s]>>>(in, out, chunk);
    CHECK(cudaMemcpyAsync(h_values + s * chunk, out, chunk * sizeof(float), cudaMemcpyDeviceToHost, stream[s]));
  }
  CHECK(cudaEventRecord(stop));
  CHECK(cudaEventSynchronize(stop));
  float milliseconds;
  CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  int wrong = 0;
  for (int i = 0; i < n; i++) wrong += h_values[i] != i * i * 0.25f;
  printf("%d wrong of %d, %s\n", wrong, n, milliseconds > 0 ? "timed" : "not timed");
  for (int s = 0; s < streams; s++) CHECK(cudaStreamDestroy(stream[s]));
  CHECK(cudaFreeHost(h_values));
  CHECK(cudaFree(d_values));
}
