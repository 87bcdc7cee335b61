// The comment before each function has the kind of its first finding, and a part of the message.
// clang: -fopenmp
#include <omp.h>

int values[64], result;

// race: `sum`
void forgotten_reduction(void) {
  int sum = 0;
#pragma omp parallel for
  for (int i = 0; i < 64; i++) sum += i;
  result = sum;
}

// race: `j`
void forgotten_private(void) {
  int j;
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    for (j = 0; j < 1; j++) result == 1 && (values[i] = 1);
}

// race: `values[
void loop_carried_dependence(void) {
#pragma omp parallel for schedule(dynamic, 8)
  for (int i = 1; i < 64; i++) values[i] = values[i - 1] + 1;
}

// race: `values[
void needless_nowait(void) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < 32; i++) values[i] = i;
#pragma omp for
    for (int i = 0; i < 32; i++) values[32 + i] = values[31 - i];
  }
}

// race: `result`
void master_has_no_barrier(void) {
#pragma omp parallel
  {
#pragma omp master
    result = 1;
    values[omp_get_thread_num()] = result;
  }
}

// race: `result`
void two_different_locks(void) {
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num()) {
#pragma omp critical(one)
    result++;
  } else {
#pragma omp critical(other)
    result++;
  }
}

// race: `result`
void atomic_beside_plain(void) {
#pragma omp parallel
  {
#pragma omp atomic
    result++;
    values[omp_get_thread_num()] = result;
  }
}

// race: `result`
void sibling_tasks(void) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(in : result)
    result = 1;
#pragma omp task depend(in : result)
    result = 2;
  }
}

// race: `part`
void forgotten_taskwait(void) {
  int part = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    part = 1;
    result = part;
  }
}

// uninitialized: `base`
void private_for_firstprivate(void) {
  int base = 3;
#pragma omp parallel private(base)
  if (base > 2) values[omp_get_thread_num()] = 1;
}

// barrier-divergence: left the region
void barrier_for_some(void) {
#pragma omp parallel
  if (omp_get_thread_num() == 1) {
#pragma omp barrier
  }
}

// deadlock: no thread is left
void lock_that_is_kept(void) {
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel
  omp_set_lock(&lock);
}
