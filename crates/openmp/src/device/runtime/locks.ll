; One thread at a time.

; Whether the machine's warps are the module's.
declare i1 @machine.has_warps()
declare i1 @machine.has_fences()
declare i64 @gpu.warp.active()
declare void @gpu.warp.sync(i64)

define i32 @__kmpc_masked(ptr %location, i32 %gtid, i32 %filter, ptr %self) {
  %number = call i32 @omp_get_thread_num(ptr %self)
  %is_chosen = icmp eq i32 %number, %filter
  %answer = zext i1 %is_chosen to i32
  ret i32 %answer
}

define i32 @__kmpc_master(ptr %location, i32 %gtid, ptr %self) {
  %answer = call i32 @__kmpc_masked(ptr %location, i32 %gtid, i32 0, ptr %self)
  ret i32 %answer
}

define i32 @__kmpc_single(ptr %location, i32 %gtid, ptr %self) {
  %answer = call i32 @__kmpc_masked(ptr %location, i32 %gtid, i32 0, ptr %self)
  ret i32 %answer
}

define void @__kmpc_flush(ptr %location, ptr %self) {
  fence syncscope("agent") seq_cst
  ret void
}

define void @fence_if_possible() {
entry:
  %has_fences = call i1 @machine.has_fences()
  br i1 %has_fences, label %order, label %done
order:
  fence syncscope("agent") acq_rel
  br label %done
done:
  ret void
}

define void @omp_init_lock(ptr %lock, ptr %self) {
  store i32 0, ptr %lock
  ret void
}

define i32 @omp_test_lock(ptr %lock, ptr %self) {
  %outcome = cmpxchg ptr %lock, i32 0, i32 1 syncscope("agent") acquire monotonic, align 4
  %is_ours = extractvalue { i32, i1 } %outcome, 1
  %answer = zext i1 %is_ours to i32
  ret i32 %answer
}

; Two lanes of a wave must not wait here together. For `critical`, clang sees to that.
define void @omp_set_lock(ptr %lock, ptr %self) {
entry:
  br label %lock.try
lock.try:
  %answer = call i32 @omp_test_lock(ptr %lock, ptr %self)
  %is_ours = icmp ne i32 %answer, 0
  br i1 %is_ours, label %lock.held, label %lock.try
lock.held:
  ret void
}

define void @omp_unset_lock(ptr %lock, ptr %self) {
  %was_held = atomicrmw xchg ptr %lock, i32 0 syncscope("agent") release, align 4
  ret void
}

define void @__kmpc_critical(ptr %location, i32 %gtid, ptr %lock, ptr %self) {
  call void @omp_set_lock(ptr %lock, ptr %self)
  ret void
}

define void @__kmpc_critical_with_hint(ptr %location, i32 %gtid, ptr %lock, i32 %hint, ptr %self) {
  call void @omp_set_lock(ptr %lock, ptr %self)
  ret void
}

define void @__kmpc_end_critical(ptr %location, i32 %gtid, ptr %lock, ptr %self) {
  call void @omp_unset_lock(ptr %lock, ptr %self)
  ret void
}

; These two only keep a warp's lanes in step while they take turns.
define i64 @__kmpc_warp_active_thread_mask(ptr %self) {
entry:
  %has_warps = call i1 @machine.has_warps()
  br i1 %has_warps, label %ask, label %none
ask:
  %lanes = call i64 @gpu.warp.active()
  ret i64 %lanes
none:
  ret i64 0
}

define void @__kmpc_syncwarp(i64 %lanes, ptr %self) {
entry:
  %has_warps = call i1 @machine.has_warps()
  br i1 %has_warps, label %wait, label %done
wait:
  call void @gpu.warp.sync(i64 %lanes)
  br label %done
done:
  ret void
}
