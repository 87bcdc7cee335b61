; Variables that other threads may see. Each thread has a stack of them, and the linker works out how deep it can get.
;
; The initial thread's comes first, and then one for each thread of the block. They are in shared memory if they fit.
; If not, the team holds one of a few slots in global memory while it runs, and waits for that slot if it is taken.

declare i32 @kernel.initial_stack()
declare i32 @kernel.thread_stack()
; None means that the stacks are in shared memory.
declare i32 @kernel.stack_slots()
declare i32 @kernel.slot_size()
declare void @llvm.trap()

@team.stacks = internal addrspace(3) global [0 x i8] undef, align 16
@device.stacks = internal addrspace(1) global [0 x i8] undef, align 16
@device.stack_locks = internal addrspace(1) global [0 x i32] zeroinitializer

define i32 @stack_slot() {
  %team = call i32 @gpu.block.id.x()
  %slots = call i32 @kernel.stack_slots()
  %slot = urem i32 %team, %slots
  ret i32 %slot
}

define ptr addrspace(1) @slot_lock() {
  %slot = call i32 @stack_slot()
  %lock = getelementptr i32, ptr addrspace(1) @device.stack_locks, i32 %slot
  ret ptr addrspace(1) %lock
}

define i1 @has_stack_slot() {
  %slots = call i32 @kernel.stack_slots()
  %has_slot = icmp ne i32 %slots, 0
  ret i1 %has_slot
}

define void @open_stack(ptr %self) {
entry:
  %is_initial = call i1 @is_initial_thread()
  %initial = call i32 @kernel.initial_stack()
  %each = call i32 @kernel.thread_stack()
  %tid = call i32 @gpu.thread.id.x()
  %earlier = mul i32 %tid, %each
  %own = add i32 %initial, %earlier
  %start = select i1 %is_initial, i32 0, i32 %own
  %size = select i1 %is_initial, i32 %initial, i32 %each
  %end = add i32 %start, %size
  %top.at = getelementptr %Thread, ptr %self, i32 0, i32 4
  %end.at = getelementptr %Thread, ptr %self, i32 0, i32 5
  store i32 %start, ptr %top.at
  store i32 %end, ptr %end.at
  %has_slot = call i1 @has_stack_slot()
  br i1 %has_slot, label %slot, label %done
slot:
  ; The others come to a barrier before they run any code, or in an SPMD kernel, to the one here.
  br i1 %is_initial, label %take, label %taken
take:
  %lock = call ptr addrspace(1) @slot_lock()
  %was_held = atomicrmw xchg ptr addrspace(1) %lock, i32 1 syncscope("agent") monotonic, align 4
  %is_ours = icmp eq i32 %was_held, 0
  br i1 %is_ours, label %ours, label %take
ours:
  call void @fence_if_possible()
  br label %taken
taken:
  call void @barrier_if_spmd()
  br label %done
done:
  ret void
}

define void @close_stack() {
entry:
  %has_slot = call i1 @has_stack_slot()
  br i1 %has_slot, label %slot, label %done
slot:
  call void @barrier_if_spmd()
  %is_initial = call i1 @is_initial_thread()
  br i1 %is_initial, label %give, label %done
give:
  call void @fence_if_possible()
  %lock = call ptr addrspace(1) @slot_lock()
  %was_held = atomicrmw xchg ptr addrspace(1) %lock, i32 0 syncscope("agent") monotonic, align 4
  br label %done
done:
  ret void
}

define void @barrier_if_spmd() {
entry:
  %is_spmd = call i1 @kernel.is_spmd()
  br i1 %is_spmd, label %wait, label %done
wait:
  call void @gpu.barrier()
  br label %done
done:
  ret void
}

; A region goes on with the stack of the thread that runs it.
define void @share_stack(ptr %inner, ptr %self) {
  %top.at = getelementptr %Thread, ptr %self, i32 0, i32 4
  %end.at = getelementptr %Thread, ptr %self, i32 0, i32 5
  %top.to = getelementptr %Thread, ptr %inner, i32 0, i32 4
  %end.to = getelementptr %Thread, ptr %inner, i32 0, i32 5
  %top = load i32, ptr %top.at
  %end = load i32, ptr %end.at
  store i32 %top, ptr %top.to
  store i32 %end, ptr %end.to
  ret void
}

define i64 @stack_bytes(i64 %size) {
  %padded = add i64 %size, 15
  %bytes = and i64 %padded, -16
  ret i64 %bytes
}

define ptr @__kmpc_alloc_shared(i64 %size, ptr %self) {
entry:
  %top.at = getelementptr %Thread, ptr %self, i32 0, i32 4
  %end.at = getelementptr %Thread, ptr %self, i32 0, i32 5
  %top = load i32, ptr %top.at
  %end = load i32, ptr %end.at
  %room = sub i32 %end, %top
  %room.wide = zext i32 %room to i64
  %overflows = icmp ugt i64 %size, %room.wide
  br i1 %overflows, label %overflow, label %push
overflow:
  call void @llvm.trap()
  unreachable
push:
  %bytes.wide = call i64 @stack_bytes(i64 %size)
  %bytes = trunc i64 %bytes.wide to i32
  %next = add i32 %top, %bytes
  store i32 %next, ptr %top.at
  %has_slot = call i1 @has_stack_slot()
  br i1 %has_slot, label %global, label %shared
shared:
  %near = getelementptr i8, ptr addrspace(3) @team.stacks, i32 %top
  %near.generic = addrspacecast ptr addrspace(3) %near to ptr
  ret ptr %near.generic
global:
  %slot = call i32 @stack_slot()
  %slot_size = call i32 @kernel.slot_size()
  %slot_start = mul i32 %slot, %slot_size
  %offset = add i32 %slot_start, %top
  %far = getelementptr i8, ptr addrspace(1) @device.stacks, i32 %offset
  %far.generic = addrspacecast ptr addrspace(1) %far to ptr
  ret ptr %far.generic
}

define void @__kmpc_free_shared(ptr %variable, i64 %size, ptr %self) {
  %top.at = getelementptr %Thread, ptr %self, i32 0, i32 4
  %top = load i32, ptr %top.at
  %bytes.wide = call i64 @stack_bytes(i64 %size)
  %bytes = trunc i64 %bytes.wide to i32
  %below = sub i32 %top, %bytes
  store i32 %below, ptr %top.at
  ret void
}
