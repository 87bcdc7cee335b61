@tile = addrspace(3) global i32 undef

declare void @gpu.barrier()

define ptx_kernel void @fires_where_nothing_conflicts(ptr %p) "omp-mode"="spmd" {
  call void @gpu.barrier()
  %first = load i32, ptr %p
  call void @gpu.barrier()
  store i32 %first, ptr addrspace(3) @tile
  call void @gpu.barrier()
  call void @gpu.barrier()
  %second = load i32, ptr addrspace(3) @tile
  store i32 %second, ptr %p
  call void @gpu.barrier()
  ret void
}
define ptx_kernel void @keeps_one_between_iterations(ptr %p) "omp-mode"="spmd" {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  store i32 1, ptr %p
  call void @gpu.barrier()
  %again = icmp eq i32 %old, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}
define ptx_kernel void @keeps_those_of_other_kernels() {
  call void @gpu.barrier()
  ret void
}
