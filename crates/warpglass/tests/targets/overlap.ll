; memmove of unknown length, in both directions, ahead of a stack slot.
; launch: {"block": [8], "args": [{"type": "u8", "len": 256, "fill": "iota"}]}
define ptx_kernel void @k(ptr %data) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = getelementptr [32 x i8], ptr %data, i32 %id
  %from = getelementptr i8, ptr %row, i32 4
  %to = getelementptr i8, ptr %row, i32 %id
  %length = mul i32 %id, 3
  call void @llvm.memmove.p0.p0.i32(ptr %to, ptr %from, i32 %length, i1 false)
  %late = alloca [2 x i8]
  %side = and i32 %id, 1
  %cell = getelementptr i8, ptr %late, i32 %side
  store volatile i8 99, ptr %cell
  %kept = load volatile i8, ptr %cell
  store i8 %kept, ptr %row
  ret void
}
