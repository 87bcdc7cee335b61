// Target regions in each mode, and the ways that data gets to them.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) if (!(condition)) return printf("line %d failed\n", __LINE__), 1
static const float weights[3] = {0.25f, 0.5f, 0.25f};
#pragma omp declare target
int offset = 5;
static int shifted(int x) { return x + offset; }
#pragma omp end declare target
struct settings { int factor; float bias; };

static void smooth(int rows, int columns, const float in[rows][columns], float out[rows][columns]) {
#pragma omp target teams distribute parallel for collapse(2) map(to : in[0:rows]) map(out[:rows][:columns])
  for (int i = 0; i < rows; i++)
    for (int j = 1; j < columns - 1; j++) out[i][j] = weights[0] * in[i][j - 1] + weights[1] * in[i][j] + weights[2] * in[i][j + 1];
}

int main(void) {
  enum { N = 100 };
  int *a = malloc(N * sizeof *a), i, sum = 0, most = 0, lost = 0, last, bins[4] = {0}, place[2];
  float in[3][8], out[3][8] = {0};
  struct settings settings = {3, 0.5f};
  offset = 7;
#pragma omp target update to(offset)
#pragma omp target data map(from : a[0:N])
  {
#pragma omp target teams distribute parallel for
    for (i = 0; i < N; i++) a[i] = shifted(i) * settings.factor;
#pragma omp target map(tofrom : sum, most)
#pragma omp teams distribute parallel for simd reduction(+ : sum) reduction(max : most) num_teams(2) dist_schedule(static, 7)
    for (int k = 0; k < N; k++) sum += a[k], most = a[k] > most ? a[k] : most;
#pragma omp target
    lost = a[0];
  }
  CHECK(a[1] == 24 && sum == 3 * (4950 + 700) && most == 318 && lost == 0);
#pragma omp target teams loop map(to : a[10:20]) reduction(+ : bins[:4]) lastprivate(last)
  for (int k = 10; k < 30; k++) bins[a[k] % 4]++, last = k;
  CHECK(bins[0] == 5 && bins[3] == 5 && last == 29);

  for (int k = 0; k < 24; k++) in[k / 8][k % 8] = k * k;
  smooth(3, 8, in, out);
  CHECK(out[2][3] == 19 * 19 + 0.5f && out[2][7] == 0);

  int count = 0;
#pragma omp target parallel map(from : place) thread_limit(64)
  {
#pragma omp critical
    count++;
#pragma omp barrier
#pragma omp master
    place[0] = count == omp_get_num_threads(), place[1] = omp_is_initial_device();
  }
  CHECK(place[0] == 1 && place[1] == 0 && count == 0);
#pragma omp target enter data map(to : in)
#pragma omp target teams distribute map(from : out[0:3])
  for (int row = 0; row < 3; row++) {
    float total = 0;
#pragma omp parallel for reduction(+ : total)
    for (int j = 0; j < 8; j++) total += sqrtf(in[row][j]);
#pragma omp parallel for schedule(dynamic, 3)
    for (int j = 0; j < 8; j++) out[row][j] = total + j;
  }
#pragma omp target exit data map(delete : in)
  CHECK(fabsf(out[1][2] - 94) < 1e-3f);
#pragma omp target if (sum < 0) map(from : place)
  place[0] = omp_is_initial_device(), count = 9;
  CHECK(place[0] == 1 && count == 0);

  int part[20] = {0}, *pointer = calloc(20, sizeof(int));
  short narrow = 0;
#pragma omp target data map(tofrom : part[5 : 10], pointer[10 : 5])
#pragma omp target teams distribute parallel for reduction(+ : narrow)
  for (int k = 10; k < 15; k++) part[k] = k, pointer[k] = -k, narrow += k;
  CHECK(part[12] == 12 && pointer[14] == -14 && narrow == 60);
  free(a);
  puts("passed");
}
