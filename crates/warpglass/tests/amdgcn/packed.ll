; launch: {"block": [64], "args": [{"type": "f16", "len": 256, "fill": "random"}, {"type": "f16", "len": 256, "fill": "random", "seed": 4}, {"type": "f16", "value": 0.3}]}
; both has: v_pk_fma_f16
; both has: v_pk_max_f16
; both has: v_pk_add_f16
; both lacks: v_perm
; both lacks: v_add_f16
define amdgpu_kernel void @halves(ptr addrspace(1) %x, ptr addrspace(1) %y, half %scale) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at.x = getelementptr <4 x half>, ptr addrspace(1) %x, i32 %id
  %at.y = getelementptr <4 x half>, ptr addrspace(1) %y, i32 %id
  %a = load <4 x half>, ptr addrspace(1) %at.x
  %b = load <4 x half>, ptr addrspace(1) %at.y
  %one = insertelement <4 x half> poison, half %scale, i32 0
  %all = shufflevector <4 x half> %one, <4 x half> poison, <4 x i32> zeroinitializer
  %negated = fneg <4 x half> %b
  %fused = call <4 x half> @llvm.fma.v4f16(<4 x half> %a, <4 x half> %all, <4 x half> %negated)
  %clamped = call <4 x half> @llvm.maxnum.v4f16(<4 x half> %fused, <4 x half> splat (half -0.5))
  %less = fsub <4 x half> %clamped, <half 1.0, half 3.0, half 0xH2E66, half 0.25>
  %result = fsub <4 x half> %less, splat (half 2.0)
  store <4 x half> %result, ptr addrspace(1) %at.y
  ret void
}

; launch: {"block": [64], "args": [{"type": "f16", "len": 128, "fill": "random"}]}
; CUDA's `__half2` is a word.
; both has: v_pk_mul_f16
define amdgpu_kernel void @halves_in_a_word(ptr addrspace(1) %x) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %id
  %word = load i32, ptr addrspace(1) %at
  %pair = bitcast i32 %word to <2 x half>
  %square = fmul <2 x half> %pair, %pair
  %result = bitcast <2 x half> %square to i32
  store i32 %result, ptr addrspace(1) %at
  ret void
}

; launch: {"block": [64], "args": [{"type": "f32", "len": 512, "fill": "random"}, {"type": "f32", "len": 128}, {"type": "i32", "value": 4}]}
; gfx90a has: v_pk_fma_f32
; gfx90a has: v_pk_mul_f32
; gfx1100 lacks: v_pk_
define amdgpu_kernel void @floats(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %weight = uitofp i32 %id to float
  %one = insertelement <2 x float> poison, float %weight, i32 0
  %both = shufflevector <2 x float> %one, <2 x float> poison, <2 x i32> zeroinitializer
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <2 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %at = getelementptr [64 x <2 x float>], ptr addrspace(1) %in, i32 %i, i32 %id
  %value = load <2 x float>, ptr addrspace(1) %at
  %scaled = fmul <2 x float> %value, splat (float 0x3FB99999A0000000)
  %doubled = fmul <2 x float> %scaled, splat (float 2.0)
  %more = call <2 x float> @llvm.fma.v2f32(<2 x float> %doubled, <2 x float> %both, <2 x float> %sum)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  %own = getelementptr <2 x float>, ptr addrspace(1) %out, i32 %id
  store <2 x float> %more, ptr addrspace(1) %own
  ret void
}
