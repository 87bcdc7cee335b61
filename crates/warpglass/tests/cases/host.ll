; warpglass run
; main runs without a launch
@text = private constant [10 x i8] c"%d %s %g\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main(i32 %count, ptr %words) {
  %name = load ptr, ptr %words
  call i32 (ptr, ...) @printf(ptr @text, i32 %count, ptr %name, double 2.5)
  ret i32 3
}
; warpglass run --launch launch.json --json --on ptx
; a function launches a kernel twice, and a variable lasts from one launch to the next
; launch: {"function": "twice", "args": [{"name": "x", "type": "i32", "data": [1, 2, 3, 4]}]}
@step = internal addrspace(1) global i32 0
declare i32 @cudaMalloc(ptr, i64)
declare i32 @cudaFree(ptr)
declare i32 @cudaMemcpy(ptr, ptr, i64, i32)
declare i32 @cudaMemcpyToSymbol(ptr, ptr, i64, i64, i32)
declare i32 @cudaLaunchKernel(ptr, i64, i32, i64, i32, ptr, i64, ptr)
define ptx_kernel void @add(ptr %x) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr %x, i32 %id
  %step = atomicrmw add ptr addrspace(1) @step, i32 0 monotonic
  %old = atomicrmw add ptr %at, i32 %step monotonic
  ret void
}
define void @twice(ptr %x) {
  %d_x = alloca ptr
  %arguments = alloca ptr
  store ptr %d_x, ptr %arguments
  call i32 @cudaMalloc(ptr %d_x, i64 16)
  %device = load ptr, ptr %d_x
  call i32 @cudaMemcpy(ptr %device, ptr %x, i64 16, i32 1)
  %last = getelementptr i32, ptr %x, i32 3
  call i32 @cudaMemcpyToSymbol(ptr addrspacecast (ptr addrspace(1) @step to ptr), ptr %last, i64 4, i64 0, i32 1)
  call i32 @cudaLaunchKernel(ptr @add, i64 4294967297, i32 1, i64 4294967300, i32 1, ptr %arguments, i64 0, ptr null)
  call i32 @cudaLaunchKernel(ptr @add, i64 4294967297, i32 1, i64 4294967298, i32 1, ptr %arguments, i64 0, ptr null)
  call i32 @cudaMemcpy(ptr %x, ptr %device, i64 16, i32 2)
  call i32 @cudaFree(ptr %device)
  ret void
}
; warpglass run --on amdgcn
; what nothing has written on the device is undefined on the host too
declare i32 @cudaDeviceSynchronize()
declare i32 @cudaMallocManaged(ptr, i64, i32)
declare i32 @cudaLaunchKernel(ptr, i64, i32, i64, i32, ptr, i64, ptr)
define ptx_kernel void @count(ptr %total) {
  %old = atomicrmw add ptr %total, i32 1 monotonic
  ret void
}
define i32 @main() {
  %total = alloca ptr
  %arguments = alloca ptr
  store ptr %total, ptr %arguments
  call i32 @cudaMallocManaged(ptr %total, i64 4, i32 1)
  call i32 @cudaLaunchKernel(ptr @count, i64 4294967297, i32 1, i64 4294967300, i32 1, ptr %arguments, i64 0, ptr null)
  call i32 @cudaDeviceSynchronize()
  %pointer = load ptr, ptr %total
  %sum = load i32, ptr %pointer
  %wrong = icmp ne i32 %sum, 4
  br i1 %wrong, label %end, label %end
end:
  ret i32 0
}
; warpglass run
; the classic mistakes with the runtime
declare i32 @cudaMalloc(ptr, i64)
declare i32 @cudaLaunchKernel(ptr, i64, i32, i64, i32, ptr, i64, ptr)
declare i32 @cudaGetLastError()
declare ptr @cudaGetErrorString(i32)
declare i32 @puts(ptr)
define ptx_kernel void @clear(ptr %x) {
  store i32 0, ptr %x
  ret void
}
define i32 @main() {
  %h_x = alloca [4 x i32]
  %argument = alloca ptr
  %arguments = alloca ptr
  store ptr %h_x, ptr %argument
  store ptr %argument, ptr %arguments
  call i32 @cudaLaunchKernel(ptr @clear, i64 4294967297, i32 1, i64 4294969344, i32 1, ptr %arguments, i64 0, ptr null)
  %code = call i32 @cudaGetLastError()
  %text = call ptr @cudaGetErrorString(i32 %code)
  call i32 @puts(ptr %text)
  call i32 @cudaLaunchKernel(ptr @clear, i64 4294967297, i32 1, i64 4294967297, i32 1, ptr %arguments, i64 0, ptr null)
  ret i32 0
}
; warpglass run
; a copy in the wrong direction, and a device pointer on the host
declare i32 @cudaMalloc(ptr, i64)
declare i32 @cudaMemcpy(ptr, ptr, i64, i32)
define i32 @main() {
  %h_x = alloca [4 x i32]
  %d_x = alloca ptr
  call i32 @cudaMalloc(ptr %d_x, i64 16)
  %device = load ptr, ptr %d_x
  call i32 @cudaMemcpy(ptr %device, ptr %h_x, i64 16, i32 2)
  %first = load i32, ptr %device
  ret i32 %first
}
; warpglass run
; a copy that is too long
declare i32 @cudaMalloc(ptr, i64)
declare i32 @cudaMemcpy(ptr, ptr, i64, i32)
define i32 @main() {
  %h_x = alloca [16 x i32]
  %d_x = alloca ptr
  call i32 @cudaMalloc(ptr %d_x, i64 16)
  %device = load ptr, ptr %d_x
  call i32 @cudaMemcpy(ptr %device, ptr %h_x, i64 64, i32 1)
  ret i32 0
}
; warpglass run
; freeing twice, and use after free
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() {
  %values = alloca ptr
  %block = call ptr @malloc(i64 40)
  store ptr %block, ptr %values
  %second = getelementptr i32, ptr %block, i32 1
  store i32 1, ptr %second
  call void @free(ptr %block)
  call void @free(ptr %block)
  %old = load i32, ptr %second
  ret i32 %old
}
; warpglass run
; a variable of a function that has returned
define ptr @escape() {
  %local = alloca i32
  ret ptr %local
}
define i32 @main() {
  %pointer = call ptr @escape()
  store i32 1, ptr %pointer
  ret i32 0
}
; warpglass run --launch launch.json
; an undefined result, and a store past the end
; launch: {"function": "f", "args": [{"name": "y", "type": "f32", "len": 2}]}
define void @f(ptr %y) {
  %sum = alloca float
  %old = load float, ptr %sum
  %new = fadd float %old, 1.0
  store float %new, ptr %y
  %end = getelementptr float, ptr %y, i32 2
  store float 0.0, ptr %end
  ret void
}
; warpglass run
; recursion without end
define i32 @main() {
  %again = call i32 @main()
  ret i32 %again
}
; warpglass run
; an unknown function is an error only where the run comes to it
declare void @never()
declare ptr @fopen(ptr, ptr)
define i32 @main(i32 %count, ptr %words) {
  %many = icmp sgt i32 %count, 1
  br i1 %many, label %other, label %usual
other:
  call void @never()
  ret i32 1
usual:
  call ptr @fopen(ptr null, ptr null)
  ret i32 0
}
; warpglass run --launch launch.json
; a function that is not there
; launch: {"function": "g"}
define void @f() {
  ret void
}
; warpglass run --launch launch.json
; the host has to wait before it reads what a kernel writes
; launch: {"function": "solve", "args": [{"name": "x", "type": "i32", "len": 2}]}
declare i32 @cudaLaunchKernel(ptr, i64, i32, i64, i32, ptr, i64, ptr)
declare i32 @cudaDeviceSynchronize()
define ptx_kernel void @set(ptr %x) {
  store i32 7, ptr %x
  ret void
}
define void @solve(ptr %x) {
  %argument = alloca ptr
  %arguments = alloca ptr
  store ptr %x, ptr %argument
  store ptr %argument, ptr %arguments
  call i32 @cudaLaunchKernel(ptr @set, i64 4294967297, i32 1, i64 4294967297, i32 1, ptr %arguments, i64 0, ptr null)
  %second = getelementptr i32, ptr %x, i32 1
  %untouched = load i32, ptr %second
  %early = load i32, ptr %x
  call i32 @cudaDeviceSynchronize()
  %late = load i32, ptr %x
  ret void
}
