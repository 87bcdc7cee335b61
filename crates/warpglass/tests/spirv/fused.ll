; `fma` rounds once. The first product is halfway between two floats, so even a double would round its sums wrongly.
; launch: {"block": 8, "args": [{"name": "x", "type": "f32", "data": [1.000244140625, 1.000244140625, -1.000244140625, 3.3, 0.1, -7.77, 1e10, 0]}, {"name": "y", "type": "f32", "data": [1e-30, -1e-30, 1e-30, -10.89, -0.01, 5, -1e20, 0]}]}
; remarks: none
define ptx_kernel void @fused(ptr %x, ptr %y) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at.x = getelementptr inbounds float, ptr %x, i32 %id
  %at.y = getelementptr inbounds float, ptr %y, i32 %id
  %a = load float, ptr %at.x
  %c = load float, ptr %at.y
  %sum = call float @llvm.fma.f32(float %a, float %a, float %c)
  store float %sum, ptr %at.y
  ret void
}
