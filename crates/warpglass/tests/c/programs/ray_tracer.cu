// Spheres in constant memory, drawn by one function on both the host and the device.
#include <stdio.h>

struct Sphere { float3 centre; float radius; uchar4 colour; };
enum { SPHERES = 3, SIDE = 24 };
__constant__ Sphere scene[SPHERES];
const dim3 threads(8, 8);

__host__ __device__ inline float3 operator-(float3 a, float3 b) { return make_float3(a.x - b.x, a.y - b.y, a.z - b.z); }

__host__ __device__ const char *side() {
#ifdef __CUDA_ARCH__
  return "device";
#else
  return "host";
#endif
}

__host__ __device__ bool hit(const Sphere &sphere, float3 origin, float &depth) {
  const float3 d = origin - sphere.centre;
  const float rest = sphere.radius * sphere.radius - d.x * d.x - d.y * d.y;
  if (rest < 0) return false;
  depth = sqrtf(rest) - d.z;
  return true;
}

__host__ __device__ uchar4 shade(const Sphere *spheres, int x, int y) {
  uchar4 colour = {0, 0, 0, (unsigned char)*side()};
  float nearest = -INFINITY, depth;
  for (int i = 0; i < SPHERES; i++)
    if (hit(spheres[i], {float(x), float(y), 0}, depth) && depth > nearest) nearest = depth, colour = spheres[i].colour;
  return colour;
}

__global__ void render(uchar4 *image, size_t pitch) {
  const uint3 place = threadIdx;
  int x = blockIdx.x * blockDim.x + place.x, y = blockIdx.y * blockDim.y + place.y;
  reinterpret_cast<uchar4 *>((char *)image + y * pitch)[x] = shade(scene, x, y);
}

int main() {
  const Sphere spheres[SPHERES] = {{{8, 8, 0}, 7, {255}}, {{14, 12, 1}, 6, {0, 255}}, {{12, 18, -3}, 5, {0, 0, 255}}};
  static uchar4 image[SIDE][SIDE];
  uchar4 *device;
  size_t pitch;
  cudaMemcpyToSymbol(scene, spheres, sizeof spheres);
  cudaMallocPitch((void **)&device, &pitch, sizeof image[0], SIDE);
  dim3 blocks;
  blocks.x = blocks.y = SIDE / threads.x;
  render<< <blocks, threads>> >(device, pitch);
  cudaMemcpy2D(image, sizeof image[0], device, pitch, sizeof image[0], SIDE, cudaMemcpyDeviceToHost);
  int green = 0;
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      uchar4 got = image[y][x], wanted = shade(spheres, x, y);
      if (got.x != wanted.x || got.y != wanted.y || got.z != wanted.z || got.w != (wanted.w == 'h' ? 'd' : 0)) return 1;
      green += got.y != 0;
    }
  printf("%d green pixels, checked on the %s\npassed\n", green, side());
}
