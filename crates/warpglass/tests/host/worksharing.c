// Teams, loops and synchronisation, with results that no schedule changes.
// clang: -fopenmp -fopenmp-version=51
#include <omp.h>
#include <stdio.h>
#include <string.h>

enum { N = 37 };
static int counter = 5;
#pragma omp threadprivate(counter)
static _Thread_local long scratch[3] = {1, 2, 3};

static void show(const char *title, const int *values, int count) {
  printf("%s:", title);
  for (int i = 0; i < count; i++) printf(" %d", values[i]);
  putchar('\n');
}

static void schedules(void) {
  int owner[N], last = -1;
#pragma omp parallel for num_threads(5) schedule(static) lastprivate(last)
  for (int i = 0; i < N; i++) owner[i] = omp_get_thread_num(), last = i * i;
  show("static", owner, N);
#pragma omp parallel for num_threads(3) schedule(static, 4) linear(last : 2)
  for (long i = N - 1; i >= 0; i--) owner[i] = omp_get_thread_num() + 10 * last, last += 2;
  show("chunked", owner, N);
#pragma omp parallel num_threads(8)
  {
#pragma omp for schedule(static, 2) nowait
    for (unsigned i = 0; i < 3; i++) owner[i] = omp_get_thread_num();
#pragma omp for
    for (unsigned long i = 3; i < 7; i++) owner[i] = omp_get_thread_num();
  }
  show("few", owner, 7);
  omp_set_schedule(omp_sched_static, 3);
  long sum = 0;
  double least = 1e9;
  int bins[4] = {0};
#pragma omp parallel num_threads(4)
  for (int round = 0; round < 3; round++) {
#pragma omp for schedule(runtime)
    for (int i = 0; i < N; i++) owner[i] = omp_get_thread_num();
#pragma omp for schedule(dynamic, 2) reduction(+ : sum) reduction(min : least) nowait
    for (int i = 100; i > -100; i -= 7) sum += i, least = i < least ? i : least;
#pragma omp for schedule(nonmonotonic : guided) collapse(2) reduction(+ : bins[:4])
    for (int i = 0; i < 9; i++)
      for (int j = 0; j < i; j++) bins[i * j % 4]++;
  }
  show("runtime", owner, N);
  show("bins", bins, 4);
  printf("%ld %g %d\n", sum, least, last);
}

static void ordering(void) {
  int log[N], used = 0, grid[8][8];
#pragma omp parallel for ordered schedule(dynamic, 3) num_threads(4)
  for (int i = 0; i < N; i++)
    if (i % 3 != 1) {
#pragma omp ordered
      log[used++] = i;
    }
  show("ordered", log, used);
  for (int i = 0; i < 64; i++) grid[i / 8][i % 8] = 1;
#pragma omp parallel for ordered(2) schedule(static, 1) num_threads(3)
  for (int i = 1; i < 8; i++)
    for (int j = 1; j < 8; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
      grid[i][j] = grid[i - 1][j] + grid[i][j - 1];
#pragma omp ordered depend(source)
    }
  show("wavefront", grid[7], 8);
}

static void exclusion(void) {
  int a = 0, b = 0, c = 0, flag = 0, fenced = 0, message = 0, second = 0, seen[2];
  float d = 0;
  omp_lock_t lock;
  omp_nest_lock_t nested;
  omp_init_lock(&lock);
  omp_init_nest_lock(&nested);
#pragma omp parallel num_threads(4)
  {
    for (int i = 0; i < 20; i++) {
#pragma omp critical(first)
      a++;
      while (!omp_test_lock(&lock)) {}
      b += 2;
      omp_unset_lock(&lock);
      omp_set_nest_lock(&nested);
      c += omp_test_nest_lock(&nested);
      omp_unset_nest_lock(&nested);
      omp_unset_nest_lock(&nested);
#pragma omp atomic
      d += 0.5f;
    }
    int ready = 0;
    if (omp_get_thread_num() == 3) {
      message = 42;
#pragma omp atomic write release
      flag = 1;
      second = 43;
#pragma omp flush
#pragma omp atomic write
      fenced = 1;
    } else if (omp_get_thread_num() == 0) {
      while (!ready) {
#pragma omp atomic read acquire
        ready = flag;
      }
      seen[0] = message;
    } else if (omp_get_thread_num() == 1) {
      while (!ready) {
#pragma omp atomic read
        ready = fenced;
      }
#pragma omp flush
      seen[1] = second;
    }
  }
  omp_destroy_lock(&lock);
  omp_destroy_nest_lock(&nested);
  printf("%d %d %d %g %d %d\n", a, b, c, d, seen[0], seen[1]);
}

static void ownership(void) {
  int seen[4], parts[3];
  counter = 10;
#pragma omp parallel num_threads(4) copyin(counter)
  counter += omp_get_thread_num(), scratch[1] *= omp_get_thread_num() + 1;
#pragma omp parallel num_threads(4)
  {
    int shared_value;
#pragma omp single copyprivate(shared_value)
    shared_value = 7000;
    seen[omp_get_thread_num()] = shared_value + 100 * scratch[1] + counter;
#pragma omp sections
    {
      parts[0] = 1;
#pragma omp section
      parts[1] = 2;
    }
#pragma omp masked filter(2)
    parts[2] = parts[0] + parts[1] + omp_get_thread_num();
  }
  show("private", seen, 4);
  show("parts", parts, 3);
}

static void nesting(void) {
  int ids[6], total = 0, teams[6], stage[3] = {0};
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
#pragma omp parallel num_threads(3)
#pragma omp parallel if (0)
  ids[3 * omp_get_ancestor_thread_num(1) + omp_get_ancestor_thread_num(2)] =
      1000 * omp_get_level() + 100 * omp_get_active_level() + 10 * omp_get_team_size(2) + omp_get_num_threads();
  show("nested", ids, 6);
#pragma omp teams distribute parallel for num_teams(2) reduction(+ : total)
  for (int i = 0; i < 6; i++) total += i, teams[i] = 10 * omp_get_num_teams() + omp_get_team_num();
  show("teams", teams, 6);
#pragma omp parallel num_threads(3)
  {
    stage[omp_get_thread_num()] = total;
#pragma omp cancel parallel if (omp_get_thread_num() == 2)
#pragma omp barrier
    stage[omp_get_thread_num()] = -1;
  }
  show("cancelled", stage, 3);
}

int main(void) {
  schedules();
  ordering();
  exclusion();
  ownership();
  nesting();
}
