// What each kind of map copies, and when. The section's pointer is to before its buffer, which WebGPU cannot take.
// stand-ins: 1
// prints: to: 1
// prints: inside: 1, present: 1 0
// prints: updated: 3, always: 4, after: 4
// prints: section: 4 -2 -3 5
// prints: variable: 7 then 17
// prints: allocated: 15
#include <omp.h>
#include <stdio.h>

#pragma omp declare target
int total = 7;
#pragma omp end declare target

int main(void) {
  int a[8] = {1, 1, 2, 3, 5}, other[2] = {0}, *p = a, device = omp_get_default_device();
#pragma omp target map(to : a)
  a[0] = 2;
  printf("to: %d\n", a[0]);

#pragma omp target data map(tofrom : a)
  {
#pragma omp target map(tofrom : a)
    a[0] = 3;
    printf("inside: %d, present: %d %d\n", a[0], omp_target_is_present(a + 1, device), omp_target_is_present(other, device));
#pragma omp target update from(a[0 : 1])
    printf("updated: %d", a[0]);
#pragma omp target map(always, from : a)
    a[0] = 4;
    printf(", always: %d", a[0]);
    a[0] = 5;
  }
  printf(", after: %d\n", a[0]);

#pragma omp target enter data map(to : p[2 : 2])
#pragma omp target teams distribute parallel for map(alloc : p[2 : 2])
  for (int i = 2; i < 4; i++) p[i] = -p[i];
#pragma omp target exit data map(from : p[2 : 2])
  printf("section: %d %d %d %d\n", a[0], a[2], a[3], a[4]);

#pragma omp target
  total += 10;
  printf("variable: %d", total);
#pragma omp target update from(total)
  printf(" then %d\n", total);

  int *memory = omp_target_alloc(sizeof(int), device);
  omp_target_memcpy(memory, a, sizeof(int), 0, 4 * sizeof(int), device, omp_get_initial_device());
#pragma omp target is_device_ptr(memory)
  *memory *= 3;
  omp_target_memcpy(other, memory, sizeof(int), 0, 0, omp_get_initial_device(), device);
  omp_target_free(memory, device);
  printf("allocated: %d\n", other[0]);
}
