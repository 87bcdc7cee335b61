// Plain, sequential C. The pass `gpu-offload` makes a tiled kernel of it, and the host code that launches it.
// Try `gpu-offload<no-shared>` or `gpu-offload<tile=16x16>`, and compare the simulator's counters.
void gemm(int n, float c[n][n], const float a[n][n], const float b[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}
