; warpglass run --launch launch.json --json
; the result format
; launch: {"block": [3], "args": [{"name": "out", "type": "f32", "len": 3}]}
define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = uitofp i32 %id to float
  %y = fdiv float 1.0, %x
  %slot = getelementptr float, ptr %out, i32 %id
  store float %y, ptr %slot
  ret void
}
; warpglass run --launch launch.json
; one past the end
; launch: {"block": [5], "args": [{"name": "out", "type": "i32", "len": 4}]}
define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %id, ptr %slot
  ret void
}
; warpglass run --launch launch.json --on amdgcn
; a finding in assembly leads back to the source
; launch: {"block": [5], "args": [{"name": "out", "type": "i32", "len": 4}]}
define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %id, ptr %slot
  ret void
}
; warpglass run --launch launch.json
; before the start of a shared array
; launch: {"args": []}
@tile = addrspace(3) global [8 x i32] undef
define ptx_kernel void @k() {
  store i32 0, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @tile, i32 -1)
  ret void
}
; warpglass run --launch launch.json
; division by zero
; launch: {"args": [{"type": "i32", "value": 0}]}
define ptx_kernel void @k(i32 %n) {
  %q = sdiv i32 1, %n
  ret void
}
; warpglass run --launch launch.json
; an endless loop
; launch: {}
define ptx_kernel void @k() {
  br label %forever
forever:
  br label %forever
}
; warpglass run --launch launch.json
; a float for an integer
; launch: {"args": [{"type": "f32", "value": 1}]}
define ptx_kernel void @k(i32 %n) {
  ret void
}
; warpglass run --launch launch.json
; a number that does not fit
; launch: {"args": [{"type": "u8", "data": [1, 256]}]}
; warpglass run --launch launch.json
; a misspelt field
; launch: {"blocks": [4]}
; warpglass run --launch launch.json
; two kernels and no choice
; launch: {}
define ptx_kernel void @first() {
  ret void
}
define ptx_kernel void @second() {
  ret void
}
; warpglass run --launch launch.json --lines
; counters: a strided load, a divergent branch, and a store with eight words in each of four banks
; launch: {"block": [32], "args": [{"name": "in", "type": "i32", "len": 128}]}
@tile = addrspace(3) global [256 x i32] undef
define ptx_kernel void @k(ptr %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr [4 x i32], ptr %in, i32 %id
  %value = load i32, ptr %from
  %to = getelementptr [8 x i32], ptr addrspace(3) @tile, i32 %id
  store i32 %value, ptr addrspace(3) %to
  call void @llvm.nvvm.barrier0()
  %is_few = icmp ult i32 %id, 4
  br i1 %is_few, label %few, label %end
few:
  %wide = load <4 x i32>, ptr %from
  br label %end
end:
  ret void
}
; warpglass run --launch launch.json
; a race shows both accesses, and its repeats are folded
; launch: {"grid": [3], "block": [32], "args": [{"name": "out", "type": "i32", "len": 32}]}
define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %slot = getelementptr i32, ptr %out, i32 %id
  %is_first = icmp eq i32 %block, 0
  br i1 %is_first, label %write, label %read
write:
  store i32 %id, ptr %slot
  ret void
read:
  %value = load i32, ptr %slot
  ret void
}
; warpglass run --launch launch.json
; OpenCL's generic pointers and local arguments
; launch: {"block": [2], "args": [{"name": "out", "type": "i32", "len": 2}, {"name": "room", "type": "i32", "len": 2}]}
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %room) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %generic = addrspacecast ptr addrspace(3) %room to ptr addrspace(4)
  %slot = getelementptr i32, ptr addrspace(4) %generic, i64 %id
  store i32 8, ptr addrspace(4) %slot
  call void @_Z7barrierj(i32 1)
  %pair = call <2 x i32> @_Z6vload2mPU3AS3Ki(i64 0, ptr addrspace(3) %room)
  call void @_Z7vstore2Dv2_imPU3AS1i(<2 x i32> %pair, i64 0, ptr addrspace(1) %out)
  ret void
}
declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare <2 x i32> @_Z6vload2mPU3AS3Ki(i64, ptr addrspace(3))
declare void @_Z7vstore2Dv2_imPU3AS1i(<2 x i32>, i64, ptr addrspace(1))
