#include <stdio.h>

// A combined construct is SPMD from the start. After -O2 nothing is left of the runtime: look at the PTX.
int main(void) {
  enum { N = 1000 };
  float x[N], y[N];
  for (int i = 0; i < N; i++) x[i] = i, y[i] = 1;

#pragma omp target teams distribute parallel for map(to : x) map(tofrom : y)
  for (int i = 0; i < N; i++)
    y[i] = 2.5f * x[i] + y[i];

  printf("y[%d] = %g\n", N - 1, y[N - 1]);
}
