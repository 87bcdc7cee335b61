// The C++ that kernels lean on, on the host so that clang can be the judge.
#include <math.h>
#include <stdio.h>

namespace geometry {
struct Point { float x, y; };
inline Point operator+(Point a, const Point &b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator*(float scale, const Point &p) { return Point{scale * p.x, scale * p.y}; }
inline Point operator-(const Point &p) { return -1 * p; }
inline Point &operator+=(Point &a, const Point &b) { a = a + b; return a; }
namespace units { constexpr int SCALE = 3; int scaled(int x) { return x * SCALE; } }
} // namespace geometry
namespace u = geometry::units;
using namespace geometry;
using Index = unsigned long;

enum class Mode : char { Fast, Exact = 4 };
enum { WIDTH = 4 };
constexpr int divideUp(int a, int b) { return (a + b - 1) / b; }
constexpr long power(long base, int exponent) { return exponent == 0 ? 1 : base * power(base, exponent - 1); }
constexpr float WEIGHTS[] = {0.25f, 0.5f, 0.25f};
static_assert(power(2, 10) == 1024 && divideUp(9, WIDTH) == 3, "constants fold");

const char *kind(int) { return "int"; }
const char *kind(long) { return "long"; }
const char *kind(double) { return "double"; }
const char *kind(bool) { return "bool"; }
const char *kind(const char *) { return "text"; }
const char *kind(int *) { return "pointer"; }
const char *kind(const int *) { return "pointer to const"; }
const char *how(int &) { return "variable"; }
const char *how(const int &) { return "constant"; }
template <typename T> const char *general(T) { return "template"; }
const char *general(int) { return "plain"; }

template <typename T> void exchange(T &a, T &b) { T old = a; a = b; b = old; }
template <typename T> const T &larger(const T &a, const T &b) { return a < b ? b : a; }
template <class T, int N = 2> T total(const T *values) {
  if constexpr (N == 1) return values[0];
  else return values[N - 1] + total<T, N - 1>(values);
}
template <typename A, typename B> auto sum(A a, B b) { return a + b; }
template <bool NEGATE> int apply(int x, int offset = WIDTH + 1) { return NEGATE ? -x - offset : x + offset; }
extern "C" { int &at(int *values, Index index) { return values[index]; } }
int next(int &state) { return ++state; }

int main() {
  Point p = {1, 2}, q{};
  (q += p) += 2 * p + -p;
  printf("%g %g %d\n", q.x, q.y, u::scaled(geometry::units::SCALE));
  int values[divideUp(10, 3)] = {5, 6, 7}, state = 0;
  const int fixed = 3;
  printf("%s %s %s %s %s\n", kind('a'), kind(2L), kind(1.5f), kind(1 < 2), kind("x"));
  printf("%s %s %s %s %s\n", kind(values), kind(&fixed), how(state), how(fixed), how(state + 1));
  printf("%s %s %zu %zu %zu\n", general(1), general(1u), sizeof('a'), sizeof(1 < 2), sizeof values);
  exchange(values[0], values[2]);
  at(values, 3) = larger(values[0], values[1]);
  printf("%d %d %g %g\n", total<int, 4>(values), total(values), total<float, 3>(WEIGHTS), sum(1, 0.5));
  auto copy = values[0];
  auto &alias = values[0];
  const auto *pointer = &alias;
  alias += apply<true>(copy) + apply<false>(1, 1);
  printf("%d %d\n", copy, *pointer);
  values[next(state)] = next(state);
  printf("%d %d\n", values[1], values[2]);
  float real = 1.5f;
  printf("%x %d %g %d\n", reinterpret_cast<unsigned &>(real), static_cast<int>(Mode::Exact), float(fixed) / 2, int());
  printf("%zu %zu %zu\n", sizeof(sqrt(2.0f)), sizeof(sqrt(2)), sizeof(pow(2.0f, 2)));
  if (int rest = state % 3; rest > 1) printf("%d\n", rest);
  while (int left = --state) printf("%d\n", left);
  decltype(real) twice(real * 2);
  bool truth = twice, *nowhere = nullptr;
  printf("%g %d %d\n", twice, truth + truth, !nowhere);
}
