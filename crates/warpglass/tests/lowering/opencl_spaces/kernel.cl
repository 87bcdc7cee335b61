// Every address space of OpenCL C 1.2, with two `local` parameters.
typedef struct { int scale, bias; } Line;
typedef struct { __constant int *table; __global int *out; } Cursor;

__constant int primes[4] = {2, 3, 5, 7};
__constant Line lines[2] = {{2, 1}, {-3, 4}};

static void fill(int *own, int seed) {
    for (int i = 0; i < 4; i++)
        own[i] = seed * primes[i];
}

__kernel void spaces(__global int *out, __constant int *weights, __local int *left, __local short *right) {
    __local int fixed[8];
    int id = get_local_id(0), own[4];
    fill(own, id + 1);
    left[id] = own[id & 3];
    right[id] = weights[id & 3];
    fixed[id] = 100 * get_group_id(0) + id;
    barrier(CLK_LOCAL_MEM_FENCE);
    Line line = lines[id & 1];
    Cursor cursor = {id < 4 ? primes : weights, out + get_global_id(0)};
    *cursor.out = line.scale * left[7 - id] + line.bias + right[(id + 1) & 7] + fixed[id ^ 1] + cursor.table[id & 3];
}
