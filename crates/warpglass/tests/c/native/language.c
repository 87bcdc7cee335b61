// The parts of C that the generator does not reach.
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STRING(x) #x
#define EXPANDED(x) STRING(x)
#define JOIN(a, b) a##b
#define SHOW(format, ...) printf(format "\n", ##__VA_ARGS__)
#define TWICE(f, x) f(f(x))
#define SQUARE(x) x *x
#define LIMIT 4
#if LIMIT * 2 > 7 && !defined(MISSING) && -1 > 0u
#define CHOSEN "first"
#elif 1 / 1
#define CHOSEN "second"
#endif

typedef struct node { int value; struct node *next; } Node;
typedef int (*Operation)(int, int);
enum colour { RED, GREEN = 5, BLUE, LAST = BLUE * 2 };
enum sign { MINUS = -1, PLUS = 1 };
struct text { size_t length; char bytes[]; };
struct shape { int kind; union { float radius; struct { short width, height; }; }; };
union pun { float real; uint32_t bits; unsigned char bytes[4]; };

static int add(int a, int b) { return a + b; }
static int (multiply)(int a, int b) { return a * b; }
static int later();
static Operation choose(int which) { return which ? multiply : &add; }
static int (*(*chooser)(int))(int, int) = choose;
extern int table[];
int table[] = {[3] = 30, 40, [1] = 10};
int tentative, tentative;
static int *middle = &table[2] + 1;
static const char *const names[] = {"red", "gr" "een", "b\x6cue\041"};
static char padded[8] = "abc", exact[3] = "abc", rows[][4] = {"ab", {"cd"}, 'e', 'f'};
static Node second = {2, NULL}, first = {.next = &second, .value = 1};
static union pun one = {1.0f}, other = {.bytes = {1, 2}};
static struct { Operation operation; const char *name; } operations[] = {add, "add", multiply, "multiply"};
static int *literal = (int[]){7, 8, 9};

static int counter(void) { static int calls = 10; return calls++; }
static long factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
static int compare(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }
static int later(int x) { return x + 1; }

static double report(const char *format, ...) {
  va_list list, again;
  va_start(list, format);
  va_copy(again, list);
  vprintf(format, list);
  va_end(list);
  double sum = va_arg(again, int);
  sum += va_arg(again, double);
  return sum + *va_arg(again, char *);
}

static double trace(int n, int m, double a[restrict n][m]) {
  double sum = 0;
  int count = n < m ? n : m;
  m = 1000;
  for (int i = 0; i < count; i++) sum += a[i][i];
  return sum + sizeof *a;
}

static void variable_lengths(int n) {
  for (int round = 1; round < 200; round++) {
    int scratch[n * round];
    scratch[n * round - 1] = round;
    if (round % 2) continue;
    if (round > 150) { SHOW("%zu %d", sizeof scratch, scratch[n * round - 1]); break; }
  }
  double grid[n][n + 1], (*row)[n + 1] = grid + 1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= n; j++) grid[i][j] = 10 * i + j;
  int (*cube)[2][n] = malloc(3 * sizeof *cube);
  cube[2][1][n - 1] = 5;
  SHOW("%g %g %td %d", trace(n, n + 1, grid), row[1][2], &grid[2] - row, ((int *)cube)[6 * n - 1]);
  free(cube);
}

static int duff(int count) {
  int done = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { done++;
  case 3: done++;
  case 2: done++;
  case 1: done++; } while (--rounds > 0);
  }
  return done;
}

int main(void) {
  int JOIN(my, Name) = 3, values[] = {3, 1, 4, 1, 5, 9, 2, 6}, *p = values, i = 0;
  SHOW(CHOSEN);
  SHOW("%s %s %d %d %d", STRING(LIMIT + "a\n"), EXPANDED(LIMIT), SQUARE(1 + myName), TWICE(later, 1), __LINE__);
  enum colour colour = GREEN;
  enum sign sign = MINUS;
  SHOW("%d %d %d %d %zu", BLUE, LAST, colour - 6 > 0, sign < 0, sizeof colour);
  SHOW("%d %d %d", chooser(1)(3, 4), (*choose(0))(3, 4), (**operations[1].operation)(5, 6));
  SHOW("%zu %d %d %d %d", sizeof table, table[1], *middle, tentative, literal[2]);
  SHOW("%s %s %s %d %.3s %zu %s", names[1], names[2], padded, padded[7], exact, sizeof rows, rows[2]);
  for (Node *node = &first; node; node = node->next) SHOW("%d", node->value);
  SHOW("%x %x %s", one.bits, other.bits, operations[1].name);
  struct text *text = malloc(sizeof *text + 6);
  strcpy(text->bytes, "hello");
  struct shape shapes[] = {{0, {2.5f}}, {.kind = 1, .width = 3, 4}, [2].height = 9};
  SHOW("%zu %s %g %d %d", sizeof *text, text->bytes, shapes[0].radius, shapes[1].width * shapes[1].height, shapes[2].height);
  free(text);
  counter();
  SHOW("%d %ld %d %s", counter(), factorial(20), duff(11), __func__);
  qsort(values, sizeof values / sizeof *values, sizeof(int), compare);
  *p++ += 1;
  p[i++ ? 0 : 1] = (myName++, myName * 2);
  SHOW("%d %d %d %td", values[0], values[2], i, p - values);
  SHOW("%d %d", (struct shape){.width = 7}.width, ((int[3]){1})[2]);
  SHOW("%d %u %ld %d", INT_MIN / 7, UINT_MAX >> 1, LONG_MAX % 1000, (int8_t)200);
  SHOW("%.17g %.9g %d %d %d", sqrt(2.0f), sqrtf(2), abs(-3), isnan(NAN) != 0, isinf(-INFINITY) != 0);
  unsigned __int128 wide = (unsigned __int128)UINT64_MAX * UINT64_MAX;
  SHOW("%lx %lx", (uint64_t)(wide >> 64), (uint64_t)~wide);
  int nested[2][2] = {[0] = {1, 2}, [1][1] = 4, [0] = {3}};
  SHOW("%d %d %d", nested[0][0], nested[0][1], nested[1][1]);
  SHOW("%g", report("%d %g %s\n", 'a', 0.5f, "b"));
  variable_lengths(3);
  assert(sizeof(char) == 1);
  i = 0;
again:
  if (++i < 3) goto again;
  else if (i == 3) SHOW("three");
  else SHOW("more");
  { typedef long i; i wider = 1; SHOW("%zu", sizeof wider + sizeof(i)); }
  return 0;
}
