; Parallel regions.

; The linker makes this a call to the outlined function: two pointers, what each slot holds, and the %Thread.
declare void @invoke(ptr, ptr, ptr, ptr, ptr)
declare void @llvm.memcpy.p3.p0.i64(ptr addrspace(3), ptr, i64, i1)

@team.arguments = internal addrspace(3) global [0 x ptr] undef

define void @__kmpc_parallel_60(ptr %location, i32 %gtid, i32 %if, i32 %num_threads, i32 %bind, ptr %outlined, ptr %wrapper,
                                ptr %slots, i64 %count, i32 %strict, ptr %self) {
entry:
  %inner = alloca %Thread
  %gtid.at = alloca i32
  %zero.at = alloca i32
  call void @share_stack(ptr %inner, ptr %self)
  %level = load i32, ptr %self
  %is_nested = icmp ne i32 %level, 0
  br i1 %is_nested, label %nested, label %outermost
nested:
  %deeper = add i32 %level, 1
  %number.at = getelementptr %Thread, ptr %self, i32 0, i32 1
  %size.at = getelementptr %Thread, ptr %self, i32 0, i32 2
  %number = load i32, ptr %number.at
  %outer_size = load i32, ptr %size.at
  call void @set_place(i32 %deeper, i32 %number, i32 %outer_size, i1 false, ptr %inner)
  br label %region

outermost:
  %largest = call i32 @largest_team()
  %is_given = icmp sgt i32 %num_threads, 0
  %capped = call i32 @llvm.umin.i32(i32 %num_threads, i32 %largest)
  %wanted = select i1 %is_given, i32 %capped, i32 %largest
  %is_serial = icmp eq i32 %if, 0
  %size = select i1 %is_serial, i32 1, i32 %wanted
  %is_spmd = call i1 @kernel.is_spmd()
  br i1 %is_spmd, label %spmd, label %generic

spmd:
  %tid = call i32 @gpu.thread.id.x()
  %is_part = or i1 %is_given, %is_serial
  %is_whole = xor i1 %is_part, true
  call void @set_place(i32 1, i32 %tid, i32 %size, i1 %is_whole, ptr %inner)
  call void @gpu.barrier()
  br i1 %is_whole, label %region, label %spmd.part
spmd.part:
  %is_active = call i1 @start_or_stand_by(i32 %size)
  br i1 %is_active, label %region, label %spmd.join

generic:
  call void @set_place(i32 1, i32 0, i32 1, i1 false, ptr %inner)
  %is_crowd = icmp ugt i32 %size, 1
  %has_workers = call i1 @has_workers()
  %has_wrapper = icmp ne ptr %wrapper, null
  %can_share = and i1 %has_workers, %has_wrapper
  %shares = and i1 %is_crowd, %can_share
  br i1 %shares, label %hand_out, label %region
hand_out:
  %bytes = shl i64 %count, 3
  call void @llvm.memcpy.p3.p0.i64(ptr addrspace(3) align 8 @team.arguments, ptr align 8 %slots, i64 %bytes, i1 false)
  store ptr %wrapper, ptr addrspace(3) @team.region
  store i32 %size, ptr addrspace(3) @team.size
  call void @meet()
  %has_barriers = call i1 @kernel.has_team_barriers()
  br i1 %has_barriers, label %attend, label %generic.join
attend:
  call void @stand_by()
  br label %generic.join
generic.join:
  call void @meet()
  br label %done

region:
  %releases = phi i1 [ false, %nested ], [ false, %spmd ], [ true, %spmd.part ], [ false, %generic ]
  %inner.gtid = call i32 @omp_get_thread_num(ptr %inner)
  store i32 %inner.gtid, ptr %gtid.at
  store i32 0, ptr %zero.at
  call void @invoke(ptr %outlined, ptr %gtid.at, ptr %zero.at, ptr %slots, ptr %inner)
  br i1 %releases, label %release, label %finished
release:
  call void @__kmpc_kernel_end_parallel(ptr %inner)
  br label %finished
finished:
  %is_spmd.1 = call i1 @kernel.is_spmd()
  %joins = select i1 %is_nested, i1 false, i1 %is_spmd.1
  br i1 %joins, label %spmd.join, label %done
spmd.join:
  call void @gpu.barrier()
  br label %done
done:
  ret void
}

define void @__kmpc_get_shared_variables(ptr %out, ptr %self) {
  store ptr addrspacecast (ptr addrspace(3) @team.arguments to ptr), ptr %out
  ret void
}

; A task runs at once, on the thread that makes it, so there is never one to wait for. It lives on that thread's stack:
; the old top, the compiler's record, which starts with the two pointers here, and the shared variables' addresses.
define ptr @__kmpc_omp_task_alloc(ptr %location, i32 %gtid, i32 %flags, i64 %record, i64 %shared, ptr %entry, ptr %self) {
  %top.at = getelementptr %Thread, ptr %self, i32 0, i32 4
  %top = load i32, ptr %top.at
  %padded = add i64 %record, 15
  %aligned = and i64 %padded, -16
  %both = add i64 %aligned, %shared
  %bytes = add i64 %both, 16
  %start = call ptr @__kmpc_alloc_shared(i64 %bytes, ptr %self)
  store i32 %top, ptr %start
  %task = getelementptr i8, ptr %start, i32 16
  %variables = getelementptr i8, ptr %task, i64 %aligned
  %entry.at = getelementptr i8, ptr %task, i32 8
  store ptr %variables, ptr %task
  store ptr %entry, ptr %entry.at
  ret ptr %task
}

define i32 @__kmpc_omp_task(ptr %location, i32 %gtid, ptr %task, ptr %self) {
  %entry.at = getelementptr i8, ptr %task, i32 8
  %entry = load ptr, ptr %entry.at
  %ignored = call i32 %entry(i32 %gtid, ptr %task, ptr %self)
  call void @__kmpc_omp_task_complete_if0(ptr %location, i32 %gtid, ptr %task, ptr %self)
  ret i32 0
}

define i32 @__kmpc_omp_task_with_deps(ptr %location, i32 %gtid, ptr %task, i32 %count, ptr %list, i32 %more, ptr %rest,
                                      ptr %self) {
  %result = call i32 @__kmpc_omp_task(ptr %location, i32 %gtid, ptr %task, ptr %self)
  ret i32 %result
}

define void @__kmpc_omp_task_complete_if0(ptr %location, i32 %gtid, ptr %task, ptr %self) {
  %start = getelementptr i8, ptr %task, i32 -16
  %top = load i32, ptr %start
  %top.at = getelementptr %Thread, ptr %self, i32 0, i32 4
  store i32 %top, ptr %top.at
  ret void
}
