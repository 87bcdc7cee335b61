; // C (M x N) = A (M x K) * B (K x N) through shared-memory tiles.
; #define TILE 16
;
; extern "C" __global__ void matmul_tiled(int M, int N, int K, const float *A, const float *B, float *C) {
;     __shared__ float As[TILE][TILE];
;     __shared__ float Bs[TILE][TILE];
;     int tx = threadIdx.x, ty = threadIdx.y;
;     int row = blockIdx.y * TILE + ty;
;     int col = blockIdx.x * TILE + tx;
;     float sum = 0.0f;
;
;     for (int t = 0; t < (K + TILE - 1) / TILE; t++) {
;         As[ty][tx] = (row < M && t * TILE + tx < K) ? A[row * K + t * TILE + tx] : 0.0f;
;         Bs[ty][tx] = (col < N && t * TILE + ty < K) ? B[(t * TILE + ty) * N + col] : 0.0f;
;         __syncthreads();
;         for (int k = 0; k < TILE; k++)
;             sum += As[ty][k] * Bs[k][tx];
;         __syncthreads();
;     }
;     if (row < M && col < N)
;         C[row * N + col] = sum;
; }

source_filename = "kernel.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.__builtin_threadIdx_t = type { i8 }
%struct.__builtin_blockIdx_t = type { i8 }

$_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv = comdat any

$_ZN21__builtin_threadIdx_t17__fetch_builtin_yEv = comdat any

$_ZN20__builtin_blockIdx_t17__fetch_builtin_yEv = comdat any

$_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv = comdat any

@_ZZ12matmul_tiledE2As = internal addrspace(3) global [16 x [16 x float]] undef, align 4
@_ZZ12matmul_tiledE2Bs = internal addrspace(3) global [16 x [16 x float]] undef, align 4
@threadIdx = extern_weak dso_local addrspace(1) global %struct.__builtin_threadIdx_t, align 1
@blockIdx = extern_weak dso_local addrspace(1) global %struct.__builtin_blockIdx_t, align 1

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @matmul_tiled(i32 noundef %M, i32 noundef %N, i32 noundef %K, ptr noundef %A, ptr noundef %B, ptr noundef %C) #0 {
entry:
  %M.addr = alloca i32, align 4
  %N.addr = alloca i32, align 4
  %K.addr = alloca i32, align 4
  %A.addr = alloca ptr, align 8
  %B.addr = alloca ptr, align 8
  %C.addr = alloca ptr, align 8
  %tx = alloca i32, align 4
  %ty = alloca i32, align 4
  %row = alloca i32, align 4
  %col = alloca i32, align 4
  %sum = alloca float, align 4
  %t = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %k = alloca i32, align 4
  store i32 %M, ptr %M.addr, align 4, !tbaa !4
  store i32 %N, ptr %N.addr, align 4, !tbaa !4
  store i32 %K, ptr %K.addr, align 4, !tbaa !4
  store ptr %A, ptr %A.addr, align 8, !tbaa !8
  store ptr %B, ptr %B.addr, align 8, !tbaa !8
  store ptr %C, ptr %C.addr, align 8, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr %tx) #5
  %call = call noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #6
  store i32 %call, ptr %tx, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %ty) #5
  %call1 = call noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_yEv() #6
  store i32 %call1, ptr %ty, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %row) #5
  %call2 = call noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_yEv() #6
  %mul = mul i32 %call2, 16
  %0 = load i32, ptr %ty, align 4, !tbaa !4
  %add = add i32 %mul, %0
  store i32 %add, ptr %row, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %col) #5
  %call3 = call noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv() #6
  %mul4 = mul i32 %call3, 16
  %1 = load i32, ptr %tx, align 4, !tbaa !4
  %add5 = add i32 %mul4, %1
  store i32 %add5, ptr %col, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %sum) #5
  store float 0.000000e+00, ptr %sum, align 4, !tbaa !11
  call void @llvm.lifetime.start.p0(ptr %t) #5
  store i32 0, ptr %t, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc52, %entry
  %2 = load i32, ptr %t, align 4, !tbaa !4
  %3 = load i32, ptr %K.addr, align 4, !tbaa !4
  %add6 = add nsw i32 %3, 16
  %sub = sub nsw i32 %add6, 1
  %div = sdiv i32 %sub, 16
  %cmp = icmp slt i32 %2, %div
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %t) #5
  br label %for.end54

for.body:                                         ; preds = %for.cond
  %4 = load i32, ptr %row, align 4, !tbaa !4
  %5 = load i32, ptr %M.addr, align 4, !tbaa !4
  %cmp7 = icmp slt i32 %4, %5
  br i1 %cmp7, label %land.lhs.true, label %cond.false

land.lhs.true:                                    ; preds = %for.body
  %6 = load i32, ptr %t, align 4, !tbaa !4
  %mul8 = mul nsw i32 %6, 16
  %7 = load i32, ptr %tx, align 4, !tbaa !4
  %add9 = add nsw i32 %mul8, %7
  %8 = load i32, ptr %K.addr, align 4, !tbaa !4
  %cmp10 = icmp slt i32 %add9, %8
  br i1 %cmp10, label %cond.true, label %cond.false

cond.true:                                        ; preds = %land.lhs.true
  %9 = load ptr, ptr %A.addr, align 8, !tbaa !8
  %10 = load i32, ptr %row, align 4, !tbaa !4
  %11 = load i32, ptr %K.addr, align 4, !tbaa !4
  %mul11 = mul nsw i32 %10, %11
  %12 = load i32, ptr %t, align 4, !tbaa !4
  %mul12 = mul nsw i32 %12, 16
  %add13 = add nsw i32 %mul11, %mul12
  %13 = load i32, ptr %tx, align 4, !tbaa !4
  %add14 = add nsw i32 %add13, %13
  %idxprom = sext i32 %add14 to i64
  %arrayidx = getelementptr inbounds float, ptr %9, i64 %idxprom
  %14 = load float, ptr %arrayidx, align 4, !tbaa !11
  br label %cond.end

cond.false:                                       ; preds = %land.lhs.true, %for.body
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi contract float [ %14, %cond.true ], [ 0.000000e+00, %cond.false ]
  %15 = load i32, ptr %ty, align 4, !tbaa !4
  %idxprom15 = sext i32 %15 to i64
  %arrayidx16 = getelementptr inbounds [16 x [16 x float]], ptr addrspacecast (ptr addrspace(3) @_ZZ12matmul_tiledE2As to ptr), i64 0, i64 %idxprom15
  %16 = load i32, ptr %tx, align 4, !tbaa !4
  %idxprom17 = sext i32 %16 to i64
  %arrayidx18 = getelementptr inbounds [16 x float], ptr %arrayidx16, i64 0, i64 %idxprom17
  store float %cond, ptr %arrayidx18, align 4, !tbaa !11
  %17 = load i32, ptr %col, align 4, !tbaa !4
  %18 = load i32, ptr %N.addr, align 4, !tbaa !4
  %cmp19 = icmp slt i32 %17, %18
  br i1 %cmp19, label %land.lhs.true20, label %cond.false31

land.lhs.true20:                                  ; preds = %cond.end
  %19 = load i32, ptr %t, align 4, !tbaa !4
  %mul21 = mul nsw i32 %19, 16
  %20 = load i32, ptr %ty, align 4, !tbaa !4
  %add22 = add nsw i32 %mul21, %20
  %21 = load i32, ptr %K.addr, align 4, !tbaa !4
  %cmp23 = icmp slt i32 %add22, %21
  br i1 %cmp23, label %cond.true24, label %cond.false31

cond.true24:                                      ; preds = %land.lhs.true20
  %22 = load ptr, ptr %B.addr, align 8, !tbaa !8
  %23 = load i32, ptr %t, align 4, !tbaa !4
  %mul25 = mul nsw i32 %23, 16
  %24 = load i32, ptr %ty, align 4, !tbaa !4
  %add26 = add nsw i32 %mul25, %24
  %25 = load i32, ptr %N.addr, align 4, !tbaa !4
  %mul27 = mul nsw i32 %add26, %25
  %26 = load i32, ptr %col, align 4, !tbaa !4
  %add28 = add nsw i32 %mul27, %26
  %idxprom29 = sext i32 %add28 to i64
  %arrayidx30 = getelementptr inbounds float, ptr %22, i64 %idxprom29
  %27 = load float, ptr %arrayidx30, align 4, !tbaa !11
  br label %cond.end32

cond.false31:                                     ; preds = %land.lhs.true20, %cond.end
  br label %cond.end32

cond.end32:                                       ; preds = %cond.false31, %cond.true24
  %cond33 = phi contract float [ %27, %cond.true24 ], [ 0.000000e+00, %cond.false31 ]
  %28 = load i32, ptr %ty, align 4, !tbaa !4
  %idxprom34 = sext i32 %28 to i64
  %arrayidx35 = getelementptr inbounds [16 x [16 x float]], ptr addrspacecast (ptr addrspace(3) @_ZZ12matmul_tiledE2Bs to ptr), i64 0, i64 %idxprom34
  %29 = load i32, ptr %tx, align 4, !tbaa !4
  %idxprom36 = sext i32 %29 to i64
  %arrayidx37 = getelementptr inbounds [16 x float], ptr %arrayidx35, i64 0, i64 %idxprom36
  store float %cond33, ptr %arrayidx37, align 4, !tbaa !11
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.lifetime.start.p0(ptr %k) #5
  store i32 0, ptr %k, align 4, !tbaa !4
  br label %for.cond38

for.cond38:                                       ; preds = %for.inc, %cond.end32
  %30 = load i32, ptr %k, align 4, !tbaa !4
  %cmp39 = icmp slt i32 %30, 16
  br i1 %cmp39, label %for.body41, label %for.cond.cleanup40

for.cond.cleanup40:                               ; preds = %for.cond38
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %k) #5
  br label %for.end

for.body41:                                       ; preds = %for.cond38
  %31 = load i32, ptr %ty, align 4, !tbaa !4
  %idxprom42 = sext i32 %31 to i64
  %arrayidx43 = getelementptr inbounds [16 x [16 x float]], ptr addrspacecast (ptr addrspace(3) @_ZZ12matmul_tiledE2As to ptr), i64 0, i64 %idxprom42
  %32 = load i32, ptr %k, align 4, !tbaa !4
  %idxprom44 = sext i32 %32 to i64
  %arrayidx45 = getelementptr inbounds [16 x float], ptr %arrayidx43, i64 0, i64 %idxprom44
  %33 = load float, ptr %arrayidx45, align 4, !tbaa !11
  %34 = load i32, ptr %k, align 4, !tbaa !4
  %idxprom46 = sext i32 %34 to i64
  %arrayidx47 = getelementptr inbounds [16 x [16 x float]], ptr addrspacecast (ptr addrspace(3) @_ZZ12matmul_tiledE2Bs to ptr), i64 0, i64 %idxprom46
  %35 = load i32, ptr %tx, align 4, !tbaa !4
  %idxprom48 = sext i32 %35 to i64
  %arrayidx49 = getelementptr inbounds [16 x float], ptr %arrayidx47, i64 0, i64 %idxprom48
  %36 = load float, ptr %arrayidx49, align 4, !tbaa !11
  %mul50 = fmul contract float %33, %36
  %37 = load float, ptr %sum, align 4, !tbaa !11
  %add51 = fadd contract float %37, %mul50
  store float %add51, ptr %sum, align 4, !tbaa !11
  br label %for.inc

for.inc:                                          ; preds = %for.body41
  %38 = load i32, ptr %k, align 4, !tbaa !4
  %inc = add nsw i32 %38, 1
  store i32 %inc, ptr %k, align 4, !tbaa !4
  br label %for.cond38, !llvm.loop !13

for.end:                                          ; preds = %for.cond.cleanup40
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %for.inc52

for.inc52:                                        ; preds = %for.end
  %39 = load i32, ptr %t, align 4, !tbaa !4
  %inc53 = add nsw i32 %39, 1
  store i32 %inc53, ptr %t, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !15

for.end54:                                        ; preds = %for.cond.cleanup
  %40 = load i32, ptr %row, align 4, !tbaa !4
  %41 = load i32, ptr %M.addr, align 4, !tbaa !4
  %cmp55 = icmp slt i32 %40, %41
  br i1 %cmp55, label %land.lhs.true56, label %if.end

land.lhs.true56:                                  ; preds = %for.end54
  %42 = load i32, ptr %col, align 4, !tbaa !4
  %43 = load i32, ptr %N.addr, align 4, !tbaa !4
  %cmp57 = icmp slt i32 %42, %43
  br i1 %cmp57, label %if.then, label %if.end

if.then:                                          ; preds = %land.lhs.true56
  %44 = load float, ptr %sum, align 4, !tbaa !11
  %45 = load ptr, ptr %C.addr, align 8, !tbaa !8
  %46 = load i32, ptr %row, align 4, !tbaa !4
  %47 = load i32, ptr %N.addr, align 4, !tbaa !4
  %mul58 = mul nsw i32 %46, %47
  %48 = load i32, ptr %col, align 4, !tbaa !4
  %add59 = add nsw i32 %mul58, %48
  %idxprom60 = sext i32 %add59 to i64
  %arrayidx61 = getelementptr inbounds float, ptr %45, i64 %idxprom60
  store float %44, ptr %arrayidx61, align 4, !tbaa !11
  br label %if.end

if.end:                                           ; preds = %if.then, %land.lhs.true56, %for.end54
  call void @llvm.lifetime.end.p0(ptr %sum) #5
  call void @llvm.lifetime.end.p0(ptr %col) #5
  call void @llvm.lifetime.end.p0(ptr %row) #5
  call void @llvm.lifetime.end.p0(ptr %ty) #5
  call void @llvm.lifetime.end.p0(ptr %tx) #5
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_yEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_yEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  ret i32 %0
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.y() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #4

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { alwaysinline convergent mustprogress nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nounwind }
attributes #6 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"p1 float", !10, i64 0}
!10 = !{!"any pointer", !6, i64 0}
!11 = !{!12, !12, i64 0}
!12 = !{!"float", !6, i64 0}
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.mustprogress"}
!15 = distinct !{!15, !14}
