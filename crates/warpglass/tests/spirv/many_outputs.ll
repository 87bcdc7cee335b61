; Buffers of several types, and a variable, are written in the pool.
; launch: {"block": 5, "args": [{"name": "a", "type": "i32", "len": 1}, {"name": "b", "type": "i32", "len": 1}, {"name": "c", "type": "i32", "len": 1}, {"name": "d", "type": "i32", "len": 1}, {"name": "e", "type": "i32", "len": 1}, {"name": "f", "type": "i32", "len": 1}, {"name": "g", "type": "i32", "len": 1}, {"name": "bytes", "type": "u8", "len": 5}, {"name": "floats", "type": "f32", "len": 2, "fill": "iota"}, {"name": "least", "type": "i32", "len": 1}, {"name": "most", "type": "u32", "len": 1}]}
; remarks: bound-variable narrow-store pooled-buffers
@count = addrspace(1) global i32 40

define ptx_kernel void @many_outputs(ptr %a, ptr %b, ptr %c, ptr %d, ptr %e, ptr %f, ptr %g, ptr %bytes, ptr %floats, ptr %least, ptr %most) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  atomicrmw add ptr %a, i32 1 monotonic
  atomicrmw add ptr %b, i32 2 monotonic
  atomicrmw add ptr %c, i32 3 monotonic
  atomicrmw add ptr %d, i32 4 monotonic
  atomicrmw add ptr %e, i32 5 monotonic
  atomicrmw add ptr %f, i32 6 monotonic
  atomicrmw add ptr %g, i32 7 monotonic
  %byte = trunc i32 %id to i8
  %bytes.at = getelementptr i8, ptr %bytes, i32 %id
  store i8 %byte, ptr %bytes.at
  %floats.at = getelementptr float, ptr %floats, i32 1
  atomicrmw fadd ptr %floats.at, float 0.5 monotonic
  %ticket = atomicrmw add ptr addrspace(1) @count, i32 1 monotonic
  %signed = sub i32 42, %ticket
  atomicrmw min ptr %least, i32 %signed monotonic
  atomicrmw umax ptr %most, i32 %signed monotonic
  ret void
}
