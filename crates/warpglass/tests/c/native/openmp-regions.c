// Data sharing, tasks, atomics and the other constructs that have no loop.
#include <omp.h>
#include <stdio.h>

static int seed = 7, calls;
#pragma omp threadprivate(seed)
struct pair { int first; double second; };

static int fibonacci(int n) {
  int a, b;
  if (n < 2) return n;
#pragma omp task shared(a) final(n < 4)
  a = fibonacci(n - 1);
#pragma omp task shared(b) if (n % 2)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

static int once(int value) {
#pragma omp atomic
  calls++;
  return value;
}

static void fill(int n, int m, int rows[n][m]) {
  for (int i = 0; i < n; i++)
#pragma omp task
    for (int j = 0; j < m; j++) rows[i][j] = i * m + j;
}

static void atomics(void) {
  int x = 0, tickets[4], most = 0, winner = -1, winners = 0, seen;
  float real = 1;
  short small = 1;
  int *pointer = tickets;
#pragma omp parallel num_threads(4) private(seen)
  {
    int me = omp_get_thread_num(), won, *place;
#pragma omp atomic capture
    place = pointer++;
#pragma omp atomic capture seq_cst
    { seen = x; x = x + once(2); }
    *place = 1;
#pragma omp atomic
    real *= 2;
#pragma omp atomic update
    small = 3 - small;
#pragma omp atomic compare
    most = most < me ? me : most;
#pragma omp atomic compare capture
    { won = winner == -1; if (won) { winner = me; } }
#pragma omp atomic
    winners += won != 0; // Clang makes it -1.
#pragma omp barrier
#pragma omp atomic
    x *= 1.5;
  }
#pragma omp atomic compare capture
  if (x == 0) { x = 1; } else { seen = x; }
  printf("%d %d %g %d %d %d %d %td\n", x, seen, real, small, most, winners, calls, pointer - tickets);
}

int main(void) {
  int results[4], n = 3, shared = 0, a = 0, b = 0, rows[3][5];
  struct pair pair = {1, 2.5};
  double weights[n];
  weights[2] = 0.5;
  seed = 11;
#pragma omp parallel num_threads(4) copyin(seed) firstprivate(pair, weights) default(none) shared(results, shared)
  {
    int me = omp_get_thread_num();
    seed += me, pair.first += me, weights[2] *= me;
    results[me] = seed + pair.first + 4 * weights[2];
#pragma omp critical(counting)
    shared += me;
#pragma omp single copyprivate(pair)
    pair.second = 40;
    results[me] += pair.second;
  }
  printf("%d %d %d %d %g\n", results[0], results[3], seed, shared, weights[2]);
#pragma omp parallel num_threads(3)
#pragma omp single
  {
#pragma omp task depend(out : a)
    a = fibonacci(9);
#pragma omp task depend(in : a) depend(out : results[1:2])
    results[1] = a + 1;
#pragma omp task depend(in : results[1:2]) priority(2) mergeable
    b = 2 * results[1];
#pragma omp taskgroup
    fill(n, 5, rows);
    for (int i = 0; i < 2; i++) {
      struct pair own = {i, rows[2][4]};
#pragma omp task
      results[3 * own.first] = own.second + i;
    }
  }
  printf("%d %d %d %d\n", a, b, results[0], results[3]);
#pragma omp parallel sections num_threads(2) firstprivate(a) lastprivate(a) reduction(max : b)
  {
    b = 100;
#pragma omp section
    { b = 200; }
#pragma omp section
    a += 1;
  }
#pragma omp parallel masked num_threads(2) filter(1)
  shared = omp_get_thread_num();
#pragma omp parallel if (n < 0) default(firstprivate)
  a = 0;
  printf("%d %d %d\n", a, b, shared);
  atomics();
}
