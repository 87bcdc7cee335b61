; launch: {"block": [64], "args": [{"type": "i32", "len": 256}]}
; A flat pointer that is to global memory, LDS, scratch or nothing, by the lane.
; both has: flat_store
; both has: src_private_base
; both has: src_shared_base
target datalayout = "e-p3:32:32-p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @flat(ptr %out) {
entry:
  %slot = alloca i32, addrspace(5)
  store i32 -1, ptr addrspace(5) %slot
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in.tile = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 -2, ptr addrspace(3) %in.tile
  %global = getelementptr [4 x i32], ptr %out, i32 %id
  %private = addrspacecast ptr addrspace(5) %slot to ptr
  %shared = addrspacecast ptr addrspace(3) %in.tile to ptr
  %odd = trunc i32 %id to i1
  %upper = icmp ugt i32 %id, 40
  %first = select i1 %odd, ptr %private, ptr %global
  %second = select i1 %odd, ptr %shared, ptr null
  %pointer = select i1 %upper, ptr %second, ptr %first
  %narrow = addrspacecast ptr %second to ptr addrspace(3)
  %bits = freeze ptr addrspace(3) %narrow
  %back = addrspacecast ptr addrspace(3) %bits to ptr
  %was.null = icmp eq ptr %back, null
  %null = icmp eq ptr %pointer, null
  br i1 %null, label %done, label %write
write:
  store i32 %id, ptr %pointer
  br label %done
done:
  %a = load i32, ptr addrspace(5) %slot
  %b = load i32, ptr addrspace(3) %in.tile
  %c = zext i1 %was.null to i32
  %at.a = getelementptr i32, ptr %global, i32 1
  %at.b = getelementptr i32, ptr %global, i32 2
  %at.c = getelementptr i32, ptr %global, i32 3
  store i32 %a, ptr %at.a
  store i32 %b, ptr %at.b
  store i32 %c, ptr %at.c
  ret void
}

; launch: {"block": [32], "args": [{"type": "i32", "len": 32}]}
; Where null is zero, the first variable of LDS must not be taken for it.
target triple = "nvptx64-nvidia-cuda"

@cell = internal addrspace(3) global i32 undef

define ptx_kernel void @null_is_zero(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %odd = trunc i32 %id to i1
  %chosen = select i1 %odd, ptr addrspace(3) @cell, ptr addrspace(3) null
  %pointer = freeze ptr addrspace(3) %chosen
  %flat = addrspacecast ptr addrspace(3) %pointer to ptr
  %null = icmp eq ptr %flat, null
  %result = select i1 %null, i32 5, i32 6
  %own = getelementptr i32, ptr %out, i32 %id
  store i32 %result, ptr %own
  ret void
}

; launch: {"block": [64], "args": [{"type": "i32", "len": 256}, {"type": "i8", "len": 256, "fill": "random"}]}
; Neighbours are joined, also where LDS is less aligned than the access is long.
; gfx90a has: ds_write2_b32
; gfx90a has: ds_read2_b32
; gfx90a has: global_store_dwordx4
; gfx90a has: global_load_sbyte
; gfx1100 has: ds_load_2addr_b32
; gfx1100 has: global_store_b128
@row = internal addrspace(3) global [258 x i32] poison, align 4

define amdgpu_kernel void @joined(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %bytes.at = getelementptr <4 x i8>, ptr addrspace(1) %in, i32 %id
  %bytes = load <4 x i8>, ptr addrspace(1) %bytes.at
  %negated = sub <4 x i8> zeroinitializer, %bytes
  %turned = shufflevector <4 x i8> %negated, <4 x i8> %bytes, <4 x i32> <i32 3, i32 4, i32 0, i32 6>
  store <4 x i8> %turned, ptr addrspace(1) %bytes.at
  %words = sext <4 x i8> %turned to <4 x i32>
  %own = getelementptr <4 x i32>, ptr addrspace(3) @row, i32 %id
  store <4 x i32> %words, ptr addrspace(3) %own, align 4
  call void @llvm.amdgcn.s.barrier()
  %other = xor i32 %id, 9
  %theirs = getelementptr <4 x i32>, ptr addrspace(3) @row, i32 %other
  %seen = load <4 x i32>, ptr addrspace(3) %theirs, align 4
  %byte.at = getelementptr i8, ptr addrspace(1) %in, i32 %other
  %byte = load i8, ptr addrspace(1) %byte.at
  %signed = sext i8 %byte to i32
  %result = insertelement <4 x i32> %seen, i32 %signed, i32 3
  %sum = add <4 x i32> %result, %seen
  %at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %sum, ptr addrspace(1) %at, align 4
  ret void
}

; launch: {"block": [64], "args": [{"type": "i32", "len": 64}, {"type": "i32", "value": 1}]}
; A private array that is larger than an offset reaches, with an index that is negative before its constant is added.
; both has: scratch_load
target datalayout = "e-p3:32:32-p5:32:32-A5"

define amdgpu_kernel void @far_scratch(ptr addrspace(1) %out, i32 %one) {
  %table = alloca [3000 x i32], addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %last = getelementptr i32, ptr addrspace(5) %table, i32 2999
  store i32 %id, ptr addrspace(5) %last
  store i32 77, ptr addrspace(5) %table
  %odd = trunc i32 %id to i1
  %minus = sub i32 0, %one
  %before = select i1 %odd, i32 %minus, i32 2998
  %index = add nsw i32 %before, 1
  %at = getelementptr i32, ptr addrspace(5) %table, i32 %index
  %value = load i32, ptr addrspace(5) %at
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %own
  ret void
}

; launch: {"block": [96], "args": [{"type": "i64", "len": 6}, {"type": "f64", "len": 2}]}
; gfx90a has: ds_add_f64
; gfx90a has: buffer_wbl2
; gfx90a has: buffer_invl2
; gfx90a has: global_atomic_cmpswap_x2
; gfx1100 has: s_waitcnt_vscnt
; gfx1100 has: buffer_gl1_inv
; gfx1100 has: ds_cmpstore_rtn_b64
@sum = internal addrspace(3) global double poison
@most = internal addrspace(3) global i64 poison

define amdgpu_kernel void @atomics(ptr addrspace(1) %out, ptr addrspace(1) %floats) {
  store atomic double 0.0, ptr addrspace(3) @sum syncscope("workgroup") monotonic, align 8
  store atomic i64 0, ptr addrspace(3) @most syncscope("workgroup") monotonic, align 8
  call void @llvm.amdgcn.s.barrier()
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %big = mul i64 %wide, -4000000007
  %float = uitofp i32 %id to double
  %a = atomicrmw fadd ptr addrspace(3) @sum, double %float syncscope("workgroup") monotonic, align 8
  %b = atomicrmw min ptr addrspace(3) @most, i64 %big syncscope("workgroup") acq_rel, align 8
  %c = atomicrmw add ptr addrspace(1) %out, i64 %big seq_cst, align 8
  %second = getelementptr i64, ptr addrspace(1) %out, i32 1
  %d = atomicrmw umax ptr addrspace(1) %second, i64 %big syncscope("agent") release, align 8
  %third = getelementptr i64, ptr addrspace(1) %out, i32 2
  %e = cmpxchg ptr addrspace(1) %third, i64 0, i64 123456789012 syncscope("agent") acquire acquire, align 8
  %f = atomicrmw fadd ptr addrspace(1) %floats, double %float syncscope("agent") monotonic, align 8
  call void @llvm.amdgcn.s.barrier()
  %sum = load double, ptr addrspace(3) @sum
  %most = load atomic i64, ptr addrspace(3) @most syncscope("workgroup") acquire, align 8
  %fourth = getelementptr i64, ptr addrspace(1) %out, i32 3
  %g = atomicrmw xchg ptr addrspace(1) %fourth, i64 %most monotonic, align 8
  %total = getelementptr double, ptr addrspace(1) %floats, i32 1
  store double %sum, ptr addrspace(1) %total
  ret void
}

; launch: {"block": [4], "args": [{"type": "u8", "value": 1}, {"type": "i16", "value": -3}, {"type": "i64", "len": 4}, {"type": "u8", "bytes": [1, 2, 3, 0, 5, 6, 7, 8, 9, 0, 0, 1]}, {"type": "i8", "value": -7}]}
; Small arguments, and a struct that stays in the kernarg segment.
define amdgpu_kernel void @arguments(i1 %flag, i16 %short, ptr addrspace(1) %out, ptr addrspace(4) byref({i8, [2 x i32]}) %record, i8 %byte) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %which = and i32 %id, 1
  %tag = load i8, ptr addrspace(4) %record, align 4
  %at = getelementptr {i8, [2 x i32]}, ptr addrspace(4) %record, i32 0, i32 1, i32 %which
  %field = load i32, ptr addrspace(4) %at
  %a = sext i16 %short to i64
  %b = zext i32 %field to i64
  %product = mul i64 %a, %b
  %both = add i8 %tag, %byte
  %c = sext i8 %both to i64
  %sum = add i64 %product, %c
  %result = select i1 %flag, i64 %sum, i64 0
  %own = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %result, ptr addrspace(1) %own
  ret void
}

; launch: {"block": [8], "args": [{"type": "i32", "len": 16}]}
; The joined store is addressed from its last word, and a flat instruction takes no offset.
; gfx90a has: flat_store_dwordx2
@spare = internal addrspace(3) global [2 x i32] poison, align 8

define amdgpu_kernel void @joined_backwards(ptr %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [2 x i32], ptr %out, i32 %id
  %third = icmp eq i32 %id, 3
  %first = select i1 %third, ptr addrspacecast (ptr addrspace(3) @spare to ptr), ptr %own
  %second = getelementptr i32, ptr %first, i32 1
  store i32 %id, ptr %first, align 8
  store i32 9, ptr %second
  ret void
}
