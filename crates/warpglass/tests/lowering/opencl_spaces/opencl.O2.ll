; ModuleID = 'kernel.cl'
source_filename = "kernel.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Line = type { i32, i32 }

@primes = dso_local local_unnamed_addr addrspace(2) constant [4 x i32] [i32 2, i32 3, i32 5, i32 7], align 4
@lines = dso_local local_unnamed_addr addrspace(2) constant [2 x %struct.Line] [%struct.Line { i32 2, i32 1 }, %struct.Line { i32 -3, i32 4 }], align 4
@spaces.fixed = internal unnamed_addr addrspace(3) global [8 x i32] undef, align 4

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @spaces(ptr addrspace(1) noundef writeonly align 4 captures(none) %out, ptr addrspace(2) noundef readonly align 4 captures(none) %weights, ptr addrspace(3) noundef align 4 captures(none) %left, ptr addrspace(3) noundef align 2 captures(none) %right) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %own.i = alloca [4 x i32], align 4
  %call.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5
  %conv.i = trunc i64 %call.i to i32
  call void @llvm.lifetime.start.p0(ptr nonnull %own.i) #6
  %add.i = add nsw i32 %conv.i, 1
  %mul.i = shl nsw i32 %add.i, 1
  store i32 %mul.i, ptr %own.i, align 4, !tbaa !3
  %mul.1.i = mul nsw i32 %add.i, 3
  %arrayidx2.1.i = getelementptr inbounds nuw i8, ptr %own.i, i64 4
  store i32 %mul.1.i, ptr %arrayidx2.1.i, align 4, !tbaa !3
  %mul.2.i = mul nsw i32 %add.i, 5
  %arrayidx2.2.i = getelementptr inbounds nuw i8, ptr %own.i, i64 8
  store i32 %mul.2.i, ptr %arrayidx2.2.i, align 4, !tbaa !3
  %mul.3.i = mul nsw i32 %add.i, 7
  %arrayidx2.3.i = getelementptr inbounds nuw i8, ptr %own.i, i64 12
  store i32 %mul.3.i, ptr %arrayidx2.3.i, align 4, !tbaa !3
  %idxprom.i = and i64 %call.i, 3
  %arrayidx.i = getelementptr inbounds nuw i32, ptr %own.i, i64 %idxprom.i
  %0 = load i32, ptr %arrayidx.i, align 4, !tbaa !3
  %idxprom1.i = sext i32 %conv.i to i64
  %arrayidx2.i = getelementptr inbounds i32, ptr addrspace(3) %left, i64 %idxprom1.i
  store i32 %0, ptr addrspace(3) %arrayidx2.i, align 4, !tbaa !3
  %arrayidx5.i = getelementptr inbounds nuw i32, ptr addrspace(2) %weights, i64 %idxprom.i
  %1 = load i32, ptr addrspace(2) %arrayidx5.i, align 4, !tbaa !3
  %conv6.i = trunc i32 %1 to i16
  %arrayidx8.i = getelementptr inbounds i16, ptr addrspace(3) %right, i64 %idxprom1.i
  store i16 %conv6.i, ptr addrspace(3) %arrayidx8.i, align 2, !tbaa !11
  %call9.i = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #5
  %2 = trunc i64 %call9.i to i32
  %3 = mul i32 %2, 100
  %conv12.i = add i32 %3, %conv.i
  %arrayidx14.i = getelementptr inbounds i32, ptr addrspace(3) @spaces.fixed, i64 %idxprom1.i
  store i32 %conv12.i, ptr addrspace(3) %arrayidx14.i, align 4, !tbaa !3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7
  %idxprom16.i = and i64 %call.i, 1
  %arrayidx17.i = getelementptr inbounds nuw %struct.Line, ptr addrspace(2) @lines, i64 %idxprom16.i
  %line.sroa.0.0.copyload.i = load i32, ptr addrspace(2) %arrayidx17.i, align 4, !tbaa !3
  %line.sroa.4.0.arrayidx17.sroa_idx.i = getelementptr inbounds nuw i8, ptr addrspace(2) %arrayidx17.i, i64 4
  %line.sroa.4.0.copyload.i = load i32, ptr addrspace(2) %line.sroa.4.0.arrayidx17.sroa_idx.i, align 4, !tbaa !3
  %cmp.i = icmp slt i32 %conv.i, 4
  %cond.i = select i1 %cmp.i, ptr addrspace(2) @primes, ptr addrspace(2) %weights
  %call20.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %add.ptr.i = getelementptr inbounds nuw i32, ptr addrspace(1) %out, i64 %call20.i
  %sub.i = sub nsw i32 7, %conv.i
  %idxprom21.i = sext i32 %sub.i to i64
  %arrayidx22.i = getelementptr inbounds i32, ptr addrspace(3) %left, i64 %idxprom21.i
  %4 = load i32, ptr addrspace(3) %arrayidx22.i, align 4, !tbaa !3
  %mul23.i = mul nsw i32 %4, %line.sroa.0.0.copyload.i
  %add24.i = add nsw i32 %mul23.i, %line.sroa.4.0.copyload.i
  %and26.i = and i32 %add.i, 7
  %idxprom27.i = zext nneg i32 %and26.i to i64
  %arrayidx28.i = getelementptr inbounds nuw i16, ptr addrspace(3) %right, i64 %idxprom27.i
  %5 = load i16, ptr addrspace(3) %arrayidx28.i, align 2, !tbaa !11
  %conv29.i = sext i16 %5 to i32
  %add30.i = add nsw i32 %add24.i, %conv29.i
  %xor.i = xor i32 %conv.i, 1
  %idxprom31.i = sext i32 %xor.i to i64
  %arrayidx32.i = getelementptr inbounds i32, ptr addrspace(3) @spaces.fixed, i64 %idxprom31.i
  %6 = load i32, ptr addrspace(3) %arrayidx32.i, align 4, !tbaa !3
  %add33.i = add nsw i32 %add30.i, %6
  %arrayidx37.i = getelementptr inbounds nuw i32, ptr addrspace(2) %cond.i, i64 %idxprom.i
  %7 = load i32, ptr addrspace(2) %arrayidx37.i, align 4, !tbaa !3
  %add38.i = add nsw i32 %add33.i, %7
  store i32 %add38.i, ptr addrspace(1) %add.ptr.i, align 4, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr nonnull %own.i) #6
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_spaces(ptr addrspace(1) noundef writeonly align 4 captures(none) %out, ptr addrspace(2) noundef readonly align 4 captures(none) %weights, ptr addrspace(3) noundef align 4 captures(none) %left, ptr addrspace(3) noundef align 2 captures(none) %right) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %own = alloca [4 x i32], align 4
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5
  %conv = trunc i64 %call to i32
  call void @llvm.lifetime.start.p0(ptr nonnull %own) #6
  %add = add nsw i32 %conv, 1
  %mul.i = shl nsw i32 %add, 1
  store i32 %mul.i, ptr %own, align 4, !tbaa !3
  %mul.1.i = mul nsw i32 %add, 3
  %arrayidx2.1.i = getelementptr inbounds nuw i8, ptr %own, i64 4
  store i32 %mul.1.i, ptr %arrayidx2.1.i, align 4, !tbaa !3
  %mul.2.i = mul nsw i32 %add, 5
  %arrayidx2.2.i = getelementptr inbounds nuw i8, ptr %own, i64 8
  store i32 %mul.2.i, ptr %arrayidx2.2.i, align 4, !tbaa !3
  %mul.3.i = mul nsw i32 %add, 7
  %arrayidx2.3.i = getelementptr inbounds nuw i8, ptr %own, i64 12
  store i32 %mul.3.i, ptr %arrayidx2.3.i, align 4, !tbaa !3
  %idxprom = and i64 %call, 3
  %arrayidx = getelementptr inbounds nuw i32, ptr %own, i64 %idxprom
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !3
  %idxprom1 = sext i32 %conv to i64
  %arrayidx2 = getelementptr inbounds i32, ptr addrspace(3) %left, i64 %idxprom1
  store i32 %0, ptr addrspace(3) %arrayidx2, align 4, !tbaa !3
  %arrayidx5 = getelementptr inbounds nuw i32, ptr addrspace(2) %weights, i64 %idxprom
  %1 = load i32, ptr addrspace(2) %arrayidx5, align 4, !tbaa !3
  %conv6 = trunc i32 %1 to i16
  %arrayidx8 = getelementptr inbounds i16, ptr addrspace(3) %right, i64 %idxprom1
  store i16 %conv6, ptr addrspace(3) %arrayidx8, align 2, !tbaa !11
  %call9 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #5
  %2 = trunc i64 %call9 to i32
  %3 = mul i32 %2, 100
  %conv12 = add i32 %3, %conv
  %arrayidx14 = getelementptr inbounds i32, ptr addrspace(3) @spaces.fixed, i64 %idxprom1
  store i32 %conv12, ptr addrspace(3) %arrayidx14, align 4, !tbaa !3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7
  %idxprom16 = and i64 %call, 1
  %arrayidx17 = getelementptr inbounds nuw %struct.Line, ptr addrspace(2) @lines, i64 %idxprom16
  %line.sroa.0.0.copyload = load i32, ptr addrspace(2) %arrayidx17, align 4, !tbaa !3
  %line.sroa.4.0.arrayidx17.sroa_idx = getelementptr inbounds nuw i8, ptr addrspace(2) %arrayidx17, i64 4
  %line.sroa.4.0.copyload = load i32, ptr addrspace(2) %line.sroa.4.0.arrayidx17.sroa_idx, align 4, !tbaa !3
  %cmp = icmp slt i32 %conv, 4
  %cond = select i1 %cmp, ptr addrspace(2) @primes, ptr addrspace(2) %weights
  %call20 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %add.ptr = getelementptr inbounds nuw i32, ptr addrspace(1) %out, i64 %call20
  %sub = sub nsw i32 7, %conv
  %idxprom21 = sext i32 %sub to i64
  %arrayidx22 = getelementptr inbounds i32, ptr addrspace(3) %left, i64 %idxprom21
  %4 = load i32, ptr addrspace(3) %arrayidx22, align 4, !tbaa !3
  %mul23 = mul nsw i32 %4, %line.sroa.0.0.copyload
  %add24 = add nsw i32 %mul23, %line.sroa.4.0.copyload
  %and26 = and i32 %add, 7
  %idxprom27 = zext nneg i32 %and26 to i64
  %arrayidx28 = getelementptr inbounds nuw i16, ptr addrspace(3) %right, i64 %idxprom27
  %5 = load i16, ptr addrspace(3) %arrayidx28, align 2, !tbaa !11
  %conv29 = sext i16 %5 to i32
  %add30 = add nsw i32 %add24, %conv29
  %xor = xor i32 %conv, 1
  %idxprom31 = sext i32 %xor to i64
  %arrayidx32 = getelementptr inbounds i32, ptr addrspace(3) @spaces.fixed, i64 %idxprom31
  %6 = load i32, ptr addrspace(3) %arrayidx32, align 4, !tbaa !3
  %add33 = add nsw i32 %add30, %6
  %arrayidx37 = getelementptr inbounds nuw i32, ptr addrspace(2) %cond, i64 %idxprom
  %7 = load i32, ptr addrspace(2) %arrayidx37, align 4, !tbaa !3
  %add38 = add nsw i32 %add33, %7
  store i32 %add38, ptr addrspace(1) %add.ptr, align 4, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr nonnull %own) #6
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_group_idj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { convergent nounwind willreturn memory(none) }
attributes #6 = { nounwind }
attributes #7 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{i32 1, i32 2, i32 3, i32 3}
!8 = !{!"none", !"none", !"none", !"none"}
!9 = !{!"int*", !"int*", !"int*", !"short*"}
!10 = !{!"", !"const", !"", !""}
!11 = !{!12, !12, i64 0}
!12 = !{!"short", !5, i64 0}
