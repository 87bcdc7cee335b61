; Nine buffers are read, so three lie in a pool that is read-only.
; launch: {"block": 4, "args": [{"name": "in0", "type": "i32", "len": 4, "fill": "random", "seed": 0}, {"name": "in1", "type": "i32", "len": 5, "fill": "random", "seed": 1}, {"name": "in2", "type": "i32", "len": 6, "fill": "random", "seed": 2}, {"name": "in3", "type": "i32", "len": 7, "fill": "random", "seed": 3}, {"name": "in4", "type": "i32", "len": 8, "fill": "random", "seed": 4}, {"name": "in5", "type": "i32", "len": 9, "fill": "random", "seed": 5}, {"name": "in6", "type": "i32", "len": 10, "fill": "random", "seed": 6}, {"name": "in7", "type": "i32", "len": 11, "fill": "random", "seed": 7}, {"name": "in8", "type": "i32", "len": 12, "fill": "random", "seed": 8}, {"name": "out", "type": "i32", "len": 4}]}
; remarks: pooled-buffers
define ptx_kernel void @many_inputs(ptr %in0, ptr %in1, ptr %in2, ptr %in3, ptr %in4, ptr %in5, ptr %in6, ptr %in7, ptr %in8, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at0 = getelementptr i32, ptr %in0, i32 %id
  %v0 = load i32, ptr %at0
  %at1 = getelementptr i32, ptr %in1, i32 %id
  %v1 = load i32, ptr %at1
  %s1 = add i32 %v0, %v1
  %at2 = getelementptr i32, ptr %in2, i32 %id
  %v2 = load i32, ptr %at2
  %s2 = add i32 %s1, %v2
  %at3 = getelementptr i32, ptr %in3, i32 %id
  %v3 = load i32, ptr %at3
  %s3 = add i32 %s2, %v3
  %at4 = getelementptr i32, ptr %in4, i32 %id
  %v4 = load i32, ptr %at4
  %s4 = add i32 %s3, %v4
  %at5 = getelementptr i32, ptr %in5, i32 %id
  %v5 = load i32, ptr %at5
  %s5 = add i32 %s4, %v5
  %at6 = getelementptr i32, ptr %in6, i32 %id
  %v6 = load i32, ptr %at6
  %s6 = add i32 %s5, %v6
  %at7 = getelementptr i32, ptr %in7, i32 %id
  %v7 = load i32, ptr %at7
  %s7 = add i32 %s6, %v7
  %at8 = getelementptr i32, ptr %in8, i32 %id
  %v8 = load i32, ptr %at8
  %s8 = add i32 %s7, %v8
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %s8, ptr %slot
  ret void
}
