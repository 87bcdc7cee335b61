// The game of life on pitched memory. After four generations a glider has moved one cell down and one to the right.
// prints: ......
// prints: ..#...
// prints: ...#..
// prints: .###..
// prints: ......
// prints: 20 live cells were counted
#include <cstdio>

constexpr int WIDTH = 6, HEIGHT = 5;
__constant__ unsigned char survives[2][9];
__device__ int census;

__global__ void generation(const unsigned char *old, unsigned char *next, size_t pitch) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= WIDTH || y >= HEIGHT) return;
  int neighbours = -old[y * pitch + x];
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) neighbours += old[(y + dy + HEIGHT) % HEIGHT * pitch + (x + dx + WIDTH) % WIDTH];
  next[y * pitch + x] = survives[old[y * pitch + x]][neighbours];
  atomicAdd(&census, next[y * pitch + x]);
}

int main() {
  unsigned char board[HEIGHT][WIDTH] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}}, rule[2][9] = {{0, 0, 0, 1}, {0, 0, 1, 1}}, *boards[2];
  size_t pitch;
  for (int i = 0; i < 2; i++) cudaMallocPitch(&boards[i], &pitch, WIDTH, HEIGHT);
  cudaMemcpyToSymbol(survives, rule, sizeof rule);
  cudaMemcpy2D(boards[0], pitch, board, WIDTH, WIDTH, HEIGHT, cudaMemcpyHostToDevice);
  for (int i = 0; i < 4; i++) generation<<<dim3(2, 2), dim3(4, 4)>>>(boards[i % 2], boards[1 - i % 2], pitch);
  cudaMemcpy2D(board, WIDTH, boards[0], pitch, WIDTH, HEIGHT, cudaMemcpyDeviceToHost);
  for (int y = 0; y < HEIGHT; y++, putchar('\n'))
    for (int x = 0; x < WIDTH; x++) putchar(board[y][x] ? '#' : '.');
  int counted;
  cudaMemcpyFromSymbol(&counted, census, sizeof counted);
  printf("%d live cells were counted\n", counted);
}
