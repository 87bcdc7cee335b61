// Tasks, with results that no schedule changes.
// clang: -fopenmp -fopenmp-version=51
#include <omp.h>
#include <stdio.h>

static int fibonacci(int n) {
  int a, b;
  if (n < 2) return n;
#pragma omp task shared(a) final(n < 5) if (n % 3)
  a = fibonacci(n - 1);
#pragma omp task shared(b)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

static void spread(int *leaves, int count) {
  if (count == 1) *leaves += 1;
  for (int half = 0; half < 2 && count > 1; half++) {
#pragma omp task
    spread(leaves + half * count / 2, count / 2);
  }
}

static void dependences(void) {
  int x = 1, readers[5], chain[201] = {1}, total = 0;
#pragma omp task depend(out : x) shared(x)
  x = 7;
  for (int i = 0; i < 5; i++) {
#pragma omp task depend(in : x) shared(x, readers)
    readers[i] = x * i;
  }
#pragma omp task depend(inout : x) shared(x, readers) if (0)
  x += readers[4];
  for (int i = 1; i <= 200; i++) {
#pragma omp task depend(in : chain[i - 1], x) depend(out : chain[i]) shared(x, chain)
    chain[i] = (chain[i - 1] * 3 + x) % 1009;
#pragma omp task depend(in : chain[i]) depend(mutexinoutset : total) shared(total, chain)
    total += chain[i];
  }
#pragma omp taskwait depend(in : total)
  printf("%d %d %d\n", x, chain[200], total);
#pragma omp taskwait
}

int main(void) {
  int leaves[32] = {0}, squares[50], sum = 0, last = 0, count = 0, product = 1, skipped = 1;
#pragma omp parallel num_threads(4)
  {
#pragma omp single
    {
      printf("%d\n", fibonacci(13));
      dependences();
#pragma omp taskgroup
      spread(leaves, 32);
      for (int i = 0; i < 32; i++) count += leaves[i];
#pragma omp taskloop grainsize(4) reduction(+ : sum) lastprivate(last)
      for (int i = 49; i >= 0; i--) squares[i] = i * i, sum += i, last = i + 100;
#pragma omp taskgroup task_reduction(* : product)
      for (int i = 1; i < 8; i++) {
#pragma omp task in_reduction(* : product)
        product *= i;
      }
#pragma omp taskgroup
      {
#pragma omp task if (0)
        {
#pragma omp cancel taskgroup
        }
#pragma omp task
        skipped = 0;
      }
    }
#pragma omp for
    for (int i = 0; i < 32; i++) {
      // Not in `fibonacci`: there an untied task deadlocks libomp 22 in a few runs of a hundred.
#pragma omp task untied
      leaves[i] += squares[i];
    }
#pragma omp master
    printf("%d %d %d %d %d %d\n", count, sum, last, product, leaves[31], skipped);
  }
#pragma omp parallel num_threads(3) reduction(task, + : sum)
  {
    sum += 1;
#pragma omp task in_reduction(+ : sum)
    sum += 10;
  }
  printf("%d %d\n", sum, fibonacci(8));
}
