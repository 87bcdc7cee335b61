#include <stdio.h>

// There is code between the two directives, so the kernel is generic: a main thread runs that code, and wakes the
// workers for each row. openmp-opt makes it SPMD, with a guard around the write. Compare the instructions and barriers
// of a run with -O2 and with the passes `openmp-opt-disable-spmdization,O2`.
int main(void) {
  enum { ROWS = 8, COLUMNS = 100 };
  int table[ROWS][COLUMNS], first[ROWS];

#pragma omp target teams distribute map(from : table, first)
  for (int row = 0; row < ROWS; row++) {
    first[row] = row * row;
#pragma omp parallel for
    for (int column = 0; column < COLUMNS; column++)
      table[row][column] = first[row] + column;
  }

  printf("the last is %d\n", table[ROWS - 1][COLUMNS - 1]);
}
