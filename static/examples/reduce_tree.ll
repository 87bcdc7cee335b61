; // One partial sum per block; each thread first adds two elements.
; #define BLOCK 128
;
; extern "C" __global__ void reduce_tree(unsigned int n, const float *x, float *partial) {
;     __shared__ float sdata[BLOCK];
;     unsigned int tid = threadIdx.x;
;     unsigned int i = blockIdx.x * (blockDim.x * 2) + tid;
;
;     float sum = i < n ? x[i] : 0.0f;
;     if (i + blockDim.x < n)
;         sum += x[i + blockDim.x];
;     sdata[tid] = sum;
;     __syncthreads();
;
;     for (unsigned int s = blockDim.x / 2; s > 0; s >>= 1) {
;         if (tid < s)
;             sdata[tid] += sdata[tid + s];
;         __syncthreads();
;     }
;     if (tid == 0)
;         partial[blockIdx.x] = sdata[0];
; }

source_filename = "kernel.cu"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.__builtin_threadIdx_t = type { i8 }
%struct.__builtin_blockIdx_t = type { i8 }
%struct.__builtin_blockDim_t = type { i8 }

$_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv = comdat any

$_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv = comdat any

$_ZN20__builtin_blockDim_t17__fetch_builtin_xEv = comdat any

@_ZZ11reduce_treeE5sdata = internal addrspace(3) global [128 x float] undef, align 16
@threadIdx = extern_weak dso_local protected addrspace(1) global %struct.__builtin_threadIdx_t, align 1
@blockIdx = extern_weak dso_local protected addrspace(1) global %struct.__builtin_blockIdx_t, align 1
@blockDim = extern_weak dso_local protected addrspace(1) global %struct.__builtin_blockDim_t, align 1
@.str = private unnamed_addr addrspace(4) constant [10 x i8] c"workgroup\00", align 1
@__hip_cuid_935fd0740338919a = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_935fd0740338919a to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress norecurse nounwind
define protected amdgpu_kernel void @reduce_tree(i32 noundef %n, ptr addrspace(1) noundef %x.coerce, ptr addrspace(1) noundef %partial.coerce) #0 {
entry:
  %x = alloca ptr, align 8, addrspace(5)
  %partial = alloca ptr, align 8, addrspace(5)
  %n.addr = alloca i32, align 4, addrspace(5)
  %x.addr = alloca ptr, align 8, addrspace(5)
  %partial.addr = alloca ptr, align 8, addrspace(5)
  %tid = alloca i32, align 4, addrspace(5)
  %i = alloca i32, align 4, addrspace(5)
  %sum = alloca float, align 4, addrspace(5)
  %s = alloca i32, align 4, addrspace(5)
  %cleanup.dest.slot = alloca i32, align 4, addrspace(5)
  %x.ascast = addrspacecast ptr addrspace(5) %x to ptr
  %partial.ascast = addrspacecast ptr addrspace(5) %partial to ptr
  %n.addr.ascast = addrspacecast ptr addrspace(5) %n.addr to ptr
  %x.addr.ascast = addrspacecast ptr addrspace(5) %x.addr to ptr
  %partial.addr.ascast = addrspacecast ptr addrspace(5) %partial.addr to ptr
  %tid.ascast = addrspacecast ptr addrspace(5) %tid to ptr
  %i.ascast = addrspacecast ptr addrspace(5) %i to ptr
  %sum.ascast = addrspacecast ptr addrspace(5) %sum to ptr
  %s.ascast = addrspacecast ptr addrspace(5) %s to ptr
  store ptr addrspace(1) %x.coerce, ptr %x.ascast, align 8
  %x1 = load ptr, ptr %x.ascast, align 8, !tbaa !9
  store ptr addrspace(1) %partial.coerce, ptr %partial.ascast, align 8
  %partial2 = load ptr, ptr %partial.ascast, align 8, !tbaa !9
  store i32 %n, ptr %n.addr.ascast, align 4, !tbaa !5
  store ptr %x1, ptr %x.addr.ascast, align 8, !tbaa !9
  store ptr %partial2, ptr %partial.addr.ascast, align 8, !tbaa !9
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %tid) #5
  %call = call noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #6
  store i32 %call, ptr %tid.ascast, align 4, !tbaa !5
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %i) #5
  %call3 = call noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv() #6
  %call4 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #6
  %mul = mul i32 %call4, 2
  %mul5 = mul i32 %call3, %mul
  %0 = load i32, ptr %tid.ascast, align 4, !tbaa !5
  %add = add i32 %mul5, %0
  store i32 %add, ptr %i.ascast, align 4, !tbaa !5
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %sum) #5
  %1 = load i32, ptr %i.ascast, align 4, !tbaa !5
  %2 = load i32, ptr %n.addr.ascast, align 4, !tbaa !5
  %cmp = icmp ult i32 %1, %2
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %3 = load ptr, ptr %x.addr.ascast, align 8, !tbaa !9
  %4 = load i32, ptr %i.ascast, align 4, !tbaa !5
  %idxprom = zext i32 %4 to i64
  %arrayidx = getelementptr inbounds nuw float, ptr %3, i64 %idxprom
  %5 = load float, ptr %arrayidx, align 4, !tbaa !12
  br label %cond.end

cond.false:                                       ; preds = %entry
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi contract float [ %5, %cond.true ], [ 0.000000e+00, %cond.false ]
  store float %cond, ptr %sum.ascast, align 4, !tbaa !12
  %6 = load i32, ptr %i.ascast, align 4, !tbaa !5
  %call6 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #6
  %add7 = add i32 %6, %call6
  %7 = load i32, ptr %n.addr.ascast, align 4, !tbaa !5
  %cmp8 = icmp ult i32 %add7, %7
  br i1 %cmp8, label %if.then, label %if.end

if.then:                                          ; preds = %cond.end
  %8 = load ptr, ptr %x.addr.ascast, align 8, !tbaa !9
  %9 = load i32, ptr %i.ascast, align 4, !tbaa !5
  %call9 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #6
  %add10 = add i32 %9, %call9
  %idxprom11 = zext i32 %add10 to i64
  %arrayidx12 = getelementptr inbounds nuw float, ptr %8, i64 %idxprom11
  %10 = load float, ptr %arrayidx12, align 4, !tbaa !12
  %11 = load float, ptr %sum.ascast, align 4, !tbaa !12
  %add13 = fadd contract float %11, %10
  store float %add13, ptr %sum.ascast, align 4, !tbaa !12
  br label %if.end

if.end:                                           ; preds = %if.then, %cond.end
  %12 = load float, ptr %sum.ascast, align 4, !tbaa !12
  %13 = load i32, ptr %tid.ascast, align 4, !tbaa !5
  %idxprom14 = zext i32 %13 to i64
  %arrayidx15 = getelementptr inbounds nuw [128 x float], ptr addrspacecast (ptr addrspace(3) @_ZZ11reduce_treeE5sdata to ptr), i64 0, i64 %idxprom14
  store float %12, ptr %arrayidx15, align 4, !tbaa !12
  call void @_ZL13__syncthreadsv() #6
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %s) #5
  %call16 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #6
  %div = udiv i32 %call16, 2
  store i32 %div, ptr %s.ascast, align 4, !tbaa !5
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.end
  %14 = load i32, ptr %s.ascast, align 4, !tbaa !5
  %cmp17 = icmp ugt i32 %14, 0
  br i1 %cmp17, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %s) #5
  br label %for.end

for.body:                                         ; preds = %for.cond
  %15 = load i32, ptr %tid.ascast, align 4, !tbaa !5
  %16 = load i32, ptr %s.ascast, align 4, !tbaa !5
  %cmp18 = icmp ult i32 %15, %16
  br i1 %cmp18, label %if.then19, label %if.end26

if.then19:                                        ; preds = %for.body
  %17 = load i32, ptr %tid.ascast, align 4, !tbaa !5
  %18 = load i32, ptr %s.ascast, align 4, !tbaa !5
  %add20 = add i32 %17, %18
  %idxprom21 = zext i32 %add20 to i64
  %arrayidx22 = getelementptr inbounds nuw [128 x float], ptr addrspacecast (ptr addrspace(3) @_ZZ11reduce_treeE5sdata to ptr), i64 0, i64 %idxprom21
  %19 = load float, ptr %arrayidx22, align 4, !tbaa !12
  %20 = load i32, ptr %tid.ascast, align 4, !tbaa !5
  %idxprom23 = zext i32 %20 to i64
  %arrayidx24 = getelementptr inbounds nuw [128 x float], ptr addrspacecast (ptr addrspace(3) @_ZZ11reduce_treeE5sdata to ptr), i64 0, i64 %idxprom23
  %21 = load float, ptr %arrayidx24, align 4, !tbaa !12
  %add25 = fadd contract float %21, %19
  store float %add25, ptr %arrayidx24, align 4, !tbaa !12
  br label %if.end26

if.end26:                                         ; preds = %if.then19, %for.body
  call void @_ZL13__syncthreadsv() #6
  br label %for.inc

for.inc:                                          ; preds = %if.end26
  %22 = load i32, ptr %s.ascast, align 4, !tbaa !5
  %shr = lshr i32 %22, 1
  store i32 %shr, ptr %s.ascast, align 4, !tbaa !5
  br label %for.cond, !llvm.loop !14

for.end:                                          ; preds = %for.cond.cleanup
  %23 = load i32, ptr %tid.ascast, align 4, !tbaa !5
  %cmp27 = icmp eq i32 %23, 0
  br i1 %cmp27, label %if.then28, label %if.end32

if.then28:                                        ; preds = %for.end
  %24 = load float, ptr addrspacecast (ptr addrspace(3) @_ZZ11reduce_treeE5sdata to ptr), align 16, !tbaa !12
  %25 = load ptr, ptr %partial.addr.ascast, align 8, !tbaa !9
  %call29 = call noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv() #6
  %idxprom30 = zext i32 %call29 to i64
  %arrayidx31 = getelementptr inbounds nuw float, ptr %25, i64 %idxprom30
  store float %24, ptr %arrayidx31, align 4, !tbaa !12
  br label %if.end32

if.end32:                                         ; preds = %if.then28, %for.end
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %sum) #5
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %i) #5
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %tid) #5
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr hidden noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %retval = alloca i32, align 4, addrspace(5)
  %retval.ascast = addrspacecast ptr addrspace(5) %retval to ptr
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr hidden noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %retval = alloca i32, align 4, addrspace(5)
  %retval.ascast = addrspacecast ptr addrspace(5) %retval to ptr
  %0 = call i32 @llvm.amdgcn.workgroup.id.x()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr hidden noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %retval = alloca i32, align 4, addrspace(5)
  %retval.ascast = addrspacecast ptr addrspace(5) %retval to ptr
  %0 = call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %1 = getelementptr i8, ptr addrspace(4) %0, i32 12
  %2 = load i16, ptr addrspace(4) %1, align 2, !range !16, !invariant.load !17, !noundef !17
  %conv = zext i16 %2 to i32
  ret i32 %conv
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define internal void @_ZL13__syncthreadsv() #2 {
entry:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #3

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

attributes #0 = { convergent mustprogress norecurse nounwind "amdgpu-flat-work-group-size"="1,1024" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { alwaysinline convergent mustprogress nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nounwind willreturn }
attributes #5 = { nounwind }
attributes #6 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!2 = !{i32 1, !"wchar_size", i32 4}
!3 = !{i32 8, !"PIC Level", i32 2}
!4 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = !{!10, !10, i64 0}
!10 = !{!"p1 float", !11, i64 0}
!11 = !{!"any pointer", !7, i64 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"float", !7, i64 0}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.mustprogress"}
!16 = !{i16 1, i16 1025}
!17 = !{}
