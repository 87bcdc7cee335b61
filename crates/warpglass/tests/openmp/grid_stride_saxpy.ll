; for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) y[i] = alpha * x[i] + y[i];
; as clang -O2 compiles it.
target triple = "nvptx64-nvidia-cuda"

define dso_local ptx_kernel void @saxpy(i32 noundef %n, ptr noundef captures(none) %y, float noundef %alpha, ptr noundef readonly captures(none) %x) local_unnamed_addr {
entry:
  %0 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %1 = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %mul = mul nuw nsw i32 %0, %1
  %2 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %add = add nuw nsw i32 %mul, %2
  %cmp14 = icmp slt i32 %add, %n
  br i1 %cmp14, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:
  %3 = tail call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %mul7 = mul nuw nsw i32 %3, %1
  br label %for.body

for.cond.cleanup:
  ret void

for.body:
  %i.015 = phi i32 [ %add, %for.body.lr.ph ], [ %add8, %for.body ]
  %idxprom = zext nneg i32 %i.015 to i64
  %arrayidx = getelementptr inbounds nuw float, ptr %x, i64 %idxprom
  %4 = load float, ptr %arrayidx, align 4
  %mul1 = fmul contract float %alpha, %4
  %arrayidx3 = getelementptr inbounds nuw float, ptr %y, i64 %idxprom
  %5 = load float, ptr %arrayidx3, align 4
  %add4 = fadd contract float %mul1, %5
  store float %add4, ptr %arrayidx3, align 4
  %add8 = add nuw nsw i32 %i.015, %mul7
  %cmp = icmp slt i32 %add8, %n
  br i1 %cmp, label %for.body, label %for.cond.cleanup
}
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare noundef range(i32 1, -2147483648) i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
