; // Escape times in fixed point with 12 fractional bits, so that they are exact.
; #define FRAC 12
;
; extern "C" __global__ void mandelbrot(int width, int height, int x0, int y0, int step, int max_iter, int *iters) {
;     int px = blockIdx.x * blockDim.x + threadIdx.x;
;     int py = blockIdx.y * blockDim.y + threadIdx.y;
;     if (px >= width || py >= height)
;         return;
;
;     int cr = x0 + px * step, ci = y0 + py * step;
;     int zr = 0, zi = 0, it;
;     for (it = 0; it < max_iter; it++) {
;         int zr2 = (zr * zr) >> FRAC;
;         int zi2 = (zi * zi) >> FRAC;
;         if (zr2 + zi2 > (4 << FRAC))
;             break;
;         zi = ((zr * zi) >> (FRAC - 1)) + ci;
;         zr = zr2 - zi2 + cr;
;     }
;     iters[py * width + px] = it;
; }

source_filename = "kernel.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.__builtin_blockIdx_t = type { i8 }
%struct.__builtin_blockDim_t = type { i8 }
%struct.__builtin_threadIdx_t = type { i8 }

$_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv = comdat any

$_ZN20__builtin_blockDim_t17__fetch_builtin_xEv = comdat any

$_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv = comdat any

$_ZN20__builtin_blockIdx_t17__fetch_builtin_yEv = comdat any

$_ZN20__builtin_blockDim_t17__fetch_builtin_yEv = comdat any

$_ZN21__builtin_threadIdx_t17__fetch_builtin_yEv = comdat any

@blockIdx = extern_weak dso_local addrspace(1) global %struct.__builtin_blockIdx_t, align 1
@blockDim = extern_weak dso_local addrspace(1) global %struct.__builtin_blockDim_t, align 1
@threadIdx = extern_weak dso_local addrspace(1) global %struct.__builtin_threadIdx_t, align 1

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @mandelbrot(i32 noundef %width, i32 noundef %height, i32 noundef %x0, i32 noundef %y0, i32 noundef %step, i32 noundef %max_iter, ptr noundef %iters) #0 {
entry:
  %width.addr = alloca i32, align 4
  %height.addr = alloca i32, align 4
  %x0.addr = alloca i32, align 4
  %y0.addr = alloca i32, align 4
  %step.addr = alloca i32, align 4
  %max_iter.addr = alloca i32, align 4
  %iters.addr = alloca ptr, align 8
  %px = alloca i32, align 4
  %py = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %cr = alloca i32, align 4
  %ci = alloca i32, align 4
  %zr = alloca i32, align 4
  %zi = alloca i32, align 4
  %it = alloca i32, align 4
  %zr2 = alloca i32, align 4
  %zi2 = alloca i32, align 4
  store i32 %width, ptr %width.addr, align 4, !tbaa !4
  store i32 %height, ptr %height.addr, align 4, !tbaa !4
  store i32 %x0, ptr %x0.addr, align 4, !tbaa !4
  store i32 %y0, ptr %y0.addr, align 4, !tbaa !4
  store i32 %step, ptr %step.addr, align 4, !tbaa !4
  store i32 %max_iter, ptr %max_iter.addr, align 4, !tbaa !4
  store ptr %iters, ptr %iters.addr, align 8, !tbaa !8
  call void @llvm.lifetime.start.p0(ptr %px) #4
  %call = call noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv() #5
  %call1 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #5
  %mul = mul i32 %call, %call1
  %call2 = call noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #5
  %add = add i32 %mul, %call2
  store i32 %add, ptr %px, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %py) #4
  %call3 = call noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_yEv() #5
  %call4 = call noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_yEv() #5
  %mul5 = mul i32 %call3, %call4
  %call6 = call noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_yEv() #5
  %add7 = add i32 %mul5, %call6
  store i32 %add7, ptr %py, align 4, !tbaa !4
  %0 = load i32, ptr %px, align 4, !tbaa !4
  %1 = load i32, ptr %width.addr, align 4, !tbaa !4
  %cmp = icmp sge i32 %0, %1
  br i1 %cmp, label %if.then, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %entry
  %2 = load i32, ptr %py, align 4, !tbaa !4
  %3 = load i32, ptr %height.addr, align 4, !tbaa !4
  %cmp8 = icmp sge i32 %2, %3
  br i1 %cmp8, label %if.then, label %if.end

if.then:                                          ; preds = %lor.lhs.false, %entry
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup28

if.end:                                           ; preds = %lor.lhs.false
  call void @llvm.lifetime.start.p0(ptr %cr) #4
  %4 = load i32, ptr %x0.addr, align 4, !tbaa !4
  %5 = load i32, ptr %px, align 4, !tbaa !4
  %6 = load i32, ptr %step.addr, align 4, !tbaa !4
  %mul9 = mul nsw i32 %5, %6
  %add10 = add nsw i32 %4, %mul9
  store i32 %add10, ptr %cr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %ci) #4
  %7 = load i32, ptr %y0.addr, align 4, !tbaa !4
  %8 = load i32, ptr %py, align 4, !tbaa !4
  %9 = load i32, ptr %step.addr, align 4, !tbaa !4
  %mul11 = mul nsw i32 %8, %9
  %add12 = add nsw i32 %7, %mul11
  store i32 %add12, ptr %ci, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %zr) #4
  store i32 0, ptr %zr, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %zi) #4
  store i32 0, ptr %zi, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %it) #4
  store i32 0, ptr %it, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.end
  %10 = load i32, ptr %it, align 4, !tbaa !4
  %11 = load i32, ptr %max_iter.addr, align 4, !tbaa !4
  %cmp13 = icmp slt i32 %10, %11
  br i1 %cmp13, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %zr2) #4
  %12 = load i32, ptr %zr, align 4, !tbaa !4
  %13 = load i32, ptr %zr, align 4, !tbaa !4
  %mul14 = mul nsw i32 %12, %13
  %shr = ashr i32 %mul14, 12
  store i32 %shr, ptr %zr2, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr %zi2) #4
  %14 = load i32, ptr %zi, align 4, !tbaa !4
  %15 = load i32, ptr %zi, align 4, !tbaa !4
  %mul15 = mul nsw i32 %14, %15
  %shr16 = ashr i32 %mul15, 12
  store i32 %shr16, ptr %zi2, align 4, !tbaa !4
  %16 = load i32, ptr %zr2, align 4, !tbaa !4
  %17 = load i32, ptr %zi2, align 4, !tbaa !4
  %add17 = add nsw i32 %16, %17
  %cmp18 = icmp sgt i32 %add17, 16384
  br i1 %cmp18, label %if.then19, label %if.end20

if.then19:                                        ; preds = %for.body
  store i32 2, ptr %cleanup.dest.slot, align 4
  br label %cleanup

if.end20:                                         ; preds = %for.body
  %18 = load i32, ptr %zr, align 4, !tbaa !4
  %19 = load i32, ptr %zi, align 4, !tbaa !4
  %mul21 = mul nsw i32 %18, %19
  %shr22 = ashr i32 %mul21, 11
  %20 = load i32, ptr %ci, align 4, !tbaa !4
  %add23 = add nsw i32 %shr22, %20
  store i32 %add23, ptr %zi, align 4, !tbaa !4
  %21 = load i32, ptr %zr2, align 4, !tbaa !4
  %22 = load i32, ptr %zi2, align 4, !tbaa !4
  %sub = sub nsw i32 %21, %22
  %23 = load i32, ptr %cr, align 4, !tbaa !4
  %add24 = add nsw i32 %sub, %23
  store i32 %add24, ptr %zr, align 4, !tbaa !4
  store i32 0, ptr %cleanup.dest.slot, align 4
  br label %cleanup

cleanup:                                          ; preds = %if.end20, %if.then19
  call void @llvm.lifetime.end.p0(ptr %zi2) #4
  call void @llvm.lifetime.end.p0(ptr %zr2) #4
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 4
  switch i32 %cleanup.dest, label %unreachable [
    i32 0, label %cleanup.cont
    i32 2, label %for.end
  ]

cleanup.cont:                                     ; preds = %cleanup
  br label %for.inc

for.inc:                                          ; preds = %cleanup.cont
  %24 = load i32, ptr %it, align 4, !tbaa !4
  %inc = add nsw i32 %24, 1
  store i32 %inc, ptr %it, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !11

for.end:                                          ; preds = %cleanup, %for.cond
  %25 = load i32, ptr %it, align 4, !tbaa !4
  %26 = load ptr, ptr %iters.addr, align 8, !tbaa !8
  %27 = load i32, ptr %py, align 4, !tbaa !4
  %28 = load i32, ptr %width.addr, align 4, !tbaa !4
  %mul26 = mul nsw i32 %27, %28
  %29 = load i32, ptr %px, align 4, !tbaa !4
  %add27 = add nsw i32 %mul26, %29
  %idxprom = sext i32 %add27 to i64
  %arrayidx = getelementptr inbounds i32, ptr %26, i64 %idxprom
  store i32 %25, ptr %arrayidx, align 4, !tbaa !4
  call void @llvm.lifetime.end.p0(ptr %it) #4
  call void @llvm.lifetime.end.p0(ptr %zi) #4
  call void @llvm.lifetime.end.p0(ptr %zr) #4
  call void @llvm.lifetime.end.p0(ptr %ci) #4
  call void @llvm.lifetime.end.p0(ptr %cr) #4
  store i32 0, ptr %cleanup.dest.slot, align 4
  br label %cleanup28

cleanup28:                                        ; preds = %for.end, %if.then
  call void @llvm.lifetime.end.p0(ptr %py) #4
  call void @llvm.lifetime.end.p0(ptr %px) #4
  %cleanup.dest30 = load i32, ptr %cleanup.dest.slot, align 4
  switch i32 %cleanup.dest30, label %unreachable [
    i32 0, label %cleanup.cont31
    i32 1, label %cleanup.cont31
  ]

cleanup.cont31:                                   ; preds = %cleanup28, %cleanup28
  ret void

unreachable:                                      ; preds = %cleanup28, %cleanup
  unreachable
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_xEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN20__builtin_blockIdx_t17__fetch_builtin_yEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN20__builtin_blockDim_t17__fetch_builtin_yEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  ret i32 %0
}

; Function Attrs: alwaysinline convergent mustprogress nounwind
define linkonce_odr dso_local noundef i32 @_ZN21__builtin_threadIdx_t17__fetch_builtin_yEv() #2 comdat align 2 {
entry:
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  ret i32 %0
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.y() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.y() #3

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { alwaysinline convergent mustprogress nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind }
attributes #5 = { convergent nounwind }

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
!9 = !{!"p1 int", !10, i64 0}
!10 = !{!"any pointer", !6, i64 0}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.mustprogress"}
