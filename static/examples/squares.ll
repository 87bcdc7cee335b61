; Written by hand: each thread stores the square of its number.
define ptx_kernel void @squares(ptr %out) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %square = mul i32 %id, %id
  %slot = getelementptr inbounds i32, ptr %out, i32 %id
  store i32 %square, ptr %slot
  ret void
}
