// Matrices as structs that hold device pointers, and a kernel that prints. WebGPU leaves both to the simulator.
// stand-ins: 2
// prints: trace 204
// prints: 0 wrong
#include <stdio.h>
#include <stdlib.h>

struct Matrix {
  int width, height;
  float *elements;
};

__global__ void multiply(Matrix a, Matrix b, Matrix c) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < a.width; k++) sum += a.elements[row * a.width + k] * b.elements[k * b.width + column];
  c.elements[row * c.width + column] = sum;
}

__global__ void print_trace(const float *elements, int side) {
  float trace = 0;
  for (int i = 0; i < side; i++) trace += elements[i * side + i];
  printf("trace %g\n", trace);
}

static Matrix on_device(const float *elements, int side) {
  Matrix matrix = {side, side, NULL};
  cudaMalloc(&matrix.elements, side * side * sizeof(float));
  if (elements) cudaMemcpy(matrix.elements, elements, side * side * sizeof(float), cudaMemcpyHostToDevice);
  return matrix;
}

int main() {
  const int side = 8;
  float a[side * side], c[side * side];
  for (int i = 0; i < side * side; i++) a[i] = i / side <= i % side ? i % side + 1 : 0;
  Matrix d_a = on_device(a, side), d_c = on_device(NULL, side);
  multiply<<<dim3(2, 2), dim3(4, 4)>>>(d_a, d_a, d_c);
  print_trace<<<1, 1>>>(d_c.elements, side);
  cudaMemcpy(c, d_c.elements, sizeof c, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < side * side; i++) {
    for (int k = 0; k < side; k++) c[i] -= a[i / side * side + k] * a[k * side + i % side];
    wrong += c[i] != 0;
  }
  printf("%d wrong\n", wrong);
}
