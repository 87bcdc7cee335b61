// A glider crosses a torus and comes back. Each block keeps its tile and a halo in shared memory.
#include <assert.h>
#include <stdio.h>
#include <utility>

#define SIDE 8
#define TILE 4
typedef struct { unsigned char alive : 1, age : 7; } Cell;
typedef int (*Rule)(int, int);

__device__ unsigned long long births;
__device__ int conway(int alive, int neighbours) { return neighbours == 3 || alive && neighbours == 2; }
__device__ int extinction(int, int) { return 0; }
__device__ Rule rules[] = {extinction, conway};

__global__ void step(const Cell (*before)[SIDE], Cell (*after)[SIDE], int rule) {
  __shared__ bool tile[TILE + 2][TILE + 2];
  const int left = blockIdx.x * TILE, top = blockIdx.y * TILE, x = threadIdx.x, y = threadIdx.y;
  for (int i = y * TILE + x; i < sizeof tile; i += TILE * TILE)
    tile[i / (TILE + 2)][i % (TILE + 2)] = before[(top + i / (TILE + 2) + SIDE - 1) % SIDE][(left + i % (TILE + 2) + SIDE - 1) % SIDE].alive;
  __syncthreads();
  static const signed char around[8][2] = {{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}, {2, 2}};
  int neighbours = 0;
  for (int k = 0; k < 8; k++) neighbours += tile[y + around[k][0]][x + around[k][1]];
  assert(neighbours <= 8);
  Cell cell = before[top + y][left + x];
  const bool lives = rules[rule](cell.alive, neighbours);
  if (lives && !cell.alive) atomicAdd(&births, 1ull);
  cell.age = lives ? cell.age + 1 : 0;
  cell.alive = lives;
  after[top + y][left + x] = cell;
  if (lives && cell.age == 4 && left + top + x + y == 4) printf("a cell at (%d, %d) is %s, %.1f\n", left + x, top + y, "old", cell.age / 8.0f);
}

int main() {
  Cell start[SIDE][SIDE] = {{{0}, {1}}, {{0}, {0}, {1}}, {{1}, {1}, {1}}}, end[SIDE][SIDE], (*current)[SIDE], (*next)[SIDE];
  cudaMalloc(&current, sizeof start);
  cudaMalloc(&next, sizeof start);
  cudaMemcpy(current, start, sizeof start, cudaMemcpyDefault);
  for (int generation = 0; generation < 4 * SIDE; generation++) {
    step<<<{SIDE / TILE, SIDE / TILE}, {TILE, TILE}>>>(current, next, 1);
    std::swap(current, next);
  }
  cudaMemcpy(end, current, sizeof end, cudaMemcpyDeviceToHost);
  unsigned long long count;
  cudaMemcpyFromSymbol(&count, births, sizeof count);
  for (int i = 0; i < SIDE * SIDE; i++)
    if (end[i / SIDE][i % SIDE].alive != start[i / SIDE][i % SIDE].alive) return 1;
  printf("%llu births\n%s\n", count, count == 2 * 4 * SIDE ? "passed" : "failed");
}
