; printf with the arguments that C promotes.
; launch: {"block": [2], "args": []}
; refused on SPIR-V: calling `@printf`
@format = private addrspace(4) constant [17 x i8] c"%d %.2f %s %lld\0A\00"
@word = private addrspace(4) constant [3 x i8] c"hi\00"
declare i32 @printf(ptr, ...)
define ptx_kernel void @k() {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %real = sitofp i32 %id to double
  call i32 (ptr, ...) @printf(ptr addrspacecast (ptr addrspace(4) @format to ptr), i32 %id, double %real, ptr addrspace(4) @word, i64 -5000000000)
  ret void
}
