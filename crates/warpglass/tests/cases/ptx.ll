; warpglass compile --target ptx
; vector and read-only accesses, launch bounds, and an atomic whose result is not used
define ptx_kernel void @k(ptr noalias readonly %in, ptr noalias %out, ptr %total) "nvvm.maxntid"="128" "nvvm.minctasm"="2" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr <4 x float>, ptr %in, i32 %id
  %to = getelementptr <4 x float>, ptr %out, i32 %id
  %values = load <4 x float>, ptr %from
  %squares = fmul <4 x float> %values, %values
  store <4 x float> %squares, ptr %to
  atomicrmw fadd ptr %total, double 1.0 syncscope("device") monotonic
  ret void
}
; warpglass compile --target ptx
; shuffles keep their modes, fast maths is the hardware's, and a loop needs no copies
define ptx_kernel void @k(ptr addrspace(1) %out, float %start, i32 %count) {
entry:
  br label %again
again:
  %value = phi float [ %start, %entry ], [ %next, %again ]
  %done = phi i32 [ 0, %entry ], [ %more, %again ]
  %below = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %value, i32 4, i32 31)
  %above = call float @llvm.nvvm.shfl.sync.up.f32(i32 -1, float %below, i32 %done, i32 0)
  %across = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %above, i32 1, i32 31)
  %next = call afn float @llvm.exp.f32(float %across)
  %more = add i32 %done, 1
  %go = icmp slt i32 %more, %count
  br i1 %go, label %again, label %exit, !llvm.loop !0
exit:
  store float %next, ptr addrspace(1) %out
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
; warpglass compile --target ptx
; inline assembly that is not understood passes through
define ptx_kernel void @k(ptr addrspace(1) %out, i16 %short) {
  %pair = call { i32, i64 } asm sideeffect "{\0A\09mov.u32 $0, %smid;\0A\09mov.u64 $1, %globaltimer;\0A\09.reg .b16 t${:uid};\0A\09mov.b16 t${:uid}, $2;\0A\09pmevent $3;\0A}", "=r,=l,h,n"(i16 %short, i32 3)
  %time = extractvalue { i32, i64 } %pair, 1
  store i64 %time, ptr addrspace(1) %out
  ret void
}
; warpglass compile --target wgsl
; but not to other targets
define ptx_kernel void @k() {
  call void asm sideeffect "pmevent 3;", ""()
  ret void
}
; warpglass compile --target ptx
; an operand that is not there
define ptx_kernel void @k(i32 %x) {
  call void asm sideeffect "pmevent $4;", "r"(i32 %x)
  ret void
}
; warpglass compile --target ptx
; a short arm takes a predicate
define ptx_kernel void @k(ptr addrspace(1) %out, i32 %value) {
entry:
  %is_wanted = icmp sgt i32 %value, 0
  br i1 %is_wanted, label %write, label %done
write:
  store i32 %value, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
