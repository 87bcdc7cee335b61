; launch: {"grid": [2], "block": [80], "args": [{"type": "i32", "len": 160}, {"type": "i32", "len": 16, "fill": "random"}, {"type": "i32", "value": 11}]}
; What is uniform stays on the scalar unit, and nothing touches the mask.
; gfx90a has: s_load_dword s
; gfx1100 has: s_load_b32 s
; both has: s_cbranch_scc
; both lacks: exec
; both lacks: global_load
define amdgpu_kernel void @uniform(ptr addrspace(1) %out, ptr addrspace(1) %table, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %hash = phi i32 [ 1, %entry ], [ %mixed, %loop ]
  %index = and i32 %hash, 15
  %at = getelementptr i32, ptr addrspace(1) %table, i32 %index
  %entry.value = load i32, ptr addrspace(1) %at
  %scaled = mul i32 %hash, 33
  %mixed = xor i32 %scaled, %entry.value
  %next = add i32 %i, %index
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  %block = call i32 @llvm.amdgcn.workgroup.id.x()
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [80 x i32], ptr addrspace(1) %out, i32 %block, i32 %id
  store i32 %mixed, ptr addrspace(1) %own
  ret void
}

; launch: {"block": [70], "args": [{"type": "i64", "len": 70}, {"type": "i64", "value": 3}]}
; The counter and the flag are uniform in the loop, but each lane leaves with its own.
; both has: s_cbranch_execnz
; both has: s_mul_i32
define amdgpu_kernel void @uniform_until_the_exit(ptr addrspace(1) %out, i64 %factor) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %limit = mul i64 %wide, 1000003
  br label %loop
loop:
  %power = phi i64 [ 1, %entry ], [ %next, %loop ]
  %odd = phi i1 [ false, %entry ], [ %flipped, %loop ]
  %next = mul i64 %power, %factor
  %flipped = xor i1 %odd, true
  %again = icmp ult i64 %next, %limit
  br i1 %again, label %loop, label %done
done:
  %result = select i1 %flipped, i64 %power, i64 %next
  %own = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %result, ptr addrspace(1) %own
  ret void
}

; launch: {"block": [64], "args": [{"type": "i32", "len": 66}]}
; The scalar cache would not see the store.
; gfx90a has: global_load_dword
; gfx1100 has: global_load_b32
; gfx1100 has: buffer_gl0_inv
define amdgpu_kernel void @uniform_load_after_a_store(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %id, ptr addrspace(1) %own
  call void @llvm.amdgcn.s.barrier()
  %other = getelementptr i32, ptr addrspace(1) %out, i32 5
  %seen = load i32, ptr addrspace(1) %other
  %last = getelementptr i32, ptr addrspace(1) %out, i32 65
  store i32 %seen, ptr addrspace(1) %last
  ret void
}

; launch: {"block": [64], "args": [{"type": "f32", "len": 64}, {"type": "f32", "len": 256, "fill": "random"}]}
; Each load is waited for only when it is needed.
; both has: s_waitcnt vmcnt(2)
; both has: s_waitcnt vmcnt(1)
define amdgpu_kernel void @loose_waits(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at.a = getelementptr [64 x float], ptr addrspace(1) %in, i32 0, i32 %id
  %at.b = getelementptr [64 x float], ptr addrspace(1) %in, i32 1, i32 %id
  %at.c = getelementptr [64 x float], ptr addrspace(1) %in, i32 2, i32 %id
  %a = load float, ptr addrspace(1) %at.a
  %b = load float, ptr addrspace(1) %at.b
  %c = load float, ptr addrspace(1) %at.c
  %square = fmul float %a, %a
  %sum = fadd float %square, %b
  %quotient = fdiv float %c, %sum
  %own = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %quotient, ptr addrspace(1) %own
  ret void
}
