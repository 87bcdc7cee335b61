ostream: struct __io_stream { bool is_error; int width, precision; const char *floats; }; typedef __io_stream @;
cout: static ostream @ = {false, 0, 6, "%*.*g"};
cerr clog: static ostream @ = {true, 0, 6, "%*.*g"};
__io_file: FILE *@(ostream &to) { return to.is_error ? stderr : stdout; }
endl: constexpr char @ = '\n';
__io_flush __io_width __io_precision: struct @ { int value; };
__io_floats: struct @ { const char *format; };
flush: constexpr __io_flush @ = {};
fixed: constexpr __io_floats @ = {"%*.*f"};
scientific: constexpr __io_floats @ = {"%*.*e"};
defaultfloat: constexpr __io_floats @ = {"%*.*g"};
setw: __io_width @(int width) { return {width}; }
setprecision: __io_precision @(int digits) { return {digits}; }
operator<<: __host__ ostream &@(ostream &to, const char *value) { return fprintf(__io_file(to), "%*s", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, const void *value) { return fprintf(__io_file(to), "%*p", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, char value) { return fprintf(__io_file(to), "%*c", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, signed char value) { return fprintf(__io_file(to), "%*c", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, unsigned char value) { return fprintf(__io_file(to), "%*c", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, int value) { return fprintf(__io_file(to), "%*d", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, unsigned value) { return fprintf(__io_file(to), "%*u", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, long value) { return fprintf(__io_file(to), "%*ld", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, unsigned long value) { return fprintf(__io_file(to), "%*lu", to.width, value), to.width = 0, to; }
operator<<: __host__ ostream &@(ostream &to, double value) { return fprintf(__io_file(to), to.floats, to.width, to.precision, value), to.width = 0, to; }
operator<<: ostream &@(ostream &to, __io_flush) { return to; }
operator<<: ostream &@(ostream &to, __io_width width) { return to.width = width.value, to; }
operator<<: ostream &@(ostream &to, __io_precision digits) { return to.precision = digits.value, to; }
operator<<: ostream &@(ostream &to, __io_floats floats) { return to.floats = floats.format, to; }
