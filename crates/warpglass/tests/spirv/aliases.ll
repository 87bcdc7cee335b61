; Three arguments point into one buffer, so what one writes the others read.
; launch: {"block": 64, "args": [{"name": "data", "type": "i32", "len": 70, "fill": "iota"}, {"name": "same", "alias": "data"}, {"name": "later", "alias": "data", "offset": 3}, {"name": "out", "type": "i32", "len": 64}]}
; remarks: aliased-buffer
define ptx_kernel void @aliases(ptr %data, ptr %same, ptr addrspace(1) %later, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %data.at = getelementptr i32, ptr %data, i32 %id
  %same.at = getelementptr i32, ptr %same, i32 %id
  %later.at = getelementptr i32, ptr addrspace(1) %later, i32 %id
  %old = load i32, ptr %data.at
  %new = mul i32 %old, 10
  store i32 %new, ptr %same.at
  %again = load i32, ptr %data.at
  call void @llvm.nvvm.barrier0()
  %ahead = load i32, ptr addrspace(1) %later.at
  %sum = add i32 %again, %ahead
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %sum, ptr %slot
  ret void
}
