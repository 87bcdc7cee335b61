; One buffer is read as bytes, halves, words, floats and pairs of words.
; launch: {"block": 64, "args": [{"name": "in", "type": "u32", "len": 66, "fill": "random"}, {"name": "out", "type": "u64", "len": 64}]}
; remarks: none
define ptx_kernel void @two_widths(ptr %in, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at8 = getelementptr inbounds i8, ptr %in, i32 %id
  %at16 = getelementptr inbounds i16, ptr %in, i32 %id
  %at32 = getelementptr inbounds i32, ptr %in, i32 %id
  %byte = load i8, ptr %at8
  %half = load i16, ptr %at16
  %float = load float, ptr %at32
  %pair = load i64, ptr %at32, align 4
  %odd = load i32, ptr %at8, align 1
  %bits = bitcast float %float to i32
  %a = sext i8 %byte to i64
  %b = zext i16 %half to i64
  %mixed = xor i32 %bits, %odd
  %c = zext i32 %mixed to i64
  %ab = mul i64 %a, %b
  %abc = add i64 %ab, %c
  %all = add i64 %abc, %pair
  %slot = getelementptr inbounds i64, ptr %out, i32 %id
  store i64 %all, ptr %slot
  ret void
}
