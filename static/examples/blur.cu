// Each thread averages the square around one pixel. In the launch, "Choose…" takes a picture of your own.
__global__ void blur(int width, int height, int radius, const unsigned char *sharp, unsigned char *blurred) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;

  int sum[3] = {0, 0, 0}, count = 0;
  for (int row = max(y - radius, 0); row <= min(y + radius, height - 1); row++)
    for (int column = max(x - radius, 0); column <= min(x + radius, width - 1); column++) {
      for (int colour = 0; colour < 3; colour++)
        sum[colour] += sharp[3 * (row * width + column) + colour];
      count++;
    }
  for (int colour = 0; colour < 3; colour++)
    blurred[3 * (y * width + x) + colour] = sum[colour] / count;
}
