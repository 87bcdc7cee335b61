// A `goto` gives back the arrays that it leaves, and a `default` clause passes over a `threadprivate` variable.
#include <stdio.h>

int own = 1;
#pragma omp threadprivate(own)

int main(void) {
  int rounds = 0, size = 100000;
again: {
  volatile char large[size];
  large[rounds] = 1;
  if (++rounds < 3000) goto again;
}
#pragma omp parallel default(firstprivate) num_threads(2)
  own = 7;
  char text[16];
  printf("%d %d %d\n", rounds, own, snprintf(text, sizeof text, "%p", main) > 2);
}
