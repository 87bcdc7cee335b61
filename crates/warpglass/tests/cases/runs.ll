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
