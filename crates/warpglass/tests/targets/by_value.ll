; Parameters that are read in place, written, given as vectors, and of the float types that some targets lack.
; launch: {"block": [4], "args": [{"type": "u8", "bytes": [1,0,0,0,2,0,0,0,3,0,0,0,4,0,0,0,5,0,0,0]}, {"type": "u8", "bytes": [10,0,0,0,20,0,0,0,30,0,0,0,40,0,0,0]}, {"type": "u8", "bytes": [0,0,0,63,0,0,0,65]}, {"type": "f64", "value": 0.1}, {"type": "f16", "value": 1.5}, {"type": "f64", "len": 4}]}
define ptx_kernel void @k(ptr byval({ i32, [4 x i32] }) align 4 %read, ptr byval([4 x i32]) align 4 %written, <2 x float> %pair, double %wide, half %narrow, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %entry = getelementptr { i32, [4 x i32] }, ptr %read, i32 0, i32 1, i32 %id
  %a = load i32, ptr %entry
  %own = getelementptr i32, ptr %written, i32 %id
  store i32 %a, ptr %own
  %second = getelementptr i32, ptr %written, i32 1
  %b = load i32, ptr %second
  %whole = add i32 %a, %b
  %lane = and i32 %id, 1
  %c = extractelement <2 x float> %pair, i32 %lane
  %x = sitofp i32 %whole to double
  %y = fpext float %c to double
  %z = fpext half %narrow to double
  %scaled = fmul double %x, %wide
  %sum = call double @llvm.fma.f64(double %y, double %z, double %scaled)
  %place = getelementptr double, ptr %out, i32 %id
  store double %sum, ptr %place
  ret void
}
