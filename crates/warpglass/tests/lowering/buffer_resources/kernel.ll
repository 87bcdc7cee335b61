; Each thread moves four words, through resources that end in the middle of a thread's share.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @buffers(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %counts) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %id, 4
  %from = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 24, i32 159744)
  %to = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i64 44, i32 159744)
  %values = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %from, i32 %offset, i32 0, i32 0)
  %raised = fadd <4 x float> %values, splat (float 0.5)
  call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %raised, ptr addrspace(8) %to, i32 %offset, i32 0, i32 0)
  %tally = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %counts, i16 0, i64 8, i32 159744)
  %word = shl i32 %id, 2
  %old = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 3, ptr addrspace(8) %tally, i32 %word, i32 0, i32 0)
  ret void
}
