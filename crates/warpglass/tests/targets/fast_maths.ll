; The hardware's approximations, kept to two decimal places.
; launch: {"block": [8], "args": [{"type": "i32", "len": 8}]}
define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %whole = uitofp i32 %id to float
  %x = call float @llvm.fma.f32(float %whole, float 0.375, float 0.25)
  %a = call afn float @llvm.exp.f32(float %x)
  %b = call afn float @llvm.log10.f32(float %a)
  %c = call afn float @llvm.tan.f32(float %b)
  %d = call afn float @llvm.pow.f32(float %c, float 1.5)
  %e = call float @__nv_rsqrtf(float %d)
  %scaled = fmul float %e, 100.0
  %kept = fptosi float %scaled to i32
  %place = getelementptr i32, ptr %out, i32 %id
  store i32 %kept, ptr %place
  ret void
}
