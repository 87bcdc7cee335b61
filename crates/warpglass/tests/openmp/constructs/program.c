/* One target region in each function. `out` has 256 elements that start as 0, 1, 2 and so on. What a region leaves there
   does not depend on how many threads it gets, nor on the number of teams unless `num_teams` gives it. */
int omp_get_level(void);
#define ALL map(tofrom : out[0:256])

void read_then_write(int *out) {
#pragma omp target ALL
  {
    int seen = out[0];
    out[0] = seen + 1;
    if (seen == 0) {
#pragma omp parallel for
      for (int i = 1; i < 256; i++) out[i] += 1000;
    }
  }
}

void barriers_in_a_region(int *out) {
#pragma omp target ALL
  {
    int stage[256];
#pragma omp parallel
    for (int round = 0; round < 3; round++) {
#pragma omp for
      for (int i = 0; i < 256; i++) stage[i] = out[255 - i] + round;
#pragma omp single
      stage[7] = -round;
#pragma omp for
      for (int i = 0; i < 256; i++) out[i] = stage[(i + 1) % 256];
    }
  }
}

void part_of_a_block(int *out) {
#pragma omp target ALL
  for (int threads = 1; threads < 90; threads += 22) {
    int sum = 0;
#pragma omp parallel num_threads(threads)
    {
#pragma omp for reduction(+ : sum)
      for (int i = 100; i < 200; i++) sum += out[i];
#pragma omp for
      for (int i = 100; i < 200; i++) out[i] += sum % 7;
    }
    out[threads] = sum;
  }
}

void spmd_with_clauses(int *out) {
#pragma omp target parallel num_threads(5) ALL
  {
#pragma omp for
    for (int i = 0; i < 128; i++) out[i] *= 3;
#pragma omp for
    for (int i = 0; i < 128; i++) out[255 - i] += out[(i + 9) % 128];
  }
}

void if_clause(int *out) {
#pragma omp target ALL
  for (int round = 0; round < 4; round++) {
#pragma omp parallel for if (round % 2)
    for (int i = 0; i < 256; i++) out[i] += round + omp_get_level();
  }
}

static void add_row(int *row, int amount) {
#pragma omp parallel for
  for (int j = 0; j < 16; j++) row[j] += amount + 100 * omp_get_level();
}

void nested_and_orphaned(int *out) {
#pragma omp target ALL
  {
    add_row(out, 5);
#pragma omp parallel for
    for (int i = 0; i < 16; i++) add_row(out + 16 * i, i);
  }
}

void schedules(int *out) {
#pragma omp target parallel ALL
  {
#pragma omp for schedule(dynamic, 3) nowait
    for (int i = 0; i < 50; i++) out[i] += 1000;
#pragma omp for schedule(guided) nowait
    for (long i = 50; i < 100; i += 2) out[i] += 2000;
#pragma omp for schedule(runtime)
    for (unsigned i = 149; i >= 100; i--) out[i] += 3000;
#pragma omp for schedule(static, 7)
    for (unsigned long i = 0; i < 200; i++) out[i] += 1;
#pragma omp for schedule(static, 2000000000)
    for (int i = 0; i < 200; i++) out[i] += 10;
#pragma omp for ordered
    for (int i = 200; i < 256; i++) {
#pragma omp ordered
      out[i] += out[i - 1];
    }
#pragma omp sections
    {
#pragma omp section
      out[0] = -1;
#pragma omp section
      out[1] = -2;
    }
  }
}

void last_iteration(int *out) {
#pragma omp target ALL
  {
    int a = 0, b = 0, c = 0;
#pragma omp parallel for lastprivate(a)
    for (int i = 0; i < 37; i++) a = out[i] * 2;
#pragma omp parallel for lastprivate(b) schedule(static, 5)
    for (int i = 0; i < 233; i++) b = out[i] * 3;
#pragma omp parallel for lastprivate(c) schedule(dynamic, 4)
    for (int i = 0; i < 201; i++) c = out[i] * 5;
    out[0] = a, out[1] = b, out[2] = c;
  }
}

void last_across_teams(int *out) {
  int last = 0;
#pragma omp target teams distribute parallel for num_teams(3) lastprivate(last) map(tofrom : last)
  for (int i = 1; i < 500; i++) last = 2 * i;
  out[0] = last;
}

void chunked_teams(int *out) {
#pragma omp target teams distribute parallel for num_teams(3) dist_schedule(static, 50) schedule(static, 3) ALL
  for (int i = 0; i < 256; i++) out[i] += 7 * i;
}

void long_counter(int *out) {
#pragma omp target teams distribute parallel for num_teams(3) ALL
  for (unsigned long i = 3; i < 1003; i += 2) {
#pragma omp atomic
    out[i % 256] += (int)i;
  }
}

void critical_section(int *out) {
#pragma omp target parallel for ALL
  for (int i = 0; i < 70; i++) {
#pragma omp critical
    out[i % 3] = out[i % 3] + i;
  }
}

void many_teams(int *out) {
#pragma omp target teams distribute parallel for num_teams(70) reduction(+ : out[0:1]) map(tofrom : out[0:256])
  for (int i = 0; i < 9000; i++) out[0] += i % 13;
}

void teams_without_regions(int *out) {
#pragma omp target teams distribute num_teams(5) reduction(+ : out[0:2])
  for (int i = 0; i < 100; i++) out[i % 2] += i;
}

void teams_around_regions(int *out) {
#pragma omp target teams distribute num_teams(4) reduction(max : out[0:1])
  for (int i = 0; i < 10; i++) {
    int row = 0;
    char small = 0;
    double wide = 0;
#pragma omp parallel for reduction(+ : row, wide) reduction(^ : small)
    for (int j = 0; j < 150; j++) row += i * j % 11, wide += j, small ^= j;
    int total = row + small + (int)wide;
    out[0] = total > out[0] ? total : out[0];
  }
}

static void bump(int *cell, int amount) { *cell += amount; }

void one_helper_for_all(int *out) {
#pragma omp target ALL
  {
    int local = 3;
    bump(&local, out[5]);
    bump(out + 1, local);
    int amount = local;
#pragma omp parallel for firstprivate(amount)
    for (int i = 0; i < 256; i++) bump(out + i, amount);
  }
}

static int sum_down(int *out, int depth) {
  int here = depth;
#pragma omp parallel for
  for (int i = 0; i < 256; i++) out[i] += here;
  return depth ? sum_down(out, depth - 1) + here : 0;
}

void recursion(int *out) {
#pragma omp target ALL
  {
    int sum = sum_down(out, 4);
    out[3] = sum;
  }
}

void large_variable(int *out) {
#pragma omp target teams distribute num_teams(3) ALL
  for (int b = 0; b < 4; b++) {
    int table[10000];
#pragma omp parallel for
    for (int i = 0; i < 10000; i += 100) table[i] = i + b;
#pragma omp parallel for
    for (int i = 0; i < 64; i++) out[b * 64 + i] += table[(99 - i) * 100];
  }
}

static int thread_free(int x) { return x * 2; }
static int by_level(int x) { return x + 1000 * omp_get_level(); }

void function_pointers(int *out) {
#pragma omp target ALL
  {
    int (*choice)(int) = out[1] ? by_level : thread_free;
    out[0] = choice(4);
#pragma omp parallel for
    for (int i = 1; i < 256; i++) out[i] = (i % 2 ? choice : thread_free)(i);
  }
}

void tasks(int *out) {
#pragma omp target parallel ALL
#pragma omp single
  for (int i = 0; i < 8; i++) {
    int square = 0;
#pragma omp task shared(square) firstprivate(i) if (i % 2)
    square = i * i;
#pragma omp taskwait
    out[i] += square;
  }
}

void no_region(int *out) {
#pragma omp target ALL
  for (int i = 1; i < 256; i++) out[i] += out[i - 1];
}

void sequential_writes(int *out) {
#pragma omp target teams distribute num_teams(2) ALL
  for (int half = 0; half < 2; half++) {
    struct Pair { int a[4]; } pair = {{1, 2, 3, 4}}, *pairs = (struct Pair *)out + 32 * half;
    int *own = (int *)pairs, ticket;
    pair.a[own[1] % 4] = 50;
    pairs[1] = pair;
    own[0] += own[5];
    own[2] += own[0];
#pragma omp atomic capture
    ticket = own[3]++;
#pragma omp parallel for firstprivate(ticket, own)
    for (int i = 8; i < 128; i++) own[i] += ticket + own[i % 8];
    pair = pairs[9];
    own[1] = pair.a[ticket % 4];
  }
}
