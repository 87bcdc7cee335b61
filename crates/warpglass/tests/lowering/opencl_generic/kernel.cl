// OpenCL C 2.0: one function takes global, local and private memory through generic pointers.
typedef struct { int low, high; } Pair;

__constant Pair starts[2] = {{1, 10}, {2, 20}};
__global int offsets[2] = {1000, 2000};

static void bump(int *cell, int by) {
    if (cell)
        *cell += by;
}

static void copy(Pair *to, const Pair *from) { *to = *from; }

__kernel void generic_pointers(__global int *out) {
    __local int cells[8];
    int id = get_local_id(0);
    Pair start = starts[id & 1], pair;
    copy(&pair, &start);
    cells[id] = id;
    bump(&cells[id], pair.low);
    bump(&pair.high, id);
    bump(0, 1);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    __global int *mine = &out[get_global_id(0)];
    bump(mine, cells[7 - id] + pair.high + offsets[get_group_id(0)]);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    bump(id & 1 ? (int *)mine : (int *)&cells[id], 50);
}
