; ModuleID = 'kernel.cl'
source_filename = "kernel.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Pair = type { i32, i32 }

@starts = dso_local local_unnamed_addr addrspace(2) constant [2 x %struct.Pair] [%struct.Pair { i32 1, i32 10 }, %struct.Pair { i32 2, i32 20 }], align 4
@offsets = dso_local local_unnamed_addr addrspace(1) global [2 x i32] [i32 1000, i32 2000], align 4
@generic_pointers.cells = internal addrspace(3) global [8 x i32] undef, align 4

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @generic_pointers(ptr addrspace(1) noundef align 4 captures(address) %out) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %call.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4
  %conv.i = trunc i64 %call.i to i32
  %and.i = and i32 %conv.i, 1
  %idxprom.i = and i64 %call.i, 1
  %arrayidx.i = getelementptr inbounds nuw %struct.Pair, ptr addrspace(2) @starts, i64 %idxprom.i
  %0 = load i64, ptr addrspace(2) %arrayidx.i, align 4
  %pair.i.sroa.4.0.extract.shift = lshr i64 %0, 32
  %pair.i.sroa.4.0.extract.trunc = trunc nuw i64 %pair.i.sroa.4.0.extract.shift to i32
  %idxprom1.i = sext i32 %conv.i to i64
  %arrayidx2.i = getelementptr inbounds i32, ptr addrspace(3) @generic_pointers.cells, i64 %idxprom1.i
  store i32 %conv.i, ptr addrspace(3) %arrayidx2.i, align 4, !tbaa !3
  %arrayidx4.ascast.i = addrspacecast ptr addrspace(3) %arrayidx2.i to ptr addrspace(4)
  %tobool.not.i1 = icmp eq ptr addrspace(4) %arrayidx4.ascast.i, null
  br i1 %tobool.not.i1, label %bump.exit, label %if.then.i

if.then.i:                                        ; preds = %entry
  %pair.i.sroa.0.0.extract.trunc = trunc i64 %0 to i32
  %add.i2 = add nsw i32 %conv.i, %pair.i.sroa.0.0.extract.trunc
  store i32 %add.i2, ptr addrspace(4) %arrayidx4.ascast.i, align 4, !tbaa !3
  br label %bump.exit

bump.exit:                                        ; preds = %entry, %if.then.i
  tail call spir_func void @_Z18work_group_barrierj(i32 noundef 1) #5
  %call5.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4
  %arrayidx6.i = getelementptr inbounds nuw i32, ptr addrspace(1) %out, i64 %call5.i
  %1 = addrspacecast ptr addrspace(1) %arrayidx6.i to ptr addrspace(4)
  %call10.i = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #4
  %tobool.not.i7 = icmp eq ptr addrspace(4) %1, null
  br i1 %tobool.not.i7, label %bump.exit10, label %if.then.i8

if.then.i8:                                       ; preds = %bump.exit
  %add.i5 = add nsw i32 %pair.i.sroa.4.0.extract.trunc, %conv.i
  %sub.i = sub nsw i32 7, %conv.i
  %idxprom7.i = sext i32 %sub.i to i64
  %arrayidx8.i = getelementptr inbounds i32, ptr addrspace(3) @generic_pointers.cells, i64 %idxprom7.i
  %2 = load i32, ptr addrspace(3) %arrayidx8.i, align 4, !tbaa !3
  %add.i = add nsw i32 %add.i5, %2
  %arrayidx11.i = getelementptr inbounds nuw i32, ptr addrspace(1) @offsets, i64 %call10.i
  %3 = load i32, ptr addrspace(1) %arrayidx11.i, align 4, !tbaa !3
  %add12.i = add nsw i32 %add.i, %3
  %4 = load i32, ptr addrspace(4) %1, align 4, !tbaa !3
  %add.i9 = add nsw i32 %add12.i, %4
  store i32 %add.i9, ptr addrspace(4) %1, align 4, !tbaa !3
  br label %bump.exit10

bump.exit10:                                      ; preds = %bump.exit, %if.then.i8
  tail call spir_func void @_Z18work_group_barrierj(i32 noundef 1) #5
  %tobool.not.i = icmp eq i32 %and.i, 0
  %arrayidx4.ascast..i = select i1 %tobool.not.i, ptr addrspace(4) %arrayidx4.ascast.i, ptr addrspace(4) %1
  %tobool.not.i11 = icmp eq ptr addrspace(4) %arrayidx4.ascast..i, null
  br i1 %tobool.not.i11, label %bump.exit14, label %if.then.i12

if.then.i12:                                      ; preds = %bump.exit10
  %5 = load i32, ptr addrspace(4) %arrayidx4.ascast..i, align 4, !tbaa !3
  %add.i13 = add nsw i32 %5, 50
  store i32 %add.i13, ptr addrspace(4) %arrayidx4.ascast..i, align 4, !tbaa !3
  br label %bump.exit14

bump.exit14:                                      ; preds = %bump.exit10, %if.then.i12
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_generic_pointers(ptr addrspace(1) noundef align 4 captures(address) %out) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4
  %conv = trunc i64 %call to i32
  %and = and i32 %conv, 1
  %idxprom = and i64 %call, 1
  %arrayidx = getelementptr inbounds nuw %struct.Pair, ptr addrspace(2) @starts, i64 %idxprom
  %0 = load i64, ptr addrspace(2) %arrayidx, align 4
  %pair.sroa.4.0.extract.shift = lshr i64 %0, 32
  %pair.sroa.4.0.extract.trunc = trunc nuw i64 %pair.sroa.4.0.extract.shift to i32
  %idxprom1 = sext i32 %conv to i64
  %arrayidx2 = getelementptr inbounds i32, ptr addrspace(3) @generic_pointers.cells, i64 %idxprom1
  store i32 %conv, ptr addrspace(3) %arrayidx2, align 4, !tbaa !3
  %arrayidx4.ascast = addrspacecast ptr addrspace(3) %arrayidx2 to ptr addrspace(4)
  %tobool.not.i = icmp eq ptr addrspace(4) %arrayidx4.ascast, null
  br i1 %tobool.not.i, label %bump.exit, label %if.then.i

if.then.i:                                        ; preds = %entry
  %pair.sroa.0.0.extract.trunc = trunc i64 %0 to i32
  %add.i = add nsw i32 %conv, %pair.sroa.0.0.extract.trunc
  store i32 %add.i, ptr addrspace(4) %arrayidx4.ascast, align 4, !tbaa !3
  br label %bump.exit

bump.exit:                                        ; preds = %entry, %if.then.i
  tail call spir_func void @_Z18work_group_barrierj(i32 noundef 1) #5
  %call5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4
  %arrayidx6 = getelementptr inbounds nuw i32, ptr addrspace(1) %out, i64 %call5
  %1 = addrspacecast ptr addrspace(1) %arrayidx6 to ptr addrspace(4)
  %call10 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #4
  %tobool.not.i28 = icmp eq ptr addrspace(4) %1, null
  br i1 %tobool.not.i28, label %bump.exit31, label %if.then.i29

if.then.i29:                                      ; preds = %bump.exit
  %add.i26 = add nsw i32 %pair.sroa.4.0.extract.trunc, %conv
  %sub = sub nsw i32 7, %conv
  %idxprom7 = sext i32 %sub to i64
  %arrayidx8 = getelementptr inbounds i32, ptr addrspace(3) @generic_pointers.cells, i64 %idxprom7
  %2 = load i32, ptr addrspace(3) %arrayidx8, align 4, !tbaa !3
  %add = add nsw i32 %add.i26, %2
  %arrayidx11 = getelementptr inbounds nuw i32, ptr addrspace(1) @offsets, i64 %call10
  %3 = load i32, ptr addrspace(1) %arrayidx11, align 4, !tbaa !3
  %add12 = add nsw i32 %add, %3
  %4 = load i32, ptr addrspace(4) %1, align 4, !tbaa !3
  %add.i30 = add nsw i32 %add12, %4
  store i32 %add.i30, ptr addrspace(4) %1, align 4, !tbaa !3
  br label %bump.exit31

bump.exit31:                                      ; preds = %bump.exit, %if.then.i29
  tail call spir_func void @_Z18work_group_barrierj(i32 noundef 1) #5
  %tobool.not = icmp eq i32 %and, 0
  %arrayidx4.ascast. = select i1 %tobool.not, ptr addrspace(4) %arrayidx4.ascast, ptr addrspace(4) %1
  %tobool.not.i32 = icmp eq ptr addrspace(4) %arrayidx4.ascast., null
  br i1 %tobool.not.i32, label %bump.exit35, label %if.then.i33

if.then.i33:                                      ; preds = %bump.exit31
  %5 = load i32, ptr addrspace(4) %arrayidx4.ascast., align 4, !tbaa !3
  %add.i34 = add nsw i32 %5, 50
  store i32 %add.i34, ptr addrspace(4) %arrayidx4.ascast., align 4, !tbaa !3
  br label %bump.exit35

bump.exit35:                                      ; preds = %bump.exit31, %if.then.i33
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z18work_group_barrierj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_group_idj(i32 noundef) local_unnamed_addr #2

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { convergent nounwind willreturn memory(none) }
attributes #5 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 2, i32 0}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{i32 1}
!8 = !{!"none"}
!9 = !{!"int*"}
!10 = !{!""}
