// Which function a call means, and which object a reference does.
#include <math.h>
#include <stdio.h>

int early(double) { return 1; }
int before() { return early(1); }
int early(int) { return 2; }
int X = 1;
namespace inner {
int value() { return X; }
int X = 2;
}

struct Pair { int a, b; };
template <class T> int found_later(T x) { return by_type(x); }
int by_type(Pair p) { return p.b; }

enum Plain { P, Q };
enum Small : unsigned char { S };
enum class Flags { A = 1, B = 2 };
Flags operator|(Flags a, Flags b) { return Flags((int)a + 10 * (int)b); }
int pick(Plain) { return 1; }
int pick(long) { return 2; }
int narrow(unsigned char) { return 1; }
int narrow(int) { return 2; }
template <class T> int generic(T) { return 1; }
int generic(int) { return 2; }

template <class T, int N> int length(T (&)[N]) { return N; }
template <int R, int C> int shape(float (&)[R][C]) { return 10 * R + C; }
template <class T> int form(T) { return 1; }
template <class T> int form(T *) { return 2; }
template <class T> int form(const T *) { return 3; }
template <class T> int access(T &) { return 1; }
template <class T> int access(const T &) { return 2; }
template <class T> int plain_wins(T) { return 1; }
int plain_wins(const int &) { return 2; }
int dots(int, ...) { return 1; }
int dots(int, double) { return 2; }

void set(int &x) { x = 77; }
int scalar(int x) { return x; }
int nothing() { return {}; }
const double PI = acos(-1.0);
const float ROOT = sqrtf(2.f);

void references() {
  int a = 1, b = 2;
  const int &larger = a > b ? a : b;
  b = 9;
  printf("%d", larger);
  (a > b ? a : b) = 3;
  (a < b ? a : b)++;
  ++(a < b ? a : b);
  printf(" %d %d", a, b);
  set(a == b ? a : b);
  *&(a < b ? a : b) += 1;
  Pair p = {1, 2}, q = {3, 4};
  (a > b ? p : q).b = 8;
  const Pair &chosen = a > b ? p : q;
  p.a = 6;
  printf(" %d %d %d %d\n", a, b, chosen.a, p.b);
}

void ranges() {
  float grid[2][3] = {};
  int next = 0;
  for (auto &row : grid)
    for (float &x : row) x = next++;
  for (auto x : grid[1]) {
    if (x == 3) continue;
    if (x > 4 and not (next == 0)) [[unlikely]] break;
    printf("%g ", x);
  }
  switch (next) {
  case 6: next++; [[fallthrough]];
  default: printf("%d %d\n", next, shape(grid));
  }
}

int main() {
  printf("%d %d %d %d\n", before(), early(1), inner::value(), found_later(Pair{1, 5}));
  printf("%d %d %d %d %d\n", pick(3), pick(Q), narrow(S), generic(P), (int)(Flags::A | Flags::B));
  int four[4] = {}, x = 0;
  const int fixed = 0;
  printf("%d %d %d %d\n", length(four), form(x), form(&x), form(&fixed));
  printf("%d %d %d %d\n", access(x), access(fixed), plain_wins(x), dots(1, 2));
  printf("%d %d %d %.15g %.7g\n", scalar({}), scalar({4}), nothing(), PI, ROOT);
  references();
  ranges();
}
