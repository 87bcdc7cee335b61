// Plain, sequential C: the cheapest path through a grid. Neither loop is parallel as it is written.
// The pass `gpu-offload` skews the nest, and launches a kernel for each diagonal.
void wavefront(int n, int m, const int cost[n][m], int best[n][m]) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      int up = best[i - 1][j], left = best[i][j - 1];
      best[i][j] = cost[i][j] + (up < left ? up : left);
    }
}
