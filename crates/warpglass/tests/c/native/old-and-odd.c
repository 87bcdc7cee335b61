// What old books and GCC's users write, and what the preprocessor has to know of the headers.
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#ifndef M_PI
#define M_PI 3.14
#endif
#ifndef FLT_MAX
#define FLT_MAX 1e9
#endif
#ifndef INFINITY
#define INFINITY 1e30
#endif

int tentative[];
int later[];
int later[3] = {4, 5, 6};

#pragma clang diagnostic ignored "-Wimplicit-int"
static count = 3;
twice(int x) { return 2 * x; }
double mean(values, n, extra) double *values; char n; {
  double sum = extra;
  for (int i = 0; i < n; i++) sum += values[i];
  return sum / n;
}

const char *kind(int c) {
  switch (c) {
  case '0' ... '9': return "digit";
  case -3 ... -1: __attribute__((fallthrough));
  case 0: return "small";
  default: return "other";
  }
}

#pragma omp declare simd uniform(scale) linear(i : 1) notinbranch
int scaled(int i, int scale) { return i * scale; }

void loops(void) {
  int grid[9][9], sum = 0;
#pragma omp parallel for collapse(2)
  for (int i = 0; i < 9; i++) {
    for (int j = 0; j < 9; j++) { grid[i][j] = scaled(i, j); };
  }
#pragma omp parallel
#pragma omp loop reduction(+ : sum)
  for (int i = 0; i < 9; i++) {
    int row = 0;
    for (int j = 0; j < 9; j++) row += grid[i][j];
    sum += row;
  }
  printf("%d\n", sum);
}

main() {
  setvbuf(stdout, NULL, _IONBF, 0);
  printf("%.9f %g %g\n", M_PI, FLT_MAX, INFINITY);
#if defined(bool) && defined(__linux__) && defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  puts("known");
#endif
  double values[] = {1, 2, 6};
  tentative[0] = later[2];
  printf("%d %d %g\n", twice(count), tentative[0], mean(values, 3, 3));
  printf("%s %s %s %s \u00e9\U0001F600\n", kind('7'), kind(-2), kind(0), kind('a'));
  errno = ERANGE;
  printf("%d %d\n", errno, div(17, 5).rem);
  loops();
#line 100 "other.c"
  printf("%d %s\n", __LINE__, __FILE__);
  return 0;
}
