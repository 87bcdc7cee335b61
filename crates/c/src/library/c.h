size_t uintptr_t uint64_t uintmax_t uint_fast64_t ulong: typedef unsigned long @;
ptrdiff_t intptr_t ssize_t int64_t intmax_t int_fast64_t clock_t time_t: typedef long @;
uint uint32_t: typedef unsigned @;
int32_t: typedef int @;
ushort uint16_t: typedef unsigned short @;
int16_t: typedef short @;
uint8_t: typedef unsigned char @;
int8_t: typedef signed char @;
bool: typedef _Bool @;
INFINITY HUGE_VALF: constexpr float @ = 1.0f / 0.0f;
HUGE_VAL: constexpr double @ = 1.0 / 0.0;
NAN: constexpr float @ = __builtin_bit_cast(float, 0x7fc00000);
FLT_MIN: constexpr float @ = 0x1p-126f;
FLT_MAX: constexpr float @ = 0x1.fffffep127f;
FLT_EPSILON: constexpr float @ = 0x1p-23f;
DBL_MIN: constexpr double @ = 0x1p-1022;
DBL_MAX: constexpr double @ = 0x1.fffffffffffffp1023;
DBL_EPSILON: constexpr double @ = 0x1p-52;
M_E: constexpr double @ = 2.718281828459045;
M_LOG2E: constexpr double @ = 1.4426950408889634;
M_LOG10E: constexpr double @ = 0.4342944819032518;
M_LN2: constexpr double @ = 0.6931471805599453;
M_LN10: constexpr double @ = 2.302585092994046;
M_PI: constexpr double @ = 3.141592653589793;
M_PI_2: constexpr double @ = 1.5707963267948966;
M_PI_4: constexpr double @ = 0.7853981633974483;
M_1_PI: constexpr double @ = 0.3183098861837907;
M_2_PI: constexpr double @ = 0.6366197723675814;
M_2_SQRTPI: constexpr double @ = 1.1283791670955126;
M_SQRT2: constexpr double @ = 1.4142135623730951;
M_SQRT1_2: constexpr double @ = 0.7071067811865476;
abs: int @(int) asm("__nv_abs");
labs: long @(long) asm("__nv_llabs");
llabs: long long @(long long) asm("__nv_llabs");
isnan: template <class T> bool @(T x) { return x != x; }
isinf: template <class T> bool @(T x) { return fabs(x) == INFINITY; }
isfinite: template <class T> bool @(T x) { return fabs(x) < INFINITY; }
signbit: bool @(float x) { return __builtin_bit_cast(int, x) < 0; } bool @(double x) { return __builtin_bit_cast(long, x) < 0; }
lrintf: long @(float) asm("__nv_llrintf");
lroundf: long @(float) asm("__nv_llroundf");
lrint: long @(double) asm("__nv_llrint");
lround: long @(double) asm("__nv_llround");
__builtin_expect: long @(long value, long likely) { return value; }
__builtin_trap __builtin_unreachable: void @() asm("llvm.trap");
__builtin_assume: void @(bool) asm("llvm.assume");
__builtin_popcount: unsigned @_(unsigned) asm("llvm.ctpop.i32"); int @(unsigned x) { return @_(x); }
__builtin_popcountl __builtin_popcountll: ulong @_(ulong) asm("llvm.ctpop.i64"); int @(ulong x) { return @_(x); }
__builtin_clz: unsigned @_(unsigned, bool) asm("llvm.ctlz.i32"); int @(unsigned x) { return @_(x, 0); }
__builtin_clzl __builtin_clzll: ulong @_(ulong, bool) asm("llvm.ctlz.i64"); int @(ulong x) { return @_(x, 0); }
__builtin_ctz: unsigned @_(unsigned, bool) asm("llvm.cttz.i32"); int @(unsigned x) { return @_(x, 0); }
__builtin_ctzl __builtin_ctzll: ulong @_(ulong, bool) asm("llvm.cttz.i64"); int @(ulong x) { return @_(x, 0); }
__builtin_bswap32: unsigned @(unsigned) asm("llvm.bswap.i32");
__assert: void __assert_on_device(const char *, const char *, unsigned, const char *, size_t) asm("__assertfail"); void __assert_fail(const char *, const char *, unsigned, const char *);
__assert: void @(const char *text, const char *file, unsigned line) { return __builtin_is_device() ? __assert_on_device(text, file, line, __func__, 1) : __assert_fail(text, file, line, __func__); }
memcpy memmove: void *@(void *to, const void *from, size_t size) { return __builtin_@(to, from, size), to; }
memset: void *@(void *to, int byte, size_t size) { return __builtin_@(to, (char)byte, size), to; }
va_list: typedef struct { unsigned integers, floats; void *rest, *saved; } @[1];
__va_start: __host__ void @(va_list) asm("llvm.va_start.p0");
va_end: __host__ void @(va_list) asm("llvm.va_end.p0");
va_copy: __host__ void @(va_list, va_list) asm("llvm.va_copy.p0");
vprintf: __host__ int @(const char *format, va_list list) { return vfprintf(stdout, format, list); }
vfprintf: __host__ int @(FILE *, const char *, va_list);
vsprintf: __host__ int @(char *, const char *, va_list);
vsnprintf: __host__ int @(char *, size_t, const char *, va_list);
FILE: struct @;
stdin stdout stderr: extern FILE *@;
printf: int @(const char *, ...);
scanf: __host__ int @(const char *, ...);
fprintf fscanf: __host__ int @(FILE *, const char *, ...);
sprintf: __host__ int @(char *, const char *, ...);
sscanf: __host__ int @(const char *, const char *, ...);
snprintf: __host__ int @(char *, size_t, const char *, ...);
puts atoi: __host__ int @(const char *);
fputs: __host__ int @(const char *, FILE *);
putc fputc: __host__ int @(int, FILE *);
fflush fclose fgetc: __host__ int @(FILE *);
fopen: __host__ FILE *@(const char *, const char *);
fgets: __host__ char *@(char *, int, FILE *);
fwrite fread: __host__ size_t @(const void *, size_t, size_t, FILE *);
setbuf: __host__ void @(FILE *, char *);
setvbuf: __host__ int @(FILE *, char *, int, size_t);
perror: __host__ void @(const char *);
putchar toupper tolower isupper islower isalpha isdigit isxdigit isspace isprint isgraph isblank iscntrl ispunct isalnum: __host__ int @(int);
malloc: __host__ void *@(size_t);
calloc aligned_alloc: __host__ void *@(size_t, size_t);
realloc: __host__ void *@(void *, size_t);
posix_memalign: __host__ int @(void **, size_t, size_t);
free: __host__ void @(void *);
exit _Exit: __host__ void @(int);
abort: void @();
atexit: __host__ int @(void (*)());
getenv strdup: __host__ char *@(const char *);
rand getchar: __host__ int @();
random lrand48: __host__ long @();
clock: long __host_clock() asm("clock"); long __device_clock() asm("llvm.nvvm.read.ptx.sreg.clock64"); long @() { return __builtin_is_device() ? __device_clock() : __host_clock(); }
__errno_location: __host__ int *@();
div_t: typedef struct { int quot, rem; } @;
div: div_t @(int a, int b) { return {a / b, a % b}; }
rand_r: __host__ int @(unsigned *);
srand srandom: __host__ void @(unsigned);
drand48: __host__ double @();
srand48: __host__ void @(long);
qsort: __host__ void @(void *, size_t, size_t, int (*)(const void *, const void *));
bsearch: __host__ void *@(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
atol atoll: __host__ long @(const char *);
atof: __host__ double @(const char *);
strtol strtoll: __host__ long @(const char *, char **, int);
strtoul strtoull: __host__ ulong @(const char *, char **, int);
strtod: __host__ double @(const char *, char **);
strtof: __host__ float @(const char *, char **);
memcmp: __host__ int @(const void *, const void *, size_t);
memchr: __host__ void *@(const void *, int, size_t);
strlen: __host__ size_t @(const char *);
bzero: __host__ void @(void *, size_t);
strnlen: __host__ size_t @(const char *, size_t);
strndup: __host__ char *@(const char *, size_t);
strcmp strcasecmp: __host__ int @(const char *, const char *);
strncmp strncasecmp: __host__ int @(const char *, const char *, size_t);
strcpy strcat strtok: __host__ char *@(char *, const char *);
strncpy strncat: __host__ char *@(char *, const char *, size_t);
strchr strrchr: __host__ char *@(const char *, int);
strstr strpbrk: __host__ char *@(const char *, const char *);
strspn strcspn: __host__ size_t @(const char *, const char *);
time: __host__ time_t @(time_t *);
difftime: __host__ double @(time_t, time_t);
timeval: struct @ { long tv_sec, tv_usec; };
timespec: struct @ { long tv_sec, tv_nsec; };
gettimeofday: __host__ int @(timeval *, void *);
clock_gettime: __host__ int @(int, timespec *);
nanosleep: __host__ int @(const timespec *, timespec *);
sleep usleep: __host__ int @(unsigned);
omp_get_thread_num omp_get_num_threads omp_get_max_threads omp_get_num_procs omp_in_parallel omp_in_final omp_get_dynamic omp_get_nested: int @();
omp_get_level omp_get_active_level omp_get_max_active_levels omp_get_thread_limit omp_get_cancellation omp_get_team_num omp_get_num_teams: int @();
omp_is_initial_device omp_get_num_devices omp_get_default_device omp_get_initial_device omp_get_device_num omp_get_max_teams: int @();
omp_get_ancestor_thread_num omp_get_team_size: int @(int);
omp_set_num_threads omp_set_dynamic omp_set_nested omp_set_max_active_levels omp_set_default_device omp_set_num_teams: __host__ void @(int);
omp_get_wtime omp_get_wtick: __host__ double @();
omp_sched_t omp_sched_static omp_sched_dynamic omp_sched_guided omp_sched_auto: enum omp_sched_t { omp_sched_static = 1, omp_sched_dynamic, omp_sched_guided, omp_sched_auto };
omp_sync_hint_none omp_sync_hint_uncontended omp_sync_hint_contended omp_sync_hint_nonspeculative omp_sync_hint_speculative: enum { omp_sync_hint_none, omp_sync_hint_uncontended, omp_sync_hint_contended, omp_sync_hint_nonspeculative = 4, omp_sync_hint_speculative = 8 };
omp_set_schedule: __host__ void @(int, int);
omp_get_schedule: __host__ void @(int *, int *);
omp_lock_t omp_nest_lock_t: struct @ { void *state; };
omp_init_lock omp_destroy_lock omp_set_lock omp_unset_lock: __host__ void @(omp_lock_t *);
omp_test_lock: __host__ int @(omp_lock_t *);
omp_init_nest_lock omp_destroy_nest_lock omp_set_nest_lock omp_unset_nest_lock: __host__ void @(omp_nest_lock_t *);
omp_test_nest_lock: __host__ int @(omp_nest_lock_t *);
omp_target_alloc: __host__ void *@(size_t, int);
omp_target_free: __host__ void @(void *, int);
omp_target_is_present: __host__ int @(const void *, int);
omp_target_memcpy: __host__ int @(void *, const void *, size_t, size_t, size_t, int, int);
