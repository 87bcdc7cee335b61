; ModuleID = 'kernel.cu'
source_filename = "kernel.cu"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.Square = type { %struct.Shape.base, [4 x i8] }
%struct.Shape.base = type <{ ptr, i32 }>
%struct.Strip = type { %struct.Shape.base, [4 x i8] }

$_ZTV6Square = comdat any

$_ZTV5Strip = comdat any

@_ZTV6Square = linkonce_odr hidden unnamed_addr addrspace(1) constant { [4 x ptr addrspace(1)] } { [4 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @_ZNK6Square4areaEv to ptr addrspace(1)), ptr addrspace(1) addrspacecast (ptr @_ZN5Shape4growEi to ptr addrspace(1))] }, comdat, align 8
@_ZTV5Strip = linkonce_odr hidden unnamed_addr addrspace(1) constant { [4 x ptr addrspace(1)] } { [4 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @_ZNK5Strip4areaEv to ptr addrspace(1)), ptr addrspace(1) addrspacecast (ptr @_ZN5Strip4growEi to ptr addrspace(1))] }, comdat, align 8
@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress norecurse nounwind
define protected amdgpu_kernel void @shapes(ptr addrspace(1) noundef writeonly captures(none) %out.coerce) local_unnamed_addr #0 {
entry:
  %square = alloca %struct.Square, align 8, addrspace(5)
  %strip = alloca %struct.Strip, align 8, addrspace(5)
  %0 = tail call noundef i32 @llvm.amdgcn.workgroup.id.x()
  %1 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %2 = getelementptr inbounds nuw i8, ptr addrspace(4) %1, i64 12
  %3 = load i16, ptr addrspace(4) %2, align 4, !range !8, !invariant.load !9, !noundef !9
  %conv.i = zext nneg i16 %3 to i32
  %mul = mul i32 %0, %conv.i
  %4 = tail call noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %add = add i32 %mul, %4
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %square) #5
  %size2.i.i = getelementptr inbounds nuw i8, ptr addrspace(5) %square, i32 8
  store i32 %add, ptr addrspace(5) %size2.i.i, align 8, !tbaa !10
  store ptr addrspace(1) getelementptr inbounds nuw inrange(-16, 16) (i8, ptr addrspace(1) @_ZTV6Square, i64 16), ptr addrspace(5) %square, align 8, !tbaa !12
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %strip) #5
  %add4 = add nsw i32 %add, 1
  %size2.i.i20 = getelementptr inbounds nuw i8, ptr addrspace(5) %strip, i32 8
  store i32 %add4, ptr addrspace(5) %size2.i.i20, align 8, !tbaa !10
  store ptr addrspace(1) getelementptr inbounds nuw inrange(-16, 16) (i8, ptr addrspace(1) @_ZTV5Strip, i64 16), ptr addrspace(5) %strip, align 8, !tbaa !12
  %rem = srem i32 %add, 3
  %tobool.not = icmp eq i32 %rem, 0
  %square.ascast.strip.ascast = select i1 %tobool.not, ptr addrspace(5) %strip, ptr addrspace(5) %square
  %5 = addrspacecast ptr addrspace(5) %square.ascast.strip.ascast to ptr
  %vtable = load ptr addrspace(1), ptr addrspace(5) %square.ascast.strip.ascast, align 8, !tbaa !12
  %vfn = getelementptr inbounds nuw i8, ptr addrspace(1) %vtable, i64 8
  %6 = load ptr addrspace(1), ptr addrspace(1) %vfn, align 8
  call addrspace(1) void %6(ptr noundef nonnull align 8 dereferenceable(12) %5, i32 noundef 2) #6
  %and = and i32 %add, 1
  %tobool5.not = icmp eq i32 %and, 0
  %cond6.fca.0.extract = select i1 %tobool5.not, i64 ptrtoint (ptr @_ZNK5Shape4edgeEv to i64), i64 1
  %vtable7 = load ptr addrspace(1), ptr addrspace(5) %square.ascast.strip.ascast, align 8, !tbaa !12
  %7 = load ptr addrspace(1), ptr addrspace(1) %vtable7, align 8
  %call9 = call noundef addrspace(1) i32 %7(ptr noundef nonnull align 8 dereferenceable(12) %5) #6
  %8 = and i64 %cond6.fca.0.extract, 1
  %memptr.isvirtual.not = icmp eq i64 %8, 0
  br i1 %memptr.isvirtual.not, label %memptr.nonvirtual, label %memptr.virtual

memptr.virtual:                                   ; preds = %entry
  %vtable10 = load ptr addrspace(1), ptr addrspace(5) %square.ascast.strip.ascast, align 8, !tbaa !12
  %9 = getelementptr i8, ptr addrspace(1) %vtable10, i64 %cond6.fca.0.extract
  %10 = getelementptr i8, ptr addrspace(1) %9, i64 -1
  %memptr.virtualfn = load ptr, ptr addrspace(1) %10, align 8, !nosanitize !9
  br label %memptr.end

memptr.nonvirtual:                                ; preds = %entry
  %memptr.nonvirtualfn = inttoptr i64 %cond6.fca.0.extract to ptr
  br label %memptr.end

memptr.end:                                       ; preds = %memptr.nonvirtual, %memptr.virtual
  %11 = phi ptr [ %memptr.virtualfn, %memptr.virtual ], [ %memptr.nonvirtualfn, %memptr.nonvirtual ]
  %call11 = call noundef i32 %11(ptr noundef nonnull align 8 dereferenceable(12) %5) #6
  %mul12 = mul nsw i32 %call11, 1000
  %add13 = add nsw i32 %mul12, %call9
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr addrspace(1) %out.coerce, i64 %idxprom
  store i32 %add13, ptr addrspace(1) %arrayidx, align 4, !tbaa !4
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %strip) #5
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %square) #5
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define internal noundef i32 @_ZNK5Shape4edgeEv(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(12) %this) #2 align 2 {
entry:
  %size = getelementptr inbounds nuw i8, ptr %this, i64 8
  %0 = load i32, ptr %size, align 8, !tbaa !10
  ret i32 %0
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define internal noundef i32 @_ZNK6Square4areaEv(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(12) %this) unnamed_addr #2 align 2 {
entry:
  %size = getelementptr inbounds nuw i8, ptr %this, i64 8
  %0 = load i32, ptr %size, align 8, !tbaa !10
  %mul = mul nsw i32 %0, %0
  ret i32 %mul
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define internal void @_ZN5Shape4growEi(ptr noundef nonnull align 8 captures(none) dereferenceable(12) %this, i32 noundef %by) unnamed_addr #4 align 2 {
entry:
  %size = getelementptr inbounds nuw i8, ptr %this, i64 8
  %0 = load i32, ptr %size, align 8, !tbaa !10
  %add = add nsw i32 %0, %by
  store i32 %add, ptr %size, align 8, !tbaa !10
  ret void
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define internal noundef i32 @_ZNK5Strip4areaEv(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(12) %this) unnamed_addr #2 align 2 {
entry:
  %size = getelementptr inbounds nuw i8, ptr %this, i64 8
  %0 = load i32, ptr %size, align 8, !tbaa !10
  %mul = mul nsw i32 %0, 3
  ret i32 %mul
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define internal void @_ZN5Strip4growEi(ptr noundef nonnull align 8 captures(none) dereferenceable(12) %this, i32 noundef %by) unnamed_addr #4 align 2 {
entry:
  %size = getelementptr inbounds nuw i8, ptr %this, i64 8
  %0 = load i32, ptr %size, align 8, !tbaa !10
  %mul = mul nsw i32 %0, %by
  store i32 %mul, ptr %size, align 8, !tbaa !10
  ret void
}

attributes #0 = { convergent mustprogress norecurse nounwind "amdgpu-flat-work-group-size"="1,1024" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) "amdgpu-agpr-alloc"="0" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="false" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="false" }
attributes #5 = { nounwind }
attributes #6 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!2 = !{i32 1, !"wchar_size", i32 4}
!3 = !{i32 8, !"PIC Level", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{i16 1, i16 1025}
!9 = !{}
!10 = !{!11, !5, i64 8}
!11 = !{!"_ZTS5Shape", !5, i64 8}
!12 = !{!13, !13, i64 0}
!13 = !{!"vtable pointer", !7, i64 0}
