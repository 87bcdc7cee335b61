// Each function says how many launches it makes, or `some`, and what its remarks have to mention. Its integer parameters
// are 37, 19 and 5, and its pointers have 4,096 elements.

// launches: 1 | shared: 32x32 elements of `b` | register: `c[i][j]`
void gemm(int n, int m, int p, float c[n][m], float a[n][p], float b[p][m]) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < p; k++)
      for (int j = 0; j < m; j++)
        c[i][j] += a[i][k] * b[k][j];
}

// launches: 1 | offloaded: with `a` and `b` copied in and `c` copied out
void fixed_rows(int n, int m, int a[][40], int b[][40], int c[][40]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 40; j++) {
      int sum = 0;
      for (int k = 0; k < m; k++)
        sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}

// launches: 1 | shared: elements of `a`
void transpose(int n, int m, const int *a, int *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      b[j * n + i] = a[i * m + j];
}

// launches: 1
void padded_rows(int n, int m, const int *a, int *b) {
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++)
      b[i * (m + 2) + j] = a[(i - 1) * (m + 2) + j] + a[i * (m + 2) + j + 1];
}

// launches: 1
void mirrored_rows(int n, int m, int *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m / 2; j++) {
      int left = a[i * m + j];
      a[i * m + j] = a[i * m + m - 1 - j];
      a[i * m + m - 1 - j] = left;
    }
}

// launches: 1
void four_dimensions(int n, int m, int p, unsigned char *image) {
  for (int i = 0; i < p; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        for (int c = 0; c < 3; c++)
          image[((i * m + j) * p + k) * 3 + c] += i + n * c;
}

// launches: 1
void pointers(int n, const float *x, float *y) {
  for (const float *end = x + n; x != end; x++)
    *y++ = 2 * *x;
}

// launches: 1
void unsigned_counters(unsigned n, unsigned long m, long *a) {
  for (unsigned i = n; i > 0; i--)
    for (unsigned long j = 0; j < m; j += 2)
      a[(i - 1) * m + j] = i + j;
}

struct particle {
  double position;
  float speed;
  short steps;
};

// launches: 1
void fields(int n, long *memory) {
  struct particle *all = (struct particle *)memory;
  for (int i = 0; i < n; i++) {
    all[i].position = all[i].speed = i;
    all[i].steps++;
  }
}

struct vector {
  int length;
  int *data;
};

__attribute__((noinline)) static void negate(struct vector *v) {
  for (int i = 0; i < v->length; i++)
    v->data[i] = -v->data[i];
}

// launches: 1
void loaded_bounds(int n, int *a) {
  struct vector v = {n, a};
  negate(&v);
}

static int clamp(int x, int most) { return x < 0 ? 0 : x > most ? most : x; }

// launches: 1
void helper(int n, int *a) {
  for (int i = 0; i < n; i++)
    a[i] = clamp(a[i] - 3, 4);
}

// launches: 1
void conditional(int n, int m, const int *a, int *b) {
  for (int i = 0; i < n; i++)
    if (a[i] > 3 || i == m)
      b[i] = 100 / (a[i] + 1);
    else if (i > 0 && i < n - 1)
      b[i] = a[i - 1] + a[i + 1];
}

// launches: some
void arm_changes_its_condition(int n, int *a, int *b) {
  for (int i = 0; i < n; i++)
    if (a[i] & 1)
      a[i] += 1;
    else
      b[i] = -1;
}

// launches: 0
void guarded_by_data(int n, const int *a, int *b) {
  for (int i = 0; i < n; i++)
    if (a[i] > 1000)
      b[i - 50] = 1;
}

// launches: 0
void rows_that_overlap(int n, int m, int *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i * m + j] = a[i * m + j] * 3 + i;
}

__attribute__((noinline)) static void two_streams(int n, int *restrict even, int *restrict odd) {
  for (int i = 0; i < n; i++)
    even[2 * i] += i, odd[2 * i] -= i;
}

// launches: 0
void interleaved(int n, int *a) { two_streams(n, a, a + 1); }

// launches: 1
void flat_product(int n, int m, int p, const long *restrict a, const long *restrict b, long *restrict c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      c[i * m + j] = 0;
      for (int k = 0; k < p; k++)
        c[i * m + j] += a[i * p + k] * b[k * m + j];
    }
}

// launches: 53 | skewed: `i + j`
void wavefront(int n, int m, int a[restrict n][m]) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++)
      a[i][j] = (a[i - 1][j] + a[i][j - 1] + a[i][j]) / 2;
}

// launches: 2 | kernel: in one thread
void fission(int n, unsigned *restrict square, unsigned *restrict h) {
  for (int i = 1; i < n; i++) {
    square[i] *= square[i];
    h[i] += h[i - 1] * h[i - 1];
  }
}

// launches: some
void factor_from_the_same_array(int n, unsigned *a) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < n; j++)
      a[i] += a[i + 1] * j;
}

// launches: 0
void wrapping_index(int n, int *a) {
  for (int i = 0; i < 10 * n; i++)
    a[(unsigned char)i] = i;
}

// launches: some | reduced: shared memory
void sum_of_rows(int n, int m, const int *a, long *result) {
  long sum = 7;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (a[i * m + j] & 1)
        sum += a[i * m + j];
  *result = sum;
}

// launches: some | reduced: shared memory
void extremes(int n, const int *a, int *result) {
  int least = a[0], most = a[0];
  for (int i = 1; i < n; i++) {
    if (a[i] < least)
      least = a[i];
    most = a[i] > most ? a[i] : most;
  }
  result[0] = least, result[1] = most;
}

// launches: 1 | reduced: each iteration
void polynomial_product(int n, int m, const int *a, const int *b, int *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      c[i + j] += a[i] * b[j];
}

// launches: 0 | dependence: the loop over `i` is sequential
void float_sum(int n, const float *a, float *result) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i];
  *result = sum;
}

// launches: 0 | dependence: writes `a[i]`, and in a later iteration | dependence: as `a[i - 1]`, at distance (1)
void prefix_sum(int n, int *a) {
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
}

// launches: some | skewed: `2 * i + j`
void seidel(int n, int m, int steps, int a[n][m]) {
  for (int t = 0; t < steps; t++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < m - 1; j++)
        a[i][j] = (a[i - 1][j + 1] + a[i][j - 1] + a[i + 1][j - 1] + a[i + 1][j]) / 4;
}

// launches: 10
void time_steps(int n, int m, int steps, int *restrict a, int *restrict b) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 0; j < m; j++)
        b[i * m + j] = (a[(i - 1) * m + j] + a[(i + 1) * m + j]) / 2;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++)
        a[i * m + j] = b[i * m + j];
  }
}

// launches: 5
void swapped_buffers(int n, int m, int steps, int *a, int *b) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      b[i] = a[i - 1] + a[i + 1] + m;
    int *old = a;
    a = b, b = old;
  }
}

// launches: 2 | offloaded: the device keeps
void normalise_rows(int n, int m, const int *a, int *b) {
  for (int i = 0; i < n; i++) {
    int most = 1;
    for (int j = 0; j < m; j++)
      most = a[i * m + j] > most ? a[i * m + j] : most;
    for (int j = 0; j < m; j++)
      b[i * m + j] = 100 * a[i * m + j] / most;
  }
}

// launches: some
void forward_substitution(int n, const float *l, float *x) {
  for (int i = 0; i < n; i++) {
    x[i] /= l[i * n + i] + 1;
    for (int j = i + 1; j < n; j++)
      x[j] -= x[i] * l[j * n + i] / 64;
  }
}

// launches: some
void last_value(int n, const int *a, int *restrict b, int *result) {
  int i, last = -1;
  for (i = 0; i < n; i++)
    b[i] = last = a[i] * 2;
  result[0] = last, result[1] = i;
}

// launches: 1
void tiled_by_hand(int n, int *a) {
  for (int start = 0; start < n; start += 4)
    for (int i = start; i < (start + 4 < n ? start + 4 : n); i++)
      a[i] += start;
}

// launches: 0 | not-affine: an address is not affine | not-affine: it depends on the load
void scatter(int n, const int *index, int *a) {
  for (int i = 0; i < n; i++)
    a[index[i]] = i;
}

// launches: 1 | not-affine: this loop is not offloaded
void parallel_inside(int n, int m, int *a) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++)
      a[j] += 100;
    if (a[0] >= 100)
      break;
  }
}

// launches: 1
void two_carried_scalars(int n, int *c) {
  for (int i = 0; i < n; i++) {
    int x = 0, y = i;
    for (int j = 0; j < 5; j++) {
      int t = x + y;
      x = y, y = t;
    }
    c[i] = x * 100 + y;
  }
}

// launches: 1
void place_of_row_maximum(int n, int m, int a[n][m], int *place) {
  for (int i = 0; i < n; i++) {
    int most = -1, at = -1;
    for (int j = 0; j < m; j++)
      if (a[i][j] > most)
        most = a[i][j], at = j;
    place[i] = at;
  }
}

// launches: 1
void narrow_subscripts(int n, int *a, int *c) {
  for (int i = 0; i < n; i++)
    for (int j = 1; j < n - 1; j++)
      c[i * n + j] = a[i * n + (j - 1)] + a[i * n + (j + 1)];
}
