#include <stdio.h>

// A weak function may be replaced by one that does anything, so the kernel stays generic, and openmp-opt gives its
// workers a state machine. Without the `assumes` that needs a fallback; without `weak` the kernel becomes SPMD.
#pragma omp begin assumes no_openmp
__attribute__((weak)) int next_seed(int *state) { return *state = (*state * 5 + 3) % 17; }
#pragma omp end assumes

int main(void) {
  enum { N = 200 };
  int state = 1, out[N] = {0};

#pragma omp target map(tofrom : state, out)
  for (int round = 0; round < 3; round++) {
    int seed = next_seed(&state);
#pragma omp parallel for
    for (int i = 0; i < N; i++)
      out[i] += seed * i;
  }

  printf("state = %d, out[%d] = %d\n", state, N - 1, out[N - 1]);
}
