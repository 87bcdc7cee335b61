// Work-group and sub-group functions, in a work-group whose last sub-group is short.
__kernel void groups(__global const int *in, __global int *out, __global float *sums, __global long *longs) {
    int id = get_local_linear_id(), lane = get_sub_group_local_id(), x = in[id];
    __global int *mine = out + 16 * id;
    mine[0] = work_group_reduce_add(x);
    mine[1] = work_group_scan_inclusive_max(x);
    mine[2] = work_group_scan_exclusive_min((uint)x);
    mine[3] = work_group_broadcast(x, 3, 5);
    mine[4] = work_group_any(x == 9) + 2 * work_group_all(x > 0);
    mine[5] = sub_group_reduce_min(x);
    mine[6] = sub_group_scan_exclusive_add(x);
    mine[7] = sub_group_broadcast(x, 2) + 100 * sub_group_shuffle_xor(x, 1);
    mine[8] = get_sub_group_id() + 10 * get_num_sub_groups() + 100 * get_sub_group_size();
    mine[9] = sub_group_any(x > 45) + 2 * sub_group_all(x > -45);
    if (x & 1) {
        uint4 odd = sub_group_ballot(1);
        mine[10] = odd.x;
        mine[11] = sub_group_ballot_exclusive_scan(odd) + 100 * sub_group_ballot_find_msb(odd) + 10000 * sub_group_elect();
        mine[12] = sub_group_non_uniform_scan_inclusive_mul(x);
        mine[13] = sub_group_non_uniform_reduce_max(x) + 100 * sub_group_broadcast_first(x);
    }
    mine[14] = sub_group_clustered_reduce_add(x, 4);
    int expected = 1;
    mine[15] = lane & 1;
    bool was_set = atomic_compare_exchange_strong_explicit((__global atomic_int *)mine + 15, &expected, 7,
                                                           memory_order_relaxed, memory_order_relaxed);
    sums[id] = work_group_scan_inclusive_add(x * 0.5f) + 1000 * was_set + 10000 * expected;
    longs[id] = sub_group_scan_inclusive_add((long)x << 30);
}
