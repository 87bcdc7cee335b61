@spmd = constant { { i8, i8, i8 } } { { i8, i8, i8 } { i8 0, i8 1, i8 2 } }
@first = constant { { i8, i8, i8 } } { { i8, i8, i8 } { i8 1, i8 1, i8 1 } }
@second = constant { { i8, i8, i8 } } { { i8, i8, i8 } { i8 1, i8 1, i8 1 } }
@third = constant { { i8, i8, i8 } } { { i8, i8, i8 } { i8 1, i8 1, i8 1 } }

declare i32 @__kmpc_target_init(ptr, ptr)
declare void @__kmpc_target_deinit()
declare void @__kmpc_parallel_51(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64)
declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare ptr @__kmpc_alloc_shared(i64)
declare void @__kmpc_free_shared(ptr, i64)
declare i32 @omp_get_level()
declare i32 @omp_get_thread_num()
declare i32 @omp_get_team_size(i32)
declare void @unknown(ptr)
declare void @harmless() "llvm.assume"="omp_no_openmp"

define internal void @region(ptr %gtid, ptr %zero) {
  call void @unknown(ptr null)
  ret void
}
define internal void @wrapper(i16 %level, i32 %tid) {
  call void @region(ptr null, ptr null)
  ret void
}
define internal void @fires_behind_a_pointer(ptr %p) {
  store i32 3, ptr %p
  ret void
}
define internal void @idle(ptr %gtid, ptr %zero, ptr %p) {
  %unused = load i32, ptr %p
  ret void
}

define ptx_kernel void @fires_with_a_barrier_between_a_read_and_a_guard(ptr %p, ptr %q) {
  %pointer = alloca ptr
  %role = call i32 @__kmpc_target_init(ptr @first, ptr null)
  %is_main = icmp eq i32 %role, -1
  br i1 %is_main, label %main, label %done
main:
  %own = call ptr @__kmpc_alloc_shared(i64 4)
  %level = call i32 @omp_get_level()
  store i32 %level, ptr %own
  %seen = load i32, ptr %p
  store i32 1, ptr %p
  %next = getelementptr i32, ptr %q, i32 %seen
  %ticket = atomicrmw add ptr %next, i32 1 monotonic
  call void @__kmpc_parallel_51(ptr null, i32 0, i32 %ticket, i32 -1, i32 -1, ptr @region, ptr @wrapper, ptr null, i64 0)
  store ptr @fires_behind_a_pointer, ptr %pointer
  %function = load ptr, ptr %pointer
  call void %function(ptr %q)
  store i32 2, ptr %q
  call void @__kmpc_free_shared(ptr %own, i64 4)
  call void @__kmpc_target_deinit()
  br label %done
done:
  ret void
}
define ptx_kernel void @fires_with_a_state_machine_and_its_fallback() {
  %role = call i32 @__kmpc_target_init(ptr @second, ptr null)
  %is_main = icmp eq i32 %role, -1
  br i1 %is_main, label %main, label %done
main:
  %passed = call ptr @__kmpc_alloc_shared(i64 8)
  call void @unknown(ptr %passed)
  call void @__kmpc_parallel_51(ptr null, i32 0, i32 1, i32 -1, i32 -1, ptr @region, ptr @wrapper, ptr null, i64 0)
  call void @__kmpc_free_shared(ptr %passed, i64 8)
  call void @__kmpc_target_deinit()
  br label %done
done:
  ret void
}
define ptx_kernel void @fires_where_no_region_needs_workers() {
  %role = call i32 @__kmpc_target_init(ptr @third, ptr null)
  %is_main = icmp eq i32 %role, -1
  br i1 %is_main, label %main, label %done
main:
  call void @harmless()
  call void @__kmpc_target_deinit()
  br label %done
done:
  ret void
}
define ptx_kernel void @keeps_what_each_thread_may_share() {
  %role = call i32 @__kmpc_target_init(ptr @spmd, ptr null)
  %passed = call ptr @__kmpc_alloc_shared(i64 8)
  call void @unknown(ptr %passed)
  call void @__kmpc_free_shared(ptr %passed, i64 8)
  call void @__kmpc_target_deinit()
  ret void
}
define i32 @fires_on_the_host(i1 %c, ptr %p) {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 1, ptr @idle, ptr %p)
  br i1 %c, label %then, label %else
then:
  %first = call i32 @omp_get_team_size(i32 1)
  ret i32 %first
else:
  %second = call i32 @omp_get_team_size(i32 1)
  ret i32 %second
}
define i32 @keeps_other_questions_and_a_region_that_writes() {
  %first = call i32 @omp_get_team_size(i32 1)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @region)
  %second = call i32 @omp_get_team_size(i32 2)
  %sum = add i32 %first, %second
  ret i32 %sum
}
