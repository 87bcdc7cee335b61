target triple = "nvptx64-nvidia-cuda"
declare i32 @vote(i32) convergent nounwind willreturn memory(none)
define i32 @fires_past_stores_elsewhere(ptr addrspace(1) %p, ptr addrspace(3) %tile, ptr noalias %own) {
  %first = load i32, ptr addrspace(1) %p
  store i32 1, ptr addrspace(3) %tile
  store i32 2, ptr %own
  %neighbour = getelementptr i32, ptr addrspace(1) %p, i32 1
  store i32 3, ptr addrspace(1) %neighbour
  %again = load i32, ptr addrspace(1) %p
  %sum = add i32 %first, %again
  ret i32 %sum
}
define i32 @fires_on_one_way_in(i1 %c, ptr %p) {
  br i1 %c, label %then, label %else
then:
  store i32 7, ptr %p
  br label %join
else:
  br label %join
join:
  %value = load i32, ptr %p
  ret i32 %value
}
define i1 @fires_on_what_a_branch_established(i32 %i, i32 %n) {
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %then, label %else
then:
  %beyond = icmp sgt i32 %i, %n
  ret i1 %beyond
else:
  %unsigned = icmp ult i32 %i, %n
  ret i1 %unsigned
}
define i32 @keeps_a_reload_after_a_store(ptr %p, ptr %flag) {
  %first = load i32, ptr %p
  store i32 1, ptr %flag
  %again = load i32, ptr %p
  %sum = add i32 %first, %again
  ret i32 %sum
}
define i32 @keeps_a_reload_after_a_barrier(ptr noalias %p, ptr %flag) {
  %first = load i32, ptr %p
  call void @llvm.nvvm.barrier0()
  %again = load i32, ptr %p
  %sum = add i32 %first, %again
  ret i32 %sum
}
define i32 @keeps_a_reload_after_a_fence(ptr noalias %p, ptr %flag) {
  %first = load i32, ptr %p
  fence acquire
  %again = load i32, ptr %p
  %sum = add i32 %first, %again
  ret i32 %sum
}
define i32 @keeps_a_reload_after_an_atomic(ptr noalias %p, ptr %flag) {
  %first = load i32, ptr %p
  %old = atomicrmw add ptr %flag, i32 1 monotonic
  %again = load i32, ptr %p
  %sum = add i32 %first, %again
  ret i32 %sum
}
@floats = external addrspace(3) global [0 x float]
@ints = external addrspace(3) global [0 x i32]
define float @keeps_a_reload_of_dynamic_shared_memory() {
  store float 1.0, ptr addrspace(3) @floats
  store i32 2, ptr addrspace(3) @ints
  %value = load float, ptr addrspace(3) @floats
  ret float %value
}
define i32 @keeps_a_convergent_call(i1 %c) {
  %all = call i32 @vote(i32 1)
  br i1 %c, label %then, label %else
then:
  %some = call i32 @vote(i32 1)
  ret i32 %some
else:
  ret i32 %all
}
