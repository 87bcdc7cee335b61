; // Per-block histogram in shared memory, merged into the global one; also the overall range.
; #define BINS 40
;
; extern "C" __global__ void histogram(int n, int lo, int bin_width, const int *values,
;                                      unsigned int *bins, int *range) {
;     __shared__ unsigned int local_bins[BINS];
;     for (int b = threadIdx.x; b < BINS; b += blockDim.x)
;         local_bins[b] = 0;
;     __syncthreads();
;
;     for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
;         int v = values[i];
;         atomicMin(&range[0], v);
;         atomicMax(&range[1], v);
;         if (v >= lo && v < lo + BINS * bin_width)
;             atomicAdd(&local_bins[(v - lo) / bin_width], 1u);
;     }
;     __syncthreads();
;
;     for (int b = threadIdx.x; b < BINS; b += blockDim.x)
;         if (local_bins[b] != 0)
;             atomicAdd(&bins[b], local_bins[b]);
; }

source_filename = "kernel.cu"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.__builtin_threadIdx_t = type { i8 }
%struct.__builtin_blockDim_t = type { i8 }
%struct.__builtin_blockIdx_t = type { i8 }
%struct.__builtin_gridDim_t = type { i8 }

$_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv = comdat any

$_ZN20__builtin_blockDim_t17__fetch_builtin_xEv = comdat any

$_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv = comdat any

$_ZN19__builtin_gridDim_t17__fetch_builtin_xEv = comdat any

@_ZZ9histogramE10local_bins = internal addrspace(3) global [40 x i32] undef, align 16
@threadIdx = extern_weak dso_local protected addrspace(1) global %struct.__builtin_threadIdx_t, align 1
@blockDim = extern_weak dso_local protected addrspace(1) global %struct.__builtin_blockDim_t, align 1
@blockIdx = extern_weak dso_local protected addrspace(1) global %struct.__builtin_blockIdx_t, align 1
@gridDim = extern_weak dso_local protected addrspace(1) global %struct.__builtin_gridDim_t, align 1
@.str = private unnamed_addr addrspace(4) constant [10 x i8] c"workgroup\00", align 1
@__hip_cuid_935fd0740338919a = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_935fd0740338919a to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress norecurse nounwind
define protected amdgpu_kernel void @histogram(i32 noundef %n, i32 noundef %lo, i32 noundef %bin_width, ptr addrspace(1) noundef %values.coerce, ptr addrspace(1) noundef %bins.coerce, ptr addrspace(1) noundef %range.coerce) #0 {
entry:
  %values = alloca ptr, align 8, addrspace(5)
  %bins = alloca ptr, align 8, addrspace(5)
  %range = alloca ptr, align 8, addrspace(5)
  %n.addr = alloca i32, align 4, addrspace(5)
  %lo.addr = alloca i32, align 4, addrspace(5)
  %bin_width.addr = alloca i32, align 4, addrspace(5)
  %values.addr = alloca ptr, align 8, addrspace(5)
  %bins.addr = alloca ptr, align 8, addrspace(5)
  %range.addr = alloca ptr, align 8, addrspace(5)
  %b = alloca i32, align 4, addrspace(5)
  %cleanup.dest.slot = alloca i32, align 4, addrspace(5)
  %i = alloca i32, align 4, addrspace(5)
  %cleanup.dest.slot12 = alloca i32, align 4, addrspace(5)
  %v = alloca i32, align 4, addrspace(5)
  %b33 = alloca i32, align 4, addrspace(5)
  %cleanup.dest.slot38 = alloca i32, align 4, addrspace(5)
  %values.ascast = addrspacecast ptr addrspace(5) %values to ptr
  %bins.ascast = addrspacecast ptr addrspace(5) %bins to ptr
  %range.ascast = addrspacecast ptr addrspace(5) %range to ptr
  %n.addr.ascast = addrspacecast ptr addrspace(5) %n.addr to ptr
  %lo.addr.ascast = addrspacecast ptr addrspace(5) %lo.addr to ptr
  %bin_width.addr.ascast = addrspacecast ptr addrspace(5) %bin_width.addr to ptr
  %values.addr.ascast = addrspacecast ptr addrspace(5) %values.addr to ptr
  %bins.addr.ascast = addrspacecast ptr addrspace(5) %bins.addr to ptr
  %range.addr.ascast = addrspacecast ptr addrspace(5) %range.addr to ptr
  %b.ascast = addrspacecast ptr addrspace(5) %b to ptr
  %i.ascast = addrspacecast ptr addrspace(5) %i to ptr
  %v.ascast = addrspacecast ptr addrspace(5) %v to ptr
  %b33.ascast = addrspacecast ptr addrspace(5) %b33 to ptr
  store ptr addrspace(1) %values.coerce, ptr %values.ascast, align 8
  %values1 = load ptr, ptr %values.ascast, align 8, !tbaa !9
  store ptr addrspace(1) %bins.coerce, ptr %bins.ascast, align 8
  %bins2 = load ptr, ptr %bins.ascast, align 8, !tbaa !9
  store ptr addrspace(1) %range.coerce, ptr %range.ascast, align 8
  %range3 = load ptr, ptr %range.ascast, align 8, !tbaa !9
  store i32 %n, ptr %n.addr.ascast, align 4, !tbaa !5
  store i32 %lo, ptr %lo.addr.ascast, align 4, !tbaa !5
  store i32 %bin_width, ptr %bin_width.addr.ascast, align 4, !tbaa !5
  store ptr %values1, ptr %values.addr.ascast, align 8, !tbaa !9
  store ptr %bins2, ptr %bins.addr.ascast, align 8, !tbaa !9
  store ptr %range3, ptr %range.addr.ascast, align 8, !tbaa !9
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %b) #5
  %call = call noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #6
  store i32 %call, ptr %b.ascast, align 4, !tbaa !5
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %b.ascast, align 4, !tbaa !5
  %cmp = icmp slt i32 %0, 40
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %b) #5
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load i32, ptr %b.ascast, align 4, !tbaa !5
  %idxprom = sext i32 %1 to i64
  %arrayidx = getelementptr inbounds [40 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ9histogramE10local_bins to ptr), i64 0, i64 %idxprom
  store i32 0, ptr %arrayidx, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %call4 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #6
  %2 = load i32, ptr %b.ascast, align 4, !tbaa !5
  %add = add i32 %2, %call4
  store i32 %add, ptr %b.ascast, align 4, !tbaa !5
  br label %for.cond, !llvm.loop !12

for.end:                                          ; preds = %for.cond.cleanup
  call void @_ZL13__syncthreadsv() #6
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %i) #5
  %call5 = call noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv() #6
  %call6 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #6
  %mul = mul i32 %call5, %call6
  %call7 = call noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #6
  %add8 = add i32 %mul, %call7
  store i32 %add8, ptr %i.ascast, align 4, !tbaa !5
  br label %for.cond9

for.cond9:                                        ; preds = %for.inc27, %for.end
  %3 = load i32, ptr %i.ascast, align 4, !tbaa !5
  %4 = load i32, ptr %n.addr.ascast, align 4, !tbaa !5
  %cmp10 = icmp slt i32 %3, %4
  br i1 %cmp10, label %for.body13, label %for.cond.cleanup11

for.cond.cleanup11:                               ; preds = %for.cond9
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %i) #5
  br label %for.end32

for.body13:                                       ; preds = %for.cond9
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %v) #5
  %5 = load ptr, ptr %values.addr.ascast, align 8, !tbaa !9
  %6 = load i32, ptr %i.ascast, align 4, !tbaa !5
  %idxprom14 = sext i32 %6 to i64
  %arrayidx15 = getelementptr inbounds i32, ptr %5, i64 %idxprom14
  %7 = load i32, ptr %arrayidx15, align 4, !tbaa !5
  store i32 %7, ptr %v.ascast, align 4, !tbaa !5
  %8 = load ptr, ptr %range.addr.ascast, align 8, !tbaa !9
  %arrayidx16 = getelementptr inbounds i32, ptr %8, i64 0
  %9 = load i32, ptr %v.ascast, align 4, !tbaa !5
  %call17 = call noundef i32 @_ZL9atomicMinPii(ptr noundef %arrayidx16, i32 noundef %9) #6
  %10 = load ptr, ptr %range.addr.ascast, align 8, !tbaa !9
  %arrayidx18 = getelementptr inbounds i32, ptr %10, i64 1
  %11 = load i32, ptr %v.ascast, align 4, !tbaa !5
  %call19 = call noundef i32 @_ZL9atomicMaxPii(ptr noundef %arrayidx18, i32 noundef %11) #6
  %12 = load i32, ptr %v.ascast, align 4, !tbaa !5
  %13 = load i32, ptr %lo.addr.ascast, align 4, !tbaa !5
  %cmp20 = icmp sge i32 %12, %13
  br i1 %cmp20, label %land.lhs.true, label %if.end

land.lhs.true:                                    ; preds = %for.body13
  %14 = load i32, ptr %v.ascast, align 4, !tbaa !5
  %15 = load i32, ptr %lo.addr.ascast, align 4, !tbaa !5
  %16 = load i32, ptr %bin_width.addr.ascast, align 4, !tbaa !5
  %mul21 = mul nsw i32 40, %16
  %add22 = add nsw i32 %15, %mul21
  %cmp23 = icmp slt i32 %14, %add22
  br i1 %cmp23, label %if.then, label %if.end

if.then:                                          ; preds = %land.lhs.true
  %17 = load i32, ptr %v.ascast, align 4, !tbaa !5
  %18 = load i32, ptr %lo.addr.ascast, align 4, !tbaa !5
  %sub = sub nsw i32 %17, %18
  %19 = load i32, ptr %bin_width.addr.ascast, align 4, !tbaa !5
  %div = sdiv i32 %sub, %19
  %idxprom24 = sext i32 %div to i64
  %arrayidx25 = getelementptr inbounds [40 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ9histogramE10local_bins to ptr), i64 0, i64 %idxprom24
  %call26 = call noundef i32 @_ZL9atomicAddPjj(ptr noundef %arrayidx25, i32 noundef 1) #6
  br label %if.end

if.end:                                           ; preds = %if.then, %land.lhs.true, %for.body13
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %v) #5
  br label %for.inc27

for.inc27:                                        ; preds = %if.end
  %call28 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #6
  %call29 = call noundef i32 @_ZN19__builtin_gridDim_t17__fetch_builtin_xEv() #6
  %mul30 = mul i32 %call28, %call29
  %20 = load i32, ptr %i.ascast, align 4, !tbaa !5
  %add31 = add i32 %20, %mul30
  store i32 %add31, ptr %i.ascast, align 4, !tbaa !5
  br label %for.cond9, !llvm.loop !14

for.end32:                                        ; preds = %for.cond.cleanup11
  call void @_ZL13__syncthreadsv() #6
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %b33) #5
  %call34 = call noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #6
  store i32 %call34, ptr %b33.ascast, align 4, !tbaa !5
  br label %for.cond35

for.cond35:                                       ; preds = %for.inc50, %for.end32
  %21 = load i32, ptr %b33.ascast, align 4, !tbaa !5
  %cmp36 = icmp slt i32 %21, 40
  br i1 %cmp36, label %for.body39, label %for.cond.cleanup37

for.cond.cleanup37:                               ; preds = %for.cond35
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %b33) #5
  br label %for.end53

for.body39:                                       ; preds = %for.cond35
  %22 = load i32, ptr %b33.ascast, align 4, !tbaa !5
  %idxprom40 = sext i32 %22 to i64
  %arrayidx41 = getelementptr inbounds [40 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ9histogramE10local_bins to ptr), i64 0, i64 %idxprom40
  %23 = load i32, ptr %arrayidx41, align 4, !tbaa !5
  %cmp42 = icmp ne i32 %23, 0
  br i1 %cmp42, label %if.then43, label %if.end49

if.then43:                                        ; preds = %for.body39
  %24 = load ptr, ptr %bins.addr.ascast, align 8, !tbaa !9
  %25 = load i32, ptr %b33.ascast, align 4, !tbaa !5
  %idxprom44 = sext i32 %25 to i64
  %arrayidx45 = getelementptr inbounds i32, ptr %24, i64 %idxprom44
  %26 = load i32, ptr %b33.ascast, align 4, !tbaa !5
  %idxprom46 = sext i32 %26 to i64
  %arrayidx47 = getelementptr inbounds [40 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ9histogramE10local_bins to ptr), i64 0, i64 %idxprom46
  %27 = load i32, ptr %arrayidx47, align 4, !tbaa !5
  %call48 = call noundef i32 @_ZL9atomicAddPjj(ptr noundef %arrayidx45, i32 noundef %27) #6
  br label %if.end49

if.end49:                                         ; preds = %if.then43, %for.body39
  br label %for.inc50

for.inc50:                                        ; preds = %if.end49
  %call51 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #6
  %28 = load i32, ptr %b33.ascast, align 4, !tbaa !5
  %add52 = add i32 %28, %call51
  store i32 %add52, ptr %b33.ascast, align 4, !tbaa !5
  br label %for.cond35, !llvm.loop !15

for.end53:                                        ; preds = %for.cond.cleanup37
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

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: alwaysinline convergent mustprogress nounwind
define internal void @_ZL13__syncthreadsv() #2 {
entry:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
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
define internal noundef i32 @_ZL9atomicMinPii(ptr noundef %p, i32 noundef %v) #2 {
entry:
  %retval = alloca i32, align 4, addrspace(5)
  %p.addr = alloca ptr, align 8, addrspace(5)
  %v.addr = alloca i32, align 4, addrspace(5)
  %.atomictmp = alloca i32, align 4, addrspace(5)
  %atomic-temp = alloca i32, align 4, addrspace(5)
  %retval.ascast = addrspacecast ptr addrspace(5) %retval to ptr
  %p.addr.ascast = addrspacecast ptr addrspace(5) %p.addr to ptr
  %v.addr.ascast = addrspacecast ptr addrspace(5) %v.addr to ptr
  %.atomictmp.ascast = addrspacecast ptr addrspace(5) %.atomictmp to ptr
  %atomic-temp.ascast = addrspacecast ptr addrspace(5) %atomic-temp to ptr
  store ptr %p, ptr %p.addr.ascast, align 8, !tbaa !9
  store i32 %v, ptr %v.addr.ascast, align 4, !tbaa !5
  %0 = load ptr, ptr %p.addr.ascast, align 8, !tbaa !9
  %1 = load i32, ptr %v.addr.ascast, align 4, !tbaa !5
  store i32 %1, ptr %.atomictmp.ascast, align 4, !tbaa !5
  %2 = load i32, ptr %.atomictmp.ascast, align 4
  %3 = atomicrmw min ptr %0, i32 %2 syncscope("agent") monotonic, align 4, !noalias.addrspace !18, !amdgpu.no.fine.grained.memory !17, !amdgpu.no.remote.memory !17
  store i32 %3, ptr %atomic-temp.ascast, align 4
  %4 = load i32, ptr %atomic-temp.ascast, align 4, !tbaa !5
  ret i32 %4
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define internal noundef i32 @_ZL9atomicMaxPii(ptr noundef %p, i32 noundef %v) #2 {
entry:
  %retval = alloca i32, align 4, addrspace(5)
  %p.addr = alloca ptr, align 8, addrspace(5)
  %v.addr = alloca i32, align 4, addrspace(5)
  %.atomictmp = alloca i32, align 4, addrspace(5)
  %atomic-temp = alloca i32, align 4, addrspace(5)
  %retval.ascast = addrspacecast ptr addrspace(5) %retval to ptr
  %p.addr.ascast = addrspacecast ptr addrspace(5) %p.addr to ptr
  %v.addr.ascast = addrspacecast ptr addrspace(5) %v.addr to ptr
  %.atomictmp.ascast = addrspacecast ptr addrspace(5) %.atomictmp to ptr
  %atomic-temp.ascast = addrspacecast ptr addrspace(5) %atomic-temp to ptr
  store ptr %p, ptr %p.addr.ascast, align 8, !tbaa !9
  store i32 %v, ptr %v.addr.ascast, align 4, !tbaa !5
  %0 = load ptr, ptr %p.addr.ascast, align 8, !tbaa !9
  %1 = load i32, ptr %v.addr.ascast, align 4, !tbaa !5
  store i32 %1, ptr %.atomictmp.ascast, align 4, !tbaa !5
  %2 = load i32, ptr %.atomictmp.ascast, align 4
  %3 = atomicrmw max ptr %0, i32 %2 syncscope("agent") monotonic, align 4, !noalias.addrspace !18, !amdgpu.no.fine.grained.memory !17, !amdgpu.no.remote.memory !17
  store i32 %3, ptr %atomic-temp.ascast, align 4
  %4 = load i32, ptr %atomic-temp.ascast, align 4, !tbaa !5
  ret i32 %4
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define internal noundef i32 @_ZL9atomicAddPjj(ptr noundef %p, i32 noundef %v) #2 {
entry:
  %retval = alloca i32, align 4, addrspace(5)
  %p.addr = alloca ptr, align 8, addrspace(5)
  %v.addr = alloca i32, align 4, addrspace(5)
  %.atomictmp = alloca i32, align 4, addrspace(5)
  %atomic-temp = alloca i32, align 4, addrspace(5)
  %retval.ascast = addrspacecast ptr addrspace(5) %retval to ptr
  %p.addr.ascast = addrspacecast ptr addrspace(5) %p.addr to ptr
  %v.addr.ascast = addrspacecast ptr addrspace(5) %v.addr to ptr
  %.atomictmp.ascast = addrspacecast ptr addrspace(5) %.atomictmp to ptr
  %atomic-temp.ascast = addrspacecast ptr addrspace(5) %atomic-temp to ptr
  store ptr %p, ptr %p.addr.ascast, align 8, !tbaa !9
  store i32 %v, ptr %v.addr.ascast, align 4, !tbaa !5
  %0 = load ptr, ptr %p.addr.ascast, align 8, !tbaa !9
  %1 = load i32, ptr %v.addr.ascast, align 4, !tbaa !5
  store i32 %1, ptr %.atomictmp.ascast, align 4, !tbaa !5
  %2 = load i32, ptr %.atomictmp.ascast, align 4
  %3 = atomicrmw add ptr %0, i32 %2 syncscope("agent") monotonic, align 4, !noalias.addrspace !18, !amdgpu.no.fine.grained.memory !17, !amdgpu.no.remote.memory !17
  store i32 %3, ptr %atomic-temp.ascast, align 4
  %4 = load i32, ptr %atomic-temp.ascast, align 4, !tbaa !5
  ret i32 %4
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr hidden noundef i32 @_ZN19__builtin_gridDim_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %retval = alloca i32, align 4, addrspace(5)
  %retval.ascast = addrspacecast ptr addrspace(5) %retval to ptr
  %0 = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %arrayidx = getelementptr inbounds i32, ptr addrspace(4) %0, i64 0
  %1 = load i32, ptr addrspace(4) %arrayidx, align 4, !tbaa !5
  ret i32 %1
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #3

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #3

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
!10 = !{!"p1 int", !11, i64 0}
!11 = !{!"any pointer", !7, i64 0}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.mustprogress"}
!14 = distinct !{!14, !13}
!15 = distinct !{!15, !13}
!16 = !{i16 1, i16 1025}
!17 = !{}
!18 = !{i32 5, i32 6}
