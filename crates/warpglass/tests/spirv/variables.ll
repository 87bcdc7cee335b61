; A device variable is written, and the launch fills another and a large table.
; launch: {"block": 64, "globals": [{"name": "bias", "type": "i32", "data": [-7]}, {"name": "table", "type": "i16", "len": 20000, "fill": "iota"}], "args": [{"name": "out", "type": "i32", "len": 64}]}
; remarks: bound-variable
@scratch = addrspace(1) global [64 x i32] zeroinitializer
@bias = addrspace(1) externally_initialized global i32 0
@table = addrspace(4) externally_initialized global [30000 x i16] zeroinitializer

define ptx_kernel void @variables(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %index = mul i32 %id, 467
  %table.at = getelementptr i16, ptr addrspace(4) @table, i32 %index
  %entry = load i16, ptr addrspace(4) %table.at
  %wide = sext i16 %entry to i32
  %mine = getelementptr i32, ptr addrspace(1) @scratch, i32 %id
  store i32 %wide, ptr addrspace(1) %mine
  call void @llvm.nvvm.barrier0()
  %other = xor i32 %id, 63
  %theirs = getelementptr i32, ptr addrspace(1) @scratch, i32 %other
  %value = load i32, ptr addrspace(1) %theirs
  %bias = load i32, ptr addrspace(1) @bias
  %sum = add i32 %value, %bias
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %sum, ptr %slot
  ret void
}
