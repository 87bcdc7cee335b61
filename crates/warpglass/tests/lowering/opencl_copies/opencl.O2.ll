; ModuleID = 'kernel.cl'
source_filename = "kernel.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@copies.tile = internal addrspace(3) global [20 x <4 x i32>] undef, align 16
@copies.column = internal addrspace(3) global [9 x i32] undef, align 4

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @copies(ptr addrspace(1) noundef align 4 %in, ptr addrspace(1) noundef align 4 %out, ptr addrspace(1) noundef align 2 %halves, ptr addrspace(1) noundef align 4 %counter) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %events.i = alloca [2 x target("spirv.Event")], align 8
  %back.i = alloca target("spirv.Event"), align 8
  %call.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 1) #6
  %mul.i = shl i64 %call.i, 2
  %call1.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #6
  %add.i = add i64 %mul.i, %call1.i
  %conv.i = trunc i64 %add.i to i32
  call void @llvm.lifetime.start.p0(ptr nonnull %events.i) #7
  %add.ptr.i = getelementptr inbounds nuw i8, ptr addrspace(1) %in, i64 32
  %call2.i = tail call spir_func target("spirv.Event") @_Z21async_work_group_copyPU3AS3Dv4_iPU3AS1KS_m9ocl_event(ptr addrspace(3) noundef @copies.tile, ptr addrspace(1) noundef nonnull %add.ptr.i, i64 noundef 20, target("spirv.Event") zeroinitializer) #8
  store target("spirv.Event") %call2.i, ptr %events.i, align 8, !tbaa !12
  %add.ptr3.i = getelementptr inbounds nuw i8, ptr addrspace(1) %in, i64 4
  %call4.i = tail call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3iPU3AS1Kimm9ocl_event(ptr addrspace(3) noundef @copies.column, ptr addrspace(1) noundef nonnull %add.ptr3.i, i64 noundef 9, i64 noundef 7, target("spirv.Event") zeroinitializer) #8
  %arrayidx5.i = getelementptr inbounds nuw i8, ptr %events.i, i64 8
  store target("spirv.Event") %call4.i, ptr %arrayidx5.i, align 8, !tbaa !12
  %arraydecay.ascast.i = addrspacecast ptr %events.i to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 noundef 2, ptr addrspace(4) noundef %arraydecay.ascast.i) #8
  %conv6.i = sext i32 %conv.i to i64
  %add.ptr7.ascast.i = addrspacecast ptr addrspace(1) %add.ptr3.i to ptr addrspace(4)
  %call8.i = call spir_func <3 x i32> @_Z6vload3mPU3AS4Ki(i64 noundef %conv6.i, ptr addrspace(4) noundef %add.ptr7.ascast.i) #9
  %sub.i = sub nsw i32 19, %conv.i
  %idxprom.i = sext i32 %sub.i to i64
  %arrayidx9.i = getelementptr inbounds <4 x i32>, ptr addrspace(3) @copies.tile, i64 %idxprom.i
  %0 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx9.i, i64 4
  %1 = load i32, ptr addrspace(3) %0, align 4
  %arrayidx11.i = getelementptr inbounds <4 x i32>, ptr addrspace(3) @copies.tile, i64 %conv6.i
  %2 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx11.i, i64 12
  %3 = load i32, ptr addrspace(3) %2, align 4
  %add13.i = add nsw i32 %conv.i, 1
  %idxprom14.i = sext i32 %add13.i to i64
  %arrayidx15.i = getelementptr inbounds i32, ptr addrspace(3) @copies.column, i64 %idxprom14.i
  %4 = load i32, ptr addrspace(3) %arrayidx15.i, align 4, !tbaa !4
  %shift = shufflevector <3 x i32> %call8.i, <3 x i32> poison, <3 x i32> <i32 2, i32 poison, i32 poison>
  %foldExtExtBinop = mul nsw <3 x i32> %call8.i, %shift
  %mul17.i = extractelement <3 x i32> %foldExtExtBinop, i64 0
  %add12.i = add i32 %mul17.i, %1
  %add16.i = add i32 %add12.i, %3
  %add18.i = add i32 %add16.i, %4
  call spir_func void @_Z7barrierj(i32 noundef 1) #8
  %arrayidx20.i = getelementptr inbounds i32, ptr addrspace(3) @copies.column, i64 %conv6.i
  store i32 %add18.i, ptr addrspace(3) %arrayidx20.i, align 4, !tbaa !4
  call spir_func void @_Z7barrierj(i32 noundef 1) #8
  call void @llvm.lifetime.start.p0(ptr nonnull %back.i) #7
  %call21.i = call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS1iPU3AS3Kimm9ocl_event(ptr addrspace(1) noundef align 4 %out, ptr addrspace(3) noundef @copies.column, i64 noundef 8, i64 noundef 2, target("spirv.Event") zeroinitializer) #8
  store target("spirv.Event") %call21.i, ptr %back.i, align 8, !tbaa !12
  %back.ascast.i = addrspacecast ptr %back.i to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 noundef 1, ptr addrspace(4) noundef %back.ascast.i) #8
  %5 = load <4 x i32>, ptr addrspace(3) %arrayidx11.i, align 16, !tbaa !14
  %arrayidx26.i = getelementptr inbounds <4 x i32>, ptr addrspace(3) @copies.tile, i64 %idxprom14.i
  %6 = load <4 x i32>, ptr addrspace(3) %arrayidx26.i, align 16, !tbaa !14
  %vecinit29.i = insertelement <4 x i32> <i32 poison, i32 7, i32 13, i32 0>, i32 %conv.i, i64 0
  %call30.i = call spir_func <4 x i32> @_Z8shuffle2Dv4_iS_Dv4_j(<4 x i32> noundef %5, <4 x i32> noundef %6, <4 x i32> noundef %vecinit29.i) #6
  %7 = shufflevector <4 x i32> %call30.i, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %add.ptr32.i = getelementptr inbounds nuw i8, ptr addrspace(1) %out, i64 64
  %add.ptr32.ascast.i = addrspacecast ptr addrspace(1) %add.ptr32.i to ptr addrspace(4)
  call spir_func void @_Z7vstore3Dv3_imPU3AS4i(<3 x i32> noundef %7, i64 noundef %conv6.i, ptr addrspace(4) noundef %add.ptr32.ascast.i) #8
  %sub33.i = add nsw i32 %conv.i, -3
  %conv34.i = sitofp i32 %sub33.i to float
  %div.i = fdiv float %conv34.i, 3.000000e+00, !fpmath !15
  %8 = addrspacecast ptr addrspace(1) %halves to ptr addrspace(4)
  call spir_func void @_Z15vstore_half_rtpfmPU3AS4Dh(float noundef %div.i, i64 noundef %conv6.i, ptr addrspace(4) noundef %8) #8
  %vecinit37.i = insertelement <2 x float> poison, float %div.i, i64 0
  %fneg.i = fneg float %div.i
  %vecinit38.i = insertelement <2 x float> %vecinit37.i, float %fneg.i, i64 1
  %add.ptr40.i = getelementptr inbounds nuw i8, ptr addrspace(1) %halves, i64 16
  %add.ptr40.ascast.i = addrspacecast ptr addrspace(1) %add.ptr40.i to ptr addrspace(4)
  call spir_func void @_Z16vstore_half2_rtzDv2_fmPU3AS4Dh(<2 x float> noundef %vecinit38.i, i64 noundef %conv6.i, ptr addrspace(4) noundef %add.ptr40.ascast.i) #8
  %vecinit44.i = insertelement <3 x float> <float poison, float 7.000000e+04, float -7.000000e+04>, float %div.i, i64 0
  %add.ptr48.i = getelementptr inbounds nuw i8, ptr addrspace(1) %halves, i64 48
  %add.ptr48.ascast.i = addrspacecast ptr addrspace(1) %add.ptr48.i to ptr addrspace(4)
  call spir_func void @_Z17vstorea_half3_rtnDv3_fmPU3AS4Dh(<3 x float> noundef %vecinit44.i, i64 noundef %conv6.i, ptr addrspace(4) noundef %add.ptr48.ascast.i) #8
  %call51.i = call spir_func <3 x float> @_Z12vloada_half3mPU3AS4KDh(i64 noundef %conv6.i, ptr addrspace(4) noundef %add.ptr48.ascast.i) #9
  %9 = extractelement <3 x float> %call51.i, i64 0
  %mul53.i = fmul float %9, 3.000000e+03
  %call54.i = call spir_func i32 @_Z15convert_int_rtef(float noundef %mul53.i) #6
  %10 = getelementptr i32, ptr addrspace(1) %out, i64 %conv6.i
  %arrayidx57.i = getelementptr i8, ptr addrspace(1) %10, i64 160
  store i32 %call54.i, ptr addrspace(1) %arrayidx57.i, align 4, !tbaa !4
  %add.ptr58.i = getelementptr inbounds nuw i8, ptr addrspace(1) %counter, i64 4
  %add.ptr59.i = getelementptr inbounds i32, ptr addrspace(1) %add.ptr58.i, i64 %conv6.i
  %and.i = and i32 %conv.i, 1
  %call60.i = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) noundef %add.ptr59.i, i32 noundef %and.i, i32 noundef 5) #8
  %add61.i = add nsw i32 %call60.i, %add18.i
  %call62.i = call spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1) noundef align 4 %counter, i32 noundef %add61.i) #8
  call void @llvm.lifetime.end.p0(ptr nonnull %back.i) #7
  call void @llvm.lifetime.end.p0(ptr nonnull %events.i) #7
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_copies(ptr addrspace(1) noundef align 4 %in, ptr addrspace(1) noundef align 4 %out, ptr addrspace(1) noundef align 2 %halves, ptr addrspace(1) noundef align 4 %counter) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %events = alloca [2 x target("spirv.Event")], align 8
  %back = alloca target("spirv.Event"), align 8
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 1) #6
  %mul = shl i64 %call, 2
  %call1 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #6
  %add = add i64 %mul, %call1
  %conv = trunc i64 %add to i32
  call void @llvm.lifetime.start.p0(ptr nonnull %events) #7
  %add.ptr = getelementptr inbounds nuw i8, ptr addrspace(1) %in, i64 32
  %call2 = tail call spir_func target("spirv.Event") @_Z21async_work_group_copyPU3AS3Dv4_iPU3AS1KS_m9ocl_event(ptr addrspace(3) noundef @copies.tile, ptr addrspace(1) noundef nonnull %add.ptr, i64 noundef 20, target("spirv.Event") zeroinitializer) #8
  store target("spirv.Event") %call2, ptr %events, align 8, !tbaa !12
  %add.ptr3 = getelementptr inbounds nuw i8, ptr addrspace(1) %in, i64 4
  %call4 = tail call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3iPU3AS1Kimm9ocl_event(ptr addrspace(3) noundef @copies.column, ptr addrspace(1) noundef nonnull %add.ptr3, i64 noundef 9, i64 noundef 7, target("spirv.Event") zeroinitializer) #8
  %arrayidx5 = getelementptr inbounds nuw i8, ptr %events, i64 8
  store target("spirv.Event") %call4, ptr %arrayidx5, align 8, !tbaa !12
  %arraydecay.ascast = addrspacecast ptr %events to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 noundef 2, ptr addrspace(4) noundef %arraydecay.ascast) #8
  %conv6 = sext i32 %conv to i64
  %add.ptr7.ascast = addrspacecast ptr addrspace(1) %add.ptr3 to ptr addrspace(4)
  %call8 = call spir_func <3 x i32> @_Z6vload3mPU3AS4Ki(i64 noundef %conv6, ptr addrspace(4) noundef %add.ptr7.ascast) #9
  %sub = sub nsw i32 19, %conv
  %idxprom = sext i32 %sub to i64
  %arrayidx9 = getelementptr inbounds <4 x i32>, ptr addrspace(3) @copies.tile, i64 %idxprom
  %0 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx9, i64 4
  %1 = load i32, ptr addrspace(3) %0, align 4
  %arrayidx11 = getelementptr inbounds <4 x i32>, ptr addrspace(3) @copies.tile, i64 %conv6
  %2 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx11, i64 12
  %3 = load i32, ptr addrspace(3) %2, align 4
  %add13 = add nsw i32 %conv, 1
  %idxprom14 = sext i32 %add13 to i64
  %arrayidx15 = getelementptr inbounds i32, ptr addrspace(3) @copies.column, i64 %idxprom14
  %4 = load i32, ptr addrspace(3) %arrayidx15, align 4, !tbaa !4
  %shift = shufflevector <3 x i32> %call8, <3 x i32> poison, <3 x i32> <i32 2, i32 poison, i32 poison>
  %foldExtExtBinop = mul nsw <3 x i32> %call8, %shift
  %mul17 = extractelement <3 x i32> %foldExtExtBinop, i64 0
  %add12 = add i32 %mul17, %1
  %add16 = add i32 %add12, %3
  %add18 = add i32 %add16, %4
  call spir_func void @_Z7barrierj(i32 noundef 1) #8
  %arrayidx20 = getelementptr inbounds i32, ptr addrspace(3) @copies.column, i64 %conv6
  store i32 %add18, ptr addrspace(3) %arrayidx20, align 4, !tbaa !4
  call spir_func void @_Z7barrierj(i32 noundef 1) #8
  call void @llvm.lifetime.start.p0(ptr nonnull %back) #7
  %call21 = call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS1iPU3AS3Kimm9ocl_event(ptr addrspace(1) noundef %out, ptr addrspace(3) noundef @copies.column, i64 noundef 8, i64 noundef 2, target("spirv.Event") zeroinitializer) #8
  store target("spirv.Event") %call21, ptr %back, align 8, !tbaa !12
  %back.ascast = addrspacecast ptr %back to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 noundef 1, ptr addrspace(4) noundef %back.ascast) #8
  %5 = load <4 x i32>, ptr addrspace(3) %arrayidx11, align 16, !tbaa !14
  %arrayidx26 = getelementptr inbounds <4 x i32>, ptr addrspace(3) @copies.tile, i64 %idxprom14
  %6 = load <4 x i32>, ptr addrspace(3) %arrayidx26, align 16, !tbaa !14
  %vecinit29 = insertelement <4 x i32> <i32 poison, i32 7, i32 13, i32 0>, i32 %conv, i64 0
  %call30 = call spir_func <4 x i32> @_Z8shuffle2Dv4_iS_Dv4_j(<4 x i32> noundef %5, <4 x i32> noundef %6, <4 x i32> noundef %vecinit29) #6
  %7 = shufflevector <4 x i32> %call30, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %add.ptr32 = getelementptr inbounds nuw i8, ptr addrspace(1) %out, i64 64
  %add.ptr32.ascast = addrspacecast ptr addrspace(1) %add.ptr32 to ptr addrspace(4)
  call spir_func void @_Z7vstore3Dv3_imPU3AS4i(<3 x i32> noundef %7, i64 noundef %conv6, ptr addrspace(4) noundef %add.ptr32.ascast) #8
  %sub33 = add nsw i32 %conv, -3
  %conv34 = sitofp i32 %sub33 to float
  %div = fdiv float %conv34, 3.000000e+00, !fpmath !15
  %8 = addrspacecast ptr addrspace(1) %halves to ptr addrspace(4)
  call spir_func void @_Z15vstore_half_rtpfmPU3AS4Dh(float noundef %div, i64 noundef %conv6, ptr addrspace(4) noundef %8) #8
  %vecinit37 = insertelement <2 x float> poison, float %div, i64 0
  %fneg = fneg float %div
  %vecinit38 = insertelement <2 x float> %vecinit37, float %fneg, i64 1
  %add.ptr40 = getelementptr inbounds nuw i8, ptr addrspace(1) %halves, i64 16
  %add.ptr40.ascast = addrspacecast ptr addrspace(1) %add.ptr40 to ptr addrspace(4)
  call spir_func void @_Z16vstore_half2_rtzDv2_fmPU3AS4Dh(<2 x float> noundef %vecinit38, i64 noundef %conv6, ptr addrspace(4) noundef %add.ptr40.ascast) #8
  %vecinit44 = insertelement <3 x float> <float poison, float 7.000000e+04, float -7.000000e+04>, float %div, i64 0
  %add.ptr48 = getelementptr inbounds nuw i8, ptr addrspace(1) %halves, i64 48
  %add.ptr48.ascast = addrspacecast ptr addrspace(1) %add.ptr48 to ptr addrspace(4)
  call spir_func void @_Z17vstorea_half3_rtnDv3_fmPU3AS4Dh(<3 x float> noundef %vecinit44, i64 noundef %conv6, ptr addrspace(4) noundef %add.ptr48.ascast) #8
  %call51 = call spir_func <3 x float> @_Z12vloada_half3mPU3AS4KDh(i64 noundef %conv6, ptr addrspace(4) noundef %add.ptr48.ascast) #9
  %9 = extractelement <3 x float> %call51, i64 0
  %mul53 = fmul float %9, 3.000000e+03
  %call54 = call spir_func i32 @_Z15convert_int_rtef(float noundef %mul53) #6
  %10 = getelementptr i32, ptr addrspace(1) %out, i64 %conv6
  %arrayidx57 = getelementptr i8, ptr addrspace(1) %10, i64 160
  store i32 %call54, ptr addrspace(1) %arrayidx57, align 4, !tbaa !4
  %add.ptr58 = getelementptr inbounds nuw i8, ptr addrspace(1) %counter, i64 4
  %add.ptr59 = getelementptr inbounds i32, ptr addrspace(1) %add.ptr58, i64 %conv6
  %and = and i32 %conv, 1
  %call60 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) noundef %add.ptr59, i32 noundef %and, i32 noundef 5) #8
  %add61 = add nsw i32 %call60, %add18
  %call62 = call spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1) noundef %counter, i32 noundef %add61) #8
  call void @llvm.lifetime.end.p0(ptr nonnull %back) #7
  call void @llvm.lifetime.end.p0(ptr nonnull %events) #7
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func target("spirv.Event") @_Z21async_work_group_copyPU3AS3Dv4_iPU3AS1KS_m9ocl_event(ptr addrspace(3) noundef, ptr addrspace(1) noundef, i64 noundef, target("spirv.Event")) local_unnamed_addr #4

; Function Attrs: convergent nounwind
declare dso_local spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3iPU3AS1Kimm9ocl_event(ptr addrspace(3) noundef, ptr addrspace(1) noundef, i64 noundef, i64 noundef, target("spirv.Event")) local_unnamed_addr #4

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 noundef, ptr addrspace(4) noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(read)
declare dso_local spir_func <3 x i32> @_Z6vload3mPU3AS4Ki(i64 noundef, ptr addrspace(4) noundef) local_unnamed_addr #5

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #4

; Function Attrs: convergent nounwind
declare dso_local spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS1iPU3AS3Kimm9ocl_event(ptr addrspace(1) noundef, ptr addrspace(3) noundef, i64 noundef, i64 noundef, target("spirv.Event")) local_unnamed_addr #4

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7vstore3Dv3_imPU3AS4i(<3 x i32> noundef, i64 noundef, ptr addrspace(4) noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func <4 x i32> @_Z8shuffle2Dv4_iS_Dv4_j(<4 x i32> noundef, <4 x i32> noundef, <4 x i32> noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z15vstore_half_rtpfmPU3AS4Dh(float noundef, i64 noundef, ptr addrspace(4) noundef) local_unnamed_addr #4

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z16vstore_half2_rtzDv2_fmPU3AS4Dh(<2 x float> noundef, i64 noundef, ptr addrspace(4) noundef) local_unnamed_addr #4

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z17vstorea_half3_rtnDv3_fmPU3AS4Dh(<3 x float> noundef, i64 noundef, ptr addrspace(4) noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z15convert_int_rtef(float noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(read)
declare dso_local spir_func <3 x float> @_Z12vloada_half3mPU3AS4KDh(i64 noundef, ptr addrspace(4) noundef) local_unnamed_addr #5

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) noundef, i32 noundef, i32 noundef) local_unnamed_addr #4

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1) noundef, i32 noundef) local_unnamed_addr #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { convergent mustprogress nofree nounwind willreturn memory(read) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { convergent nounwind willreturn memory(none) }
attributes #7 = { nounwind }
attributes #8 = { convergent nounwind }
attributes #9 = { convergent nounwind willreturn memory(read) }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 2, i32 0}
!3 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{i32 1, i32 1, i32 1, i32 1}
!9 = !{!"none", !"none", !"none", !"none"}
!10 = !{!"int*", !"int*", !"ushort*", !"int*"}
!11 = !{!"const", !"", !"", !""}
!12 = !{!13, !13, i64 0}
!13 = !{!"event_t", !6, i64 0}
!14 = !{!6, !6, i64 0}
!15 = !{float 2.500000e+00}
