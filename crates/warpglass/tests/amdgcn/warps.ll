; launch: {"block": [96], "args": [{"type": "i32", "len": 768}]}
; 32-lane warps, of which a wave of gfx90a holds two. None of it goes through LDS variables.
; both has: ds_bpermute_b32
; both has: .amdhsa_group_segment_fixed_size 0
; gfx1100 has: v_readlane_b32
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @narrow_warps(ptr %out) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr [8 x i32], ptr %out, i32 %id
  %value = mul i32 %id, 2654435761
  %neighbour = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %value, i32 3, i32 31)
  store i32 %neighbour, ptr %own
  %fifth = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %value, i32 5, i32 31)
  %at.1 = getelementptr i32, ptr %own, i32 1
  store i32 %fifth, ptr %at.1
  %negative = icmp slt i32 %value, 0
  %votes = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %negative)
  %at.2 = getelementptr i32, ptr %own, i32 2
  store i32 %votes, ptr %at.2
  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 %value, i32 -1)
  %at.3 = getelementptr i32, ptr %own, i32 3
  store i32 %sum, ptr %at.3
  br i1 %negative, label %some, label %done
some:
  %key = lshr i32 %value, 29
  %peers = call i32 @llvm.nvvm.match.any.sync.i32(i32 %votes, i32 %key)
  %at.4 = getelementptr i32, ptr %own, i32 4
  store i32 %peers, ptr %at.4
  %least = call i32 @llvm.nvvm.redux.sync.min(i32 %value, i32 %peers)
  %at.5 = getelementptr i32, ptr %own, i32 5
  store i32 %least, ptr %at.5
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %at.6 = getelementptr i32, ptr %own, i32 6
  store i32 %lane, ptr %at.6
  br label %done
done:
  ret void
}

; launch: {"block": [128], "args": [{"type": "i64", "len": 384}]}
; 64-lane warps, which gfx1100 has to take through LDS.
; gfx90a has: .amdhsa_group_segment_fixed_size 0
; gfx90a has: v_readlane_b32
; gfx1100 has: s_barrier
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @wide_warps(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [3 x i64], ptr addrspace(1) %out, i32 %id
  %value = mul i32 %id, 2654435761
  %across = xor i32 %id, 37
  %address = shl i32 %across, 2
  %theirs = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %value)
  store i32 %theirs, ptr addrspace(1) %own
  %negative = icmp slt i32 %value, 0
  br i1 %negative, label %some, label %done
some:
  %odd = trunc i32 %id to i1
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %odd)
  %at.1 = getelementptr i64, ptr addrspace(1) %own, i32 1
  store i64 %votes, ptr addrspace(1) %at.1
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %value)
  %at.2 = getelementptr i64, ptr addrspace(1) %own, i32 2
  store i32 %first, ptr addrspace(1) %at.2
  br label %done
done:
  ret void
}
