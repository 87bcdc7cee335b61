// Loops in all of OpenMP's forms, with the clauses that go on them.
#include <limits.h>
#include <omp.h>
#include <stdio.h>

#define SUM(...) do { long sum = 0, count = 0; \
  _Pragma("omp parallel for num_threads(3) reduction(+ : sum, count)") \
  for (__VA_ARGS__) sum += (long)i, count++; \
  printf("%ld %ld\n", sum, count); } while (0)

static void orphan(int n, int *out) {
#pragma omp for schedule(guided)
  for (int i = 0; i < n; i++) out[i] = i * i;
}

int main(void) {
  int n = 10, i, j, out[64], last = -1, k = 5;
  SUM(int i = 0; i < 0; i++);
  SUM(int i = n; i > -n; i -= 3);
  SUM(unsigned i = 20; i >= 2; i = i - 2);
  SUM(long i = -5; n >= i; i = 4 + i);
  SUM(short i = -30000; i < 30000; i += 1000);
  SUM(int i = INT_MAX - 7; i != INT_MAX; ++i);
  SUM(int i = INT_MIN; i < INT_MAX - 1000000000; i += 1000000000);
  SUM(unsigned char i = 9; i > 0; i--);
#pragma omp parallel num_threads(4)
  orphan(64, out);
#pragma omp parallel for num_threads(3) lastprivate(last) schedule(monotonic : dynamic, 4)
  for (int *p = out + 1; p < out + 40; p += 3) {
    if (*p % 2 == 0) continue;
    last = *p += 1;
  }
  printf("%d %d\n", last, out[4]);
#pragma omp parallel for simd num_threads(2) collapse(2) if (simd : n > 3)
  for (i = 0; i < 4; i++) {
    for (j = 14; j > 0; j -= 2) out[8 * i + j / 2] = i * j;
  }
  printf("%d %d %d\n", i, j, out[27]);
#pragma omp parallel for num_threads(3) linear(k : 2) schedule(static, 2)
  for (int i = 0; i < n; i++) out[i] = k, k += 2;
  printf("%d %d\n", k, out[7]);

  int histogram[4] = {100}, *bins = out, all = 1, any = 0, bits = -1;
  double product = 1, least = 1e9;
  unsigned char most = 0;
#pragma omp parallel for num_threads(4) reduction(+ : histogram, bins[2:n - 7]) reduction(* : product) reduction(min : least) \
    reduction(max : most) reduction(&& : all) reduction(|| : any) reduction(& : bits)
  for (int i = 1; i <= 20; i++) {
    histogram[i % 4]++, bins[2 + i % 3] += i;
    product *= i % 3 + 1, all = all && i, any = any || i == 7, bits &= ~(1 << i);
    if (30.0 - i < least) least = 30.0 - i;
    if (10 * i > most) most = 10 * i;
  }
  printf("%d %d %d %d %d %g %g %d %d %d %x\n", histogram[0], histogram[3], out[1], out[2], out[4], product, least, most, all, any, bits);

  int grid[6][7] = {{1}};
#pragma omp parallel for num_threads(3) ordered(2) schedule(static, 1)
  for (int i = 1; i < 6; i++)
    for (int j = 1; j < 7; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
      grid[i][j] = grid[i - 1][j] + grid[i][j - 1] + 1;
#pragma omp ordered depend(source)
    }
  printf("%d\n", grid[5][6]);
#pragma omp parallel for num_threads(2) collapse(2)
#pragma omp tile sizes(4, 3)
  for (int i = 0; i < 6; i++)
    for (int j = 0; j < n - 3; j++) grid[i][j] += i * j;
#pragma omp parallel for num_threads(2) ordered
#pragma omp unroll partial(3)
  for (int i = 0; i < 5; i++) grid[i][0] = grid[i + 1][6];
  printf("%d %d\n", grid[5][6], grid[4][0]);
  long total = 0;
#pragma omp teams distribute parallel for num_teams(2) thread_limit(2) reduction(+ : total)
  for (int i = 0; i < 100; i++) total += i;
#pragma omp teams distribute num_teams(2) dist_schedule(static, 3) reduction(+ : total)
  for (int i = 0; i < 10; i++) total += i;
  printf("%ld\n", total);
}
