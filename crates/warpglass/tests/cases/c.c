// warpglass opt
// the IR resembles clang's, with the source's names
struct point { float x, y; };
float length2(struct point *points, int n) {
  float sum = 0;
  for (int i = 0; i < n && points; i++) sum += points[i].x * 2;
  return n ? sum : -1;
}
// warpglass opt
// a parallel loop is outlined and shared out
void clear(int n, int *a) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[i] = 0;
}
// warpglass verify
// each function gets its first error
struct point { float x, y; };
int missing(void) {
  int total = 0
  return total;
}
int misspelt(int count) { return cuont; }
int member(struct point *p) { return p.x; }
int other_member(struct point p) { return p.z; }
int bare_tag(void) { point p; }
void constant(const int n) { n = 1; }
void pointers(int *a, float *b) { a = b; }
void arguments(void) { misspelt(1, 2); }
void jumps(void) { goto nowhere; }
void cases(int n) { switch (n) { case 1: case 2 - 1:; } }
void surplus(void) { int a[2] = {1, 2, 3}; }
void twice(void) { int x; float x; }
void kernel(void) { threadIdx.x; }
// warpglass verify
// a bracket that is not closed
int f(int x) {
  return g(x + 1;
}
// warpglass verify
// text from a slide
int f(int x) { return x − 1; }
// warpglass verify
// the preprocessor's own errors
#ifndef SIZE
#error SIZE has to be defined
#endif
// warpglass verify
// a missing header matters only once a name from it is needed
#include "helpers.h"
int f(void) { return helper_value(); }
// warpglass verify
// what is not implemented is refused, never ignored
void directive(void) {
#pragma omp taskloop
  for (int i = 0; i < 4; i++);
}
void clause(int x) {
#pragma omp parallel allocate(x)
  ;
}
void misspelt(int x) {
#pragma omp parallel for reducton(+ : x)
  for (int i = 0; i < 4; i++);
}
void triangle(void) {
#pragma omp for collapse(2)
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < i; j++);
}
// warpglass verify
// OpenMP's rules
void leaves(int *a) {
#pragma omp parallel for
  for (int i = 0; i < 4; i++) if (a[i]) break;
}
void doubles(int n) {
#pragma omp parallel for
  for (int i = 1; i < n; i *= 2);
}
void unlisted(int n, int *a) {
#pragma omp parallel default(none) shared(a)
  a[0] = n;
}
void waits(void) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp barrier
  }
}
void not_atomic(int x, int y) {
#pragma omp atomic
  x = y + 1;
}
void both(int x) {
#pragma omp parallel private(x) shared(x)
  ;
}
void brace(void) {
#pragma omp parallel {
  }
}
int counter;
int next(void) { return counter++; }
void offloads(int *a) {
#pragma omp target map(a[0:1])
  a[0] = next();
}
// warpglass run
// a forgotten reduction is a race
#include <stdio.h>
int main(void) {
  int sum = 0;
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 8; i++)
    sum += i;
  return 0;
}
// warpglass run
// and so is a forgotten private
int main(void) {
  int grid[4][4], i, j;
#pragma omp parallel for num_threads(2)
  for (i = 0; i < 4; i++)
    for (j = 0; j < 4; j++)
      grid[i][j] = 0;
}
// warpglass verify
// formats that do not suit their arguments
void f(double pi, int n, long big, char *text, float x) {
  printf("%d %f %d\n", pi, n, big);
  printf("%s %*.*f %c %zu %p %hd %% %5.2lf\n", text, n, n, x, *text, sizeof n, &n, n, x);
  printf("%d %s\n", n);
  printf("done\n", n);
  sscanf(text, "%d %f %*d %lf", n, &pi, &pi);
}
// warpglass verify
// a private variable that has no value, and a loop that changes its variable
void set(int *);
int f(int n) {
  int s = 0, t, u;
#pragma omp parallel for private(n, t, u) reduction(+ : s)
  for (int i = 0; i < n; i++) {
    t = i;
    set(&u);
    s += t + u;
    i++;
  }
  return s;
}
// warpglass verify
// a bit-field has no size
struct S { int narrow : 3; } s;
int f(void) { return sizeof s.narrow; }
