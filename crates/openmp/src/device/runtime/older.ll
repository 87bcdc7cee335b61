; The entry points of earlier clangs. What follows the dot is the last version to call the function that way.

define i32 @__kmpc_target_init.15(ptr %location, i8 %mode, i1 %needs_loop, i1 %is_full, ptr %self) {
  %role = call i32 @__kmpc_target_init(ptr null, ptr null, ptr %self)
  ret i32 %role
}

define i32 @__kmpc_target_init.17(ptr %location, i8 %mode, i1 %needs_loop, ptr %self) {
  %role = call i32 @__kmpc_target_init(ptr null, ptr null, ptr %self)
  ret i32 %role
}

define void @__kmpc_target_deinit.15(ptr %location, i8 %mode, i1 %is_full, ptr %self) {
  call void @__kmpc_target_deinit(ptr %self)
  ret void
}

define void @__kmpc_target_deinit.17(ptr %location, i8 %mode, ptr %self) {
  call void @__kmpc_target_deinit(ptr %self)
  ret void
}

define void @__kmpc_parallel_51(ptr %location, i32 %gtid, i32 %if, i32 %num_threads, i32 %bind, ptr %outlined, ptr %wrapper,
                                ptr %slots, i64 %count, ptr %self) {
  call void @__kmpc_parallel_60(ptr %location, i32 %gtid, i32 %if, i32 %num_threads, i32 %bind, ptr %outlined, ptr %wrapper,
                                ptr %slots, i64 %count, i32 0, ptr %self)
  ret void
}

define i32 @__kmpc_nvptx_parallel_reduce_nowait_v2.17(ptr %location, i32 %gtid, i32 %count, i64 %bytes, ptr %list,
                                                      ptr %shuffle, ptr %gather, ptr %self) {
  %has_total = call i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr %location, i64 %bytes, ptr %list, ptr %shuffle,
                                                                ptr %gather, ptr %self)
  ret i32 %has_total
}

@device.lock = internal addrspace(1) global i32 0
@device.arrived = internal addrspace(1) global i32 0

; Only the callbacks know how this buffer is laid out, so the teams take turns at its first record.
define i32 @__kmpc_nvptx_teams_reduce_nowait_v2.17(ptr %location, i32 %gtid, ptr %buffer, i32 %records, ptr %list,
                                                   ptr %shuffle, ptr %gather, ptr %put, ptr %put_reduce, ptr %get,
                                                   ptr %get_reduce, ptr %self) {
entry:
  %is_initial = call i1 @is_initial_thread()
  br i1 %is_initial, label %arrive, label %leave
arrive:
  call void @omp_set_lock(ptr addrspacecast (ptr addrspace(1) @device.lock to ptr), ptr %self)
  %before = load i32, ptr addrspace(1) @device.arrived
  %is_first = icmp eq i32 %before, 0
  br i1 %is_first, label %pass_on, label %add
add:
  call void %get_reduce(ptr %buffer, i32 0, ptr %list, ptr %self)
  br label %pass_on
pass_on:
  call void %put(ptr %buffer, i32 0, ptr %list, ptr %self)
  %arrived = add i32 %before, 1
  %teams = call i32 @gpu.grid.dim.x()
  %is_last = icmp eq i32 %arrived, %teams
  %count = select i1 %is_last, i32 0, i32 %arrived
  store i32 %count, ptr addrspace(1) @device.arrived
  call void @omp_unset_lock(ptr addrspacecast (ptr addrspace(1) @device.lock to ptr), ptr %self)
  %has_total = zext i1 %is_last to i32
  ret i32 %has_total
leave:
  ret i32 0
}

declare i32 @vprintf(ptr, ptr)

define i32 @__llvm_omp_vprintf(ptr %format, ptr %arguments, i32 %size, ptr %self) {
  %written = call i32 @vprintf(ptr %format, ptr %arguments)
  ret i32 %written
}
