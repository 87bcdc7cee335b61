; Arithmetic and conversions in bfloat, each of which must round once.
; launch: {"block": [64], "args": [{"type": "u16", "len": 256}]}
define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %near_a_tie = add i32 %id, 1077936096
  %a = sitofp i32 %near_a_tie to bfloat
  %count = uitofp i32 %id to double
  %wide = call double @llvm.fma.f64(double %count, double 0x3D70000000000000, double 0x3FF00FFFFFFE0000)
  %b = fptrunc double %wide to bfloat
  %c = uitofp i32 %id to bfloat
  %quotient = fdiv bfloat %c, 0xR40E0
  %fused = call bfloat @llvm.fma.bf16(bfloat %quotient, bfloat %c, bfloat %b)
  %root = call bfloat @llvm.sqrt.bf16(bfloat %fused)
  %v0 = insertelement <4 x bfloat> poison, bfloat %a, i32 0
  %v1 = insertelement <4 x bfloat> %v0, bfloat %b, i32 1
  %v2 = insertelement <4 x bfloat> %v1, bfloat %fused, i32 2
  %v3 = insertelement <4 x bfloat> %v2, bfloat %root, i32 3
  %negated = fneg <4 x bfloat> %v3
  %place = getelementptr <4 x bfloat>, ptr %out, i32 %id
  store <4 x bfloat> %negated, ptr %place
  ret void
}
