// The C library, and the corners of C that only host code has.
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { char name[12]; double weight; short rank; } Item;
typedef struct Node { struct Node *next; int value; } Node;

static volatile int seven = 7;
static int table[4] = {1, 2, 3, 4};
static int *const corners[] = {&table[0], &table[3]};

static int by_rank(const void *a, const void *b) { return ((const Item *)a)->rank - ((const Item *)b)->rank; }
static int by_value(const void *a, const void *b) { return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b); }
static long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static void farewell(void) { puts("farewell"); }
__attribute__((constructor)) static void greeting(void) { printf("greeting %d\n", seven); }
__attribute__((noinline)) Item heavier(Item item) { item.weight *= 2; return item; }

__attribute__((noinline)) const char *day(int number) {
  switch (number) {
    case 0: return "Monday";
    case 1: return "Tuesday";
    case 2: return "Wednesday";
    case 3: return "Thursday";
    case 4: return "Friday";
    default: return "weekend";
  }
}

__attribute__((noinline)) double total(const char *kinds, ...) {
  va_list list;
  double sum = 0;
  va_start(list, kinds);
  for (; *kinds; kinds++) sum += *kinds == 'i' ? va_arg(list, int) : *kinds == 'd' ? va_arg(list, double) : va_arg(list, Item).weight;
  va_end(list);
  return sum;
}

static void say(const char *format, ...) {
  char line[16];
  va_list list, copy;
  va_start(list, format);
  va_copy(copy, list);
  int length = vsnprintf(line, sizeof line, format, list);
  printf("%d [%s] ", length, line);
  vprintf(format, copy);
  va_end(copy);
  va_end(list);
}

static void strings(void) {
  char text[64], *end;
  sprintf(text, "%d,two;;%.*s", seven, 3, "threefold");
  strcat(text, " four");
  strncat(text, ",fivefold", seven - 2);
  printf("%zu %s %s %s %zu %zu\n", strlen(text), strchr(text, ';'), strrchr(text, ','), strstr(text, "thr"), strspn(text, "7,t"), strcspn(text, " "));
  char *copy = strdup(text);
  for (char *word = strtok(copy, ",; "); word; word = strtok(NULL, ",; ")) printf("<%s>", word);
  printf(" %d %d %d\n", strcmp(copy, text) < 0, strncmp(copy, text, 1), memcmp(copy, text, 4) != 0);
  memmove(text + 2, text, 10);
  for (char *at = text; *at; at++) putchar(isalpha(*at) ? toupper(*at) : isdigit(*at) ? '#' : ispunct(*at) ? '.' : isspace(*at) ? '_' : '?');
  strncpy(text, "  -0x1fz 2.5e-1x", sizeof text);
  printf("\n%ld", strtol(text, &end, 0));
  printf(" %s %g %d %lu\n", end, strtod(end + 1, NULL), atoi(text), strtoul("99999999999999999999", NULL, 10));
  free(copy);
}

static void hexadecimal(void) {
  const char *texts[] = {"0x1.8p1", " -0X.Cp-2z", "0xa.", "0x1p", "0x1p+", "0x.p1", "0x", "0x1.2.3", "0x0p99999999999999999999",
    "0x1.000001p0", "0x1.000003p0", "0x1.00000100000000000000001p0", "0x1.00000000000008p0", "0x1.000000000000080000001p0",
    "0x1p-150", "0x1.1p-150", "0x1.8p-149", "0x1p-1075", "0x1.01p-1075", "0x1.ffffffp127", "0x1.fffffffffffff8p1023",
    "0x123456789abcdef0123456789abcdef012p-130", "0x0.00000000000000000000000000000000000003p150"};
  for (int i = 0; i < sizeof texts / sizeof *texts; i++) {
    char *end;
    double wide = strtod(texts[i], &end);
    printf("%a %a [%s]\n", wide, strtof(texts[i], NULL), end);
  }
  printf("%a %a %7p\n", 0x1.00000100000000000000001p0f, 0x123456789abcdef0123456789abcdef012p-130, (void *)0);
}

static void sorting(void) {
  for (int count = 0; count < 20; count += 3) {
    int values[count + 1];
    for (int i = 0; i < count; i++) values[i] = rand() % 50;
    qsort(values, count, sizeof(int), by_value);
    for (int i = 0; i < count; i++) printf("%d%c ", values[i], bsearch(&i, values, count, sizeof(int), by_value) ? '+' : '-');
    putchar('\n');
  }
  Item items[] = {{"iron", 7.8, 3}, {"cork", 0.2, 1}, {"gold", 19.3, 2}};
  qsort(items, 3, sizeof(Item), by_rank);
  for (int i = 0; i < 3; i++) printf("%-6s|%8.3f|%e|%#x\n", items[i].name, heavier(items[i]).weight, items[i].weight, items[i].rank);
  printf("%g\n", total("idsdi", 1, 2.5, items[1], 0.25, seven));
}

int main(int argc, char **argv) {
  atexit(farewell);
  strings();
  hexadecimal();
  sorting();
  srand(4000000000u);
  srand48(seven);
  unsigned seed = seven;
  printf("%d %d %.9f\n", rand(), rand_r(&seed), drand48());
  Node *list = NULL;
  int *grown = calloc(1, sizeof(int));
  for (int i = 1; i < 600; i++) {
    Node *node = malloc(sizeof *node);
    *node = (Node){list, i};
    list = node;
    grown = realloc(grown, (i + 1) * sizeof(int));
    grown[i] = grown[i - 1] + i;
  }
  int sum = 0;
  for (Node *next; list; list = next) next = list->next, sum += list->value * grown[list->value] % 11, free(list);
  say("%d %d %s %ld\n", sum, argc + (argv[argc] != NULL), day(seven - 4), fibonacci(seven + 10));
  double (*volatile functions[])(double) = {sin, sqrt, fabs};
  int exponent;
  double x = seven / 3.0, fraction = frexp(x, &exponent);
  printf("%.12f %.12f %.5f %.12f %f %d %ld\n", pow(x, 2.5), atan2(x, -1), expf(x), fmod(x, 0.3), fraction, exponent, lround(x));
  for (int i = 0; i < 3; i++) printf("%.12f ", functions[i](x));
  unsigned __int128 wide = (unsigned __int128)0xfedcba9876543210 * (0x0123456789abcdef + seven);
  printf("%llx %d %d\n", (unsigned long long)(wide >> 64), *corners[seven & 1], div(seven, 2).rem);
  fprintf(stderr, "to standard error: %d\n", seven);
  fputs("done\n", stdout);
  exit(seven - 4);
}
