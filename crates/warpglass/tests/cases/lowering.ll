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
