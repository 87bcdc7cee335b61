// What a name means in each scope, and when a value is read or copied.
#include <stdio.h>

namespace first { int value = 1; }
namespace second { int value = 2, outer = 3; int own() { extern int outer; return outer; } }
int outer = 4;

int fromFirst() { using namespace first; return value; }
int fromSecond() { using namespace second; return value; }

struct Box { int inside; };
auto bump(Box copy, Box &original) { return (original.inside = 9, copy.inside); }
auto pick(bool choice, int number) { return choice ? number + choice : 0; }

int main() {
  printf("%d %d %d\n", fromFirst(), fromSecond(), second::own());
  Box box = {1};
  printf("%d\n", bump(box, box));
  printf("%d\n", pick(outer && box.inside, 4));
}
