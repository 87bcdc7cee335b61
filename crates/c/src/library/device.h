half __half: typedef _Float16 @;
__half2: struct __align__(4) __half2 { half x, y; };
half2: typedef __half2 @;
warpSize: constexpr int @ = 32;
__ldg __ldca __ldcs __ldlu: template <class T> T @(const T *place) { return *place; }
__ldcg __ldcv: template <class T> T @(const T *place) { return *(const volatile T *)place; }
__stcs __stwb __stcg __stwt: template <class T, class V> void @(T *place, V value) { return (void)(*place = value); }
clock64: long long @() asm("llvm.nvvm.read.ptx.sreg.clock64");
__dp4a: int @(int, int, int) asm("llvm.nvvm.idp4a.s.s"); unsigned @(unsigned, unsigned, unsigned) asm("llvm.nvvm.idp4a.u.u");
__dp4a: int @(char4 a, char4 b, int c) { return c + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
__dp4a: unsigned @(uchar4 a, uchar4 b, unsigned c) { return c + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
__syncthreads: void @() asm("llvm.nvvm.barrier0");
__syncthreads_count: int @(int) asm("llvm.nvvm.barrier0.popc");
__syncthreads_and: int @(int) asm("llvm.nvvm.barrier0.and");
__syncthreads_or: int @(int) asm("llvm.nvvm.barrier0.or");
__syncwarp: void @(unsigned mask = ~0u) asm("llvm.nvvm.bar.warp.sync");
__threadfence_block: void @() asm("llvm.nvvm.membar.cta");
__threadfence: void @() asm("llvm.nvvm.membar.gl");
__threadfence_system: void @() asm("llvm.nvvm.membar.sys");
__activemask: unsigned @() asm("llvm.nvvm.activemask");
__lane_id: unsigned @() asm("llvm.nvvm.read.ptx.sreg.laneid");
__ballot_sync: unsigned @(unsigned, bool) asm("llvm.nvvm.vote.ballot.sync");
__any_sync: bool @(unsigned, bool) asm("llvm.nvvm.vote.any.sync");
__all_sync: bool @(unsigned, bool) asm("llvm.nvvm.vote.all.sync");
__ballot __any __all: unsigned @(bool vote) { return @_sync(__activemask(), vote); }
__match_any_sync: unsigned @(unsigned, int) asm("llvm.nvvm.match.any.sync.i32"); unsigned @(unsigned, long) asm("llvm.nvvm.match.any.sync.i64");
__match_any_sync: unsigned @(unsigned mask, unsigned value) { return @(mask, (int)value); } unsigned @(unsigned mask, float value) { return @(mask, __float_as_int(value)); }
__match_any_sync: unsigned @(unsigned mask, double value) { return @(mask, __double_as_longlong(value)); } unsigned @(unsigned mask, unsigned long value) { return @(mask, (long)value); }
__reduce_add_sync: int @_s(int, unsigned) asm("llvm.nvvm.redux.sync.add"); unsigned @_u(unsigned, unsigned) asm("llvm.nvvm.redux.sync.add");
__reduce_min_sync: int @_s(int, unsigned) asm("llvm.nvvm.redux.sync.min"); unsigned @_u(unsigned, unsigned) asm("llvm.nvvm.redux.sync.umin");
__reduce_max_sync: int @_s(int, unsigned) asm("llvm.nvvm.redux.sync.max"); unsigned @_u(unsigned, unsigned) asm("llvm.nvvm.redux.sync.umax");
__reduce_add_sync __reduce_min_sync __reduce_max_sync: int @(unsigned mask, int value) { return @_s(value, mask); } unsigned @(unsigned mask, unsigned value) { return @_u(value, mask); }
__reduce_and_sync: unsigned @_(unsigned, unsigned) asm("llvm.nvvm.redux.sync.and");
__reduce_or_sync: unsigned @_(unsigned, unsigned) asm("llvm.nvvm.redux.sync.or");
__reduce_xor_sync: unsigned @_(unsigned, unsigned) asm("llvm.nvvm.redux.sync.xor");
__reduce_and_sync __reduce_or_sync __reduce_xor_sync: unsigned @(unsigned mask, unsigned value) { return @_(value, mask); }
atomicAdd atomicSub atomicExch atomicMin atomicMax atomicAnd atomicOr atomicXor atomicInc atomicDec: template <class T, class V> T @(T *place, V value) { return __builtin_@(place, (T)value); }
atomicCAS: template <class T, class E, class V> T @(T *place, E expected, V value) { return __builtin_@(place, (T)expected, (T)value); }
atomicAdd: half2 @(half2 *place, half2 value) { return {__builtin_@(&place->x, value.x), __builtin_@(&place->y, value.y)}; }
min max: template <class T> T @(T a, T b) { return __builtin_@(a, b); } template <int N = 0, class A, class B> auto @(A a, B b) { return __builtin_@(a, b); }
umin: unsigned @(unsigned a, unsigned b) { return min(a, b); }
umax: unsigned @(unsigned a, unsigned b) { return max(a, b); }
fdividef: float @(float a, float b) { return a / b; }
__funnelshift_l: unsigned @_(unsigned, unsigned, unsigned) asm("llvm.fshl.i32");
__funnelshift_r: unsigned @_(unsigned, unsigned, unsigned) asm("llvm.fshr.i32");
__funnelshift_l __funnelshift_r: unsigned @(unsigned low, unsigned high, unsigned amount) { return @_(high, low, amount); }
__float_as_int: int @(float x) { return __builtin_bit_cast(int, x); }
__float_as_uint: unsigned @(float x) { return __builtin_bit_cast(unsigned, x); }
__int_as_float __uint_as_float: float @(int x) { return __builtin_bit_cast(float, x); }
__double_as_longlong: long long @(double x) { return __builtin_bit_cast(long long, x); }
__longlong_as_double: double @(long long x) { return __builtin_bit_cast(double, x); }
__half_as_ushort: ushort @(half x) { return __builtin_bit_cast(ushort, x); }
__ushort_as_half: half @(ushort x) { return __builtin_bit_cast(half, x); }
__half2float: float @(half x) { return x; }
__float2half __float2half_rn: half @(float x) { return x; }
__double2half: half @(double x) { return x; }
__int2half_rn: half @(int x) { return x; }
__uint2half_rn: half @(unsigned x) { return x; }
__half2int_rn: int @(half x) { return __float2int_rn(x); }
__half2int_rz: int @(half x) { return __float2int_rz(x); }
__half2int_rd: int @(half x) { return __float2int_rd(x); }
__half2int_ru: int @(half x) { return __float2int_ru(x); }
__half_as_short: short @(half x) { return __builtin_bit_cast(short, x); }
__short_as_half: half @(short x) { return __builtin_bit_cast(half, x); }
__hisnan: bool @(half x) { return x != x; }
hrcp: half @(half x) { return 1.0f / x; }
hrsqrt: half @(half x) { return rsqrtf(x); }
hsin: half @(half x) { return sinf(x); }
hcos: half @(half x) { return cosf(x); }
hexp2: half @(half x) { return exp2f(x); }
hlog2: half @(half x) { return log2f(x); }
hfloor: half @(half x) { return floorf(x); }
hceil: half @(half x) { return ceilf(x); }
htrunc: half @(half x) { return truncf(x); }
hrint: half @(half x) { return rintf(x); }
htanh: half @(half x) { return tanhf(x); }
__hadd: half @(half a, half b) { return a + b; } int @(int, int) asm("__nv_hadd");
__hsub: half @(half a, half b) { return a - b; }
__hmul: half @(half a, half b) { return a * b; }
__hdiv: half @(half a, half b) { return a / b; }
__hneg: half @(half a) { return -a; }
__hfma: half @(half, half, half) asm("llvm.fma.f16");
__habs: half @(half) asm("llvm.fabs.f16");
__hmin: half @(half, half) asm("llvm.minnum.f16");
__hmax: half @(half, half) asm("llvm.maxnum.f16");
hsqrt: half @(half) asm("llvm.sqrt.f16");
hexp: half @(half) asm("llvm.exp.f16");
hlog: half @(half) asm("llvm.log.f16");
__heq: bool @(half a, half b) { return a == b; }
__hne: bool @(half a, half b) { return a < b || a > b; }
__hlt: bool @(half a, half b) { return a < b; }
__hle: bool @(half a, half b) { return a <= b; }
__hgt: bool @(half a, half b) { return a > b; }
__hge: bool @(half a, half b) { return a >= b; }
make_half2 __halves2half2: half2 @(half x, half y) { return {x, y}; }
__floats2half2_rn: half2 @(float x, float y) { return {x, y}; }
__float2half2_rn: half2 @(float x) { return {x, x}; }
__half2half2: half2 @(half x) { return {x, x}; }
__float22half2_rn: half2 @(float2 a) { return {a.x, a.y}; }
__half22float2: float2 @(half2 a) { return {a.x, a.y}; }
__low2float: float @(half2 a) { return a.x; }
__high2float: float @(half2 a) { return a.y; }
__low2half: half @(half2 a) { return a.x; }
__high2half: half @(half2 a) { return a.y; }
__hadd2 operator+: half2 @(half2 a, half2 b) { return {a.x + b.x, a.y + b.y}; }
__hsub2 operator-: half2 @(half2 a, half2 b) { return {a.x - b.x, a.y - b.y}; }
__hmul2 operator*: half2 @(half2 a, half2 b) { return {a.x * b.x, a.y * b.y}; }
__h2div operator/: half2 @(half2 a, half2 b) { return {a.x / b.x, a.y / b.y}; }
__hneg2 operator-: half2 @(half2 a) { return {-a.x, -a.y}; }
operator+=: half2 &@(half2 &a, half2 b) { return a = a + b; }
operator-=: half2 &@(half2 &a, half2 b) { return a = a - b; }
operator*=: half2 &@(half2 &a, half2 b) { return a = a * b; }
operator/=: half2 &@(half2 &a, half2 b) { return a = a / b; }
__hmax2: half2 @(half2 a, half2 b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }
__hmin2: half2 @(half2 a, half2 b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }
__habs2: half2 @(half2 a) { return {__habs(a.x), __habs(a.y)}; }
__lowhigh2highlow: half2 @(half2 a) { return {a.y, a.x}; }
h2exp: half2 @(half2 a) { return {hexp(a.x), hexp(a.y)}; }
h2log: half2 @(half2 a) { return {hlog(a.x), hlog(a.y)}; }
h2sqrt: half2 @(half2 a) { return {hsqrt(a.x), hsqrt(a.y)}; }
h2rsqrt: half2 @(half2 a) { return {hrsqrt(a.x), hrsqrt(a.y)}; }
h2rcp: half2 @(half2 a) { return {hrcp(a.x), hrcp(a.y)}; }
__hfma2: half2 @(half2 a, half2 b, half2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }
__trap: void @() asm("llvm.trap");
abs: float @(float) asm("__nv_fabsf"); double @(double) asm("__nv_fabs"); long @(long) asm("__nv_llabs"); long long @(long long) asm("__nv_llabs");
swap: template <class T> void @_(T &a, T &b, T first) { return (void)(a = b, b = first); } template <class T> void @(T &a, T &b) { return @_(a, b, __copy(a)); }
__copy: template <class T> T @(const T &value) { return value; }
CUDART_INF_F: constexpr float @ = INFINITY;
CUDART_NAN_F: constexpr float @ = NAN;
CUDART_PI_F: constexpr float @ = M_PI;
__whole_threadIdx: uint3 @() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
__whole_blockIdx: uint3 @() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
__whole_blockDim: dim3 @() { return {blockDim.x, blockDim.y, blockDim.z}; }
__whole_gridDim: dim3 @() { return {gridDim.x, gridDim.y, gridDim.z}; }
