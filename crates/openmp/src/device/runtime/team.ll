; A team is one block. This file has its state, how it starts and ends, and its barriers.
;
; Every function takes a last parameter that the compiler's calls lack: `%self`, the caller's private %Thread. Once the
; runtime is inlined its fields are plain values, so a kernel pays only for those that it uses.
;
; `@kernel.*` are facts about the kernel, which the linker fills in, as it sizes the arrays of length 0. `@machine.*`
; are facts about the target, which its lowering fills in.

%Thread = type {
  i32,    ; 0: how many parallel regions it is in; only the outermost can have several threads
  i32,    ; 1: its number in the outermost
  i32,    ; 2: the size of that region's team, or 1 outside any
  i1,     ; 3: whether that team is the whole block
  i32,    ; 4: the first free byte of its stack of shared variables
  i32,    ; 5: the end of that stack
  i64,    ; 6: the first iteration of the loop that is being dispatched
  i64,    ; 7: the last, counted from the first
  i64,    ; 8: the size of its chunks
  i32,    ; 9: the thread's next chunk, if it need not draw tickets
  i32     ; 10: how many chunks there are
}

; The linker puts one on each thread's stack.
@thread = external global %Thread

declare i1 @kernel.is_spmd()
; Whether the workers wait in the runtime's loop, and not in one of the kernel's own.
declare i1 @kernel.needs_worker_loop()
declare i1 @kernel.has_team_barriers()
declare i32 @kernel.warp_size()
; The threads that come to a barrier as one: 1, a wave, or 1024 if the whole block has to stay in step.
declare i32 @machine.barrier_lanes()

declare i32 @gpu.thread.id.x()
declare i32 @gpu.block.dim.x()
declare i32 @gpu.block.id.x()
declare i32 @gpu.grid.dim.x()
declare void @gpu.barrier()
declare void @gpu.barrier.sync(i32, i32)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @llvm.umax.i32(i32, i32)

; What the main thread of a generic kernel has for its workers. No region means that the kernel is over.
@team.region = internal addrspace(3) global ptr undef
@team.size = internal addrspace(3) global i32 undef
; How many barriers the running region has come to.
@team.barriers = internal addrspace(3) global i32 undef

; Workers wait at other instructions than their main thread, which a block that stays in step cannot do.
define i1 @has_workers() {
  %lanes = call i32 @machine.barrier_lanes()
  %can_part = icmp ult i32 %lanes, 1024
  ret i1 %can_part
}

; In a generic kernel, the first thread of the last warp.
define i32 @main_thread() {
  %threads = call i32 @gpu.block.dim.x()
  %warp = call i32 @kernel.warp_size()
  %lanes = call i32 @machine.barrier_lanes()
  %apart = call i32 @llvm.umax.i32(i32 %warp, i32 %lanes)
  %last = sub i32 %threads, 1
  %mask = sub i32 0, %apart
  %main = and i32 %last, %mask
  ret i32 %main
}

define i32 @worker_count() {
  %threads = call i32 @gpu.block.dim.x()
  %warp = call i32 @kernel.warp_size()
  %spare = sub i32 %threads, %warp
  %some = call i32 @llvm.smax.i32(i32 %spare, i32 0)
  %main = call i32 @main_thread()
  %workers = call i32 @llvm.umin.i32(i32 %some, i32 %main)
  ret i32 %workers
}

define i32 @largest_team() {
  %is_spmd = call i1 @kernel.is_spmd()
  %threads = call i32 @gpu.block.dim.x()
  %workers = call i32 @worker_count()
  %at_least_one = call i32 @llvm.umax.i32(i32 %workers, i32 1)
  %largest = select i1 %is_spmd, i32 %threads, i32 %at_least_one
  ret i32 %largest
}

; Whether this thread acts for the team outside parallel regions.
define i1 @is_initial_thread() {
  %is_spmd = call i1 @kernel.is_spmd()
  %main = call i32 @main_thread()
  %initial = select i1 %is_spmd, i32 0, i32 %main
  %tid = call i32 @gpu.thread.id.x()
  %is_initial = icmp eq i32 %tid, %initial
  ret i1 %is_initial
}

define void @set_place(i32 %level, i32 %number, i32 %size, i1 %is_whole, ptr %self) {
  %number.at = getelementptr %Thread, ptr %self, i32 0, i32 1
  %size.at = getelementptr %Thread, ptr %self, i32 0, i32 2
  %is_whole.at = getelementptr %Thread, ptr %self, i32 0, i32 3
  store i32 %level, ptr %self
  store i32 %number, ptr %number.at
  store i32 %size, ptr %size.at
  store i1 %is_whole, ptr %is_whole.at
  ret void
}

; Gives -1 to the threads that run the kernel's code.
define i32 @__kmpc_target_init(ptr %environment, ptr %launch, ptr %self) {
entry:
  call void @set_place(i32 0, i32 0, i32 1, i1 false, ptr %self)
  call void @open_stack(ptr %self)
  %is_spmd = call i1 @kernel.is_spmd()
  %is_initial = call i1 @is_initial_thread()
  %runs_code = or i1 %is_spmd, %is_initial
  br i1 %runs_code, label %user, label %other
user:
  ret i32 -1
other:
  %tid = call i32 @gpu.thread.id.x()
  %workers = call i32 @worker_count()
  %is_worker = icmp ult i32 %tid, %workers
  br i1 %is_worker, label %worker, label %spare
spare:
  %beyond = call i32 @gpu.block.dim.x()
  ret i32 %beyond
worker:
  %needs_loop = call i1 @kernel.needs_worker_loop()
  %has_workers = call i1 @has_workers()
  %loops = and i1 %needs_loop, %has_workers
  br i1 %loops, label %serve, label %done
serve:
  call void @serve_regions(ptr %self)
  br label %done
done:
  ret i32 %tid
}

; The generic state machine.
define void @serve_regions(ptr %self) {
entry:
  %region.at = alloca ptr
  br label %worker.wait
worker.wait:
  call void @meet()
  %is_active = call i1 @__kmpc_kernel_parallel(ptr %region.at, ptr %self)
  %region = load ptr, ptr %region.at
  %is_over = icmp eq ptr %region, null
  br i1 %is_over, label %worker.leave, label %worker.check
worker.check:
  br i1 %is_active, label %worker.run, label %worker.join
worker.run:
  %tid = call i32 @gpu.thread.id.x()
  call void %region(i16 0, i32 %tid, ptr %self)
  call void @__kmpc_kernel_end_parallel(ptr %self)
  br label %worker.join
worker.join:
  call void @meet()
  br label %worker.wait
worker.leave:
  ret void
}

define i1 @__kmpc_kernel_parallel(ptr %region.out, ptr %self) {
entry:
  store ptr null, ptr %region.out
  %has_workers = call i1 @has_workers()
  br i1 %has_workers, label %fetch, label %none
fetch:
  %region = load ptr, ptr addrspace(3) @team.region
  store ptr %region, ptr %region.out
  %is_over = icmp eq ptr %region, null
  br i1 %is_over, label %none, label %enter
enter:
  %size = load i32, ptr addrspace(3) @team.size
  %tid = call i32 @gpu.thread.id.x()
  call void @set_place(i32 1, i32 %tid, i32 %size, i1 false, ptr %self)
  %is_active = call i1 @start_or_stand_by(i32 %size)
  ret i1 %is_active
none:
  ret i1 false
}

define void @__kmpc_kernel_end_parallel(ptr %self) {
entry:
  %has_barriers = call i1 @kernel.has_team_barriers()
  %can_part = call i1 @has_workers()
  %has_bystanders = and i1 %has_barriers, %can_part
  br i1 %has_bystanders, label %release, label %done
release:
  call void @meet()
  br label %done
done:
  ret void
}

define void @__kmpc_target_deinit(ptr %self) {
entry:
  %is_spmd = call i1 @kernel.is_spmd()
  %has_workers = call i1 @has_workers()
  %dismisses = select i1 %is_spmd, i1 false, i1 %has_workers
  br i1 %dismisses, label %dismiss, label %done
dismiss:
  store ptr null, ptr addrspace(3) @team.region
  call void @meet()
  br label %done
done:
  call void @close_stack()
  ret void
}

; A barrier of the block, which threads may reach at different instructions.
define void @meet() {
entry:
  %is_spmd = call i1 @kernel.is_spmd()
  %has_workers = call i1 @has_workers()
  %has_company = or i1 %is_spmd, %has_workers
  br i1 %has_company, label %wait, label %done
wait:
  call void @gpu.barrier.sync(i32 0, i32 0)
  br label %done
done:
  ret void
}

; Not every machine has a barrier for part of a block. So a team that is only a part uses the block's, and the threads
; outside it stand by and come to each one. Thread 0 counts a barrier before it goes there; the first that it has not
; counted is the end of the region.
define void @stand_by() {
entry:
  br label %standby
standby:
  %passed = phi i32 [ 0, %entry ], [ %next, %standby ]
  call void @meet()
  %next = add i32 %passed, 1
  %counted = load atomic i32, ptr addrspace(3) @team.barriers syncscope("workgroup") monotonic, align 4
  %is_over = icmp ult i32 %counted, %next
  br i1 %is_over, label %standby.done, label %standby
standby.done:
  ret void
}

; Says whether the thread is in the team. If it is not, and the region may have barriers, this returns after the last.
define i1 @start_or_stand_by(i32 %size) {
entry:
  %tid = call i32 @gpu.thread.id.x()
  %is_active = icmp ult i32 %tid, %size
  %has_barriers = call i1 @kernel.has_team_barriers()
  br i1 %has_barriers, label %prepare, label %done
prepare:
  %is_first = icmp eq i32 %tid, 0
  br i1 %is_first, label %reset, label %choose
reset:
  store atomic i32 0, ptr addrspace(3) @team.barriers syncscope("workgroup") monotonic, align 4
  br label %choose
choose:
  ; A thread that comes to barriers together with an active one has nothing to do.
  %lanes = call i32 @machine.barrier_lanes()
  %mask = sub i32 0, %lanes
  %first_lane = and i32 %tid, %mask
  %is_apart = icmp uge i32 %first_lane, %size
  %can_part = call i1 @has_workers()
  %stands_by = and i1 %is_apart, %can_part
  br i1 %stands_by, label %wait, label %done
wait:
  call void @stand_by()
  br label %done
done:
  ret i1 %is_active
}

define void @team_barrier(ptr %self) {
entry:
  %level = load i32, ptr %self
  %is_outermost = icmp eq i32 %level, 1
  br i1 %is_outermost, label %outermost, label %done
outermost:
  %is_whole.at = getelementptr %Thread, ptr %self, i32 0, i32 3
  %is_whole = load i1, ptr %is_whole.at
  br i1 %is_whole, label %block, label %part
block:
  call void @gpu.barrier()
  br label %done
part:
  %size = call i32 @omp_get_num_threads(ptr %self)
  %is_alone = icmp eq i32 %size, 1
  br i1 %is_alone, label %done, label %company
company:
  %number = call i32 @omp_get_thread_num(ptr %self)
  %is_first = icmp eq i32 %number, 0
  br i1 %is_first, label %count, label %wait
count:
  %before = atomicrmw add ptr addrspace(3) @team.barriers, i32 1 syncscope("workgroup") monotonic, align 4
  br label %wait
wait:
  call void @meet()
  br label %done
done:
  ret void
}

define void @__kmpc_barrier(ptr %location, i32 %gtid, ptr %self) {
  call void @team_barrier(ptr %self)
  ret void
}

define i32 @__kmpc_cancel_barrier(ptr %location, i32 %gtid, ptr %self) {
  call void @team_barrier(ptr %self)
  ret i32 0
}

define void @__kmpc_barrier_simple_spmd(ptr %location, i32 %gtid, ptr %self) {
  call void @gpu.barrier()
  ret void
}

define void @__kmpc_barrier_simple_generic(ptr %location, i32 %gtid, ptr %self) {
  call void @meet()
  ret void
}
