// Asynchronous copies, vector loads and stores, the half forms of those, and atomics with an expected value.
__kernel void copies(__global const int *in, __global int *out, __global ushort *halves, __global int *counter) {
    __local int4 tile[20];
    __local int column[9];
    int id = get_local_id(1) * 4 + get_local_id(0);
    event_t events[2];
    events[0] = async_work_group_copy(tile, (__global const int4 *)in + 2, 20, 0);
    events[1] = async_work_group_strided_copy(column, in + 1, 9, 7, 0);
    wait_group_events(2, events);
    int3 three = vload3(id, in + 1);
    int sum = tile[19 - id].y + tile[id].w + column[id + 1] + three.x * three.z;
    barrier(CLK_LOCAL_MEM_FENCE);
    column[id] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t back = async_work_group_strided_copy(out, column, 8, 2, 0);
    wait_group_events(1, &back);
    vstore3(shuffle2(tile[id], tile[id + 1], (uint4)(id, 7, 13, 0)).xyz, id, out + 16);

    float third = (id - 3) / 3.0f;
    vstore_half_rtp(third, id, (__global half *)halves);
    vstore_half2_rtz((float2)(third, -third), id, (__global half *)halves + 8);
    vstorea_half3_rtn((float3)(third, 70000.0f, -70000.0f), id, (__global half *)halves + 24);
    out[40 + id] = convert_int_rte(3000 * vloada_half3(id, (__global half *)halves + 24).x);

    int seen = atomic_cmpxchg(counter + 1 + id, id & 1, 5);
    atomic_max(counter, sum + seen);
}
