; warpglass compile --target ptx
; without a launch, one `local` parameter is the dynamic shared memory
define spir_kernel void @k(ptr addrspace(3) %tile, ptr addrspace(2) %weights) {
  %weight = load i32, ptr addrspace(2) %weights
  store volatile i32 %weight, ptr addrspace(3) %tile
  ret void
}
; warpglass compile --target ptx
; two need their sizes
define spir_kernel void @k(ptr addrspace(3) %left, ptr addrspace(3) %right) {
  ret void
}
; warpglass compile --target amdgcn
; a function pointer from outside the module
define ptx_kernel void @k(ptr %function) {
  call void %function()
  ret void
}
; warpglass compile --target ptx
; assembly that is not known keeps the one that sets its carry flag, but not the others
define ptx_kernel void @k() {
  %lane = call i32 asm sideeffect "mov.u32 $0, %laneid;", "=r"()
  %low = call i32 asm sideeffect "add.cc.u32 $0, $1, -1;", "=r,r"(i32 %lane)
  %high = call i32 asm sideeffect "mov.u32 $0, %clock; addc.u32 $0, $0, 0;", "=r"()
  ret void
}
; warpglass compile --target amdgcn
; a known instruction does not make its assembly known
define ptx_kernel void @k(ptr %out) {
  call void asm sideeffect "st.u32 [$0], 1;\0A\09pmevent 1;", "l"(ptr %out)
  ret void
}
; warpglass compile --target ptx
; empty assembly with any constraints, unused assembly, and libdevice's questions
@question = private constant [12 x i8] c"__CUDA_ARCH\00"
declare i32 @__nvvm_reflect(ptr)
define ptx_kernel void @k(ptr addrspace(1) %out) {
  %unused = call i32 asm "mov.u32 $0, %smid;", "=r"()
  %answer = call i32 @__nvvm_reflect(ptr @question)
  %kept = call i32 asm sideeffect "", "=*m,=v,1,~{memory}"(ptr addrspace(1) elementtype(i32) %out, i32 %answer)
  store i32 %kept, ptr addrspace(1) %out
  ret void
}
; warpglass compile --target ptx
; short pointers to constant memory do no harm while there are none
target datalayout = "e-p3:32:32-p4:32:32-i64:64"
@tile = external addrspace(3) global [0 x i8], align 16
define ptx_kernel void @k(i1 %wanted) {
  call void asm sideeffect "@$2 st.shared.b32 [ $0 + 8 ], $1;", "r,r,b"(ptr addrspace(3) @tile, <1 x i32> <i32 5>, i1 %wanted)
  ret void
}
