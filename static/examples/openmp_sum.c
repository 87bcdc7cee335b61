#include <stdio.h>

int main(void) {
  long sum = 0;
  // Take the reduction away, and Run finds the race.
#pragma omp parallel for collapse(2) reduction(+ : sum)
  for (int i = 0; i < 20; i++)
    for (int j = 0; j < 30; j++)
      sum += i * j;
  printf("sum = %ld\n", sum);
}
