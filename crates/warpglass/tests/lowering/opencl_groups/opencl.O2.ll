; ModuleID = 'kernel.cl'
source_filename = "kernel.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @groups(ptr addrspace(1) noundef readonly align 4 captures(none) %in, ptr addrspace(1) noundef align 4 %out, ptr addrspace(1) noundef writeonly align 4 captures(none) %sums, ptr addrspace(1) noundef writeonly align 8 captures(none) %longs) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %expected.i = alloca i32, align 4
  %call.i = tail call spir_func i64 @_Z19get_local_linear_idv() #4
  %conv.i = trunc i64 %call.i to i32
  %call1.i = tail call spir_func i32 @_Z22get_sub_group_local_idv() #4
  %idxprom.i = sext i32 %conv.i to i64
  %arrayidx.i = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %idxprom.i
  %0 = load i32, ptr addrspace(1) %arrayidx.i, align 4, !tbaa !4
  %mul.i = shl nsw i32 %conv.i, 4
  %idx.ext.i = sext i32 %mul.i to i64
  %add.ptr.i = getelementptr inbounds i32, ptr addrspace(1) %out, i64 %idx.ext.i
  %call2.i = tail call spir_func i32 @_Z21work_group_reduce_addi(i32 noundef %0) #4
  store i32 %call2.i, ptr addrspace(1) %add.ptr.i, align 4, !tbaa !4
  %call4.i = tail call spir_func i32 @_Z29work_group_scan_inclusive_maxi(i32 noundef %0) #4
  %arrayidx5.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 4
  store i32 %call4.i, ptr addrspace(1) %arrayidx5.i, align 4, !tbaa !4
  %call6.i = tail call spir_func i32 @_Z29work_group_scan_exclusive_minj(i32 noundef %0) #4
  %arrayidx7.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 8
  store i32 %call6.i, ptr addrspace(1) %arrayidx7.i, align 4, !tbaa !4
  %call8.i = tail call spir_func i32 @_Z20work_group_broadcastimm(i32 noundef %0, i64 noundef 3, i64 noundef 5) #4
  %arrayidx9.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 12
  store i32 %call8.i, ptr addrspace(1) %arrayidx9.i, align 4, !tbaa !4
  %cmp.i = icmp eq i32 %0, 9
  %conv10.i = zext i1 %cmp.i to i32
  %call11.i = tail call spir_func i32 @_Z14work_group_anyi(i32 noundef %conv10.i) #4
  %cmp12.i = icmp sgt i32 %0, 0
  %conv13.i = zext i1 %cmp12.i to i32
  %call14.i = tail call spir_func i32 @_Z14work_group_alli(i32 noundef %conv13.i) #4
  %mul15.i = shl nsw i32 %call14.i, 1
  %add.i = add nsw i32 %mul15.i, %call11.i
  %arrayidx16.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 16
  store i32 %add.i, ptr addrspace(1) %arrayidx16.i, align 4, !tbaa !4
  %call17.i = tail call spir_func i32 @_Z20sub_group_reduce_mini(i32 noundef %0) #4
  %arrayidx18.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 20
  store i32 %call17.i, ptr addrspace(1) %arrayidx18.i, align 4, !tbaa !4
  %call19.i = tail call spir_func i32 @_Z28sub_group_scan_exclusive_addi(i32 noundef %0) #4
  %arrayidx20.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 24
  store i32 %call19.i, ptr addrspace(1) %arrayidx20.i, align 4, !tbaa !4
  %call21.i = tail call spir_func i32 @_Z19sub_group_broadcastij(i32 noundef %0, i32 noundef 2) #4
  %call22.i = tail call spir_func i32 @_Z21sub_group_shuffle_xorij(i32 noundef %0, i32 noundef 1) #4
  %mul23.i = mul nsw i32 %call22.i, 100
  %add24.i = add nsw i32 %mul23.i, %call21.i
  %arrayidx25.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 28
  store i32 %add24.i, ptr addrspace(1) %arrayidx25.i, align 4, !tbaa !4
  %call26.i = tail call spir_func i32 @_Z16get_sub_group_idv() #4
  %call27.i = tail call spir_func i32 @_Z18get_num_sub_groupsv() #4
  %mul28.i = mul i32 %call27.i, 10
  %add29.i = add i32 %mul28.i, %call26.i
  %call30.i = tail call spir_func i32 @_Z18get_sub_group_sizev() #4
  %mul31.i = mul i32 %call30.i, 100
  %add32.i = add i32 %add29.i, %mul31.i
  %arrayidx33.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 32
  store i32 %add32.i, ptr addrspace(1) %arrayidx33.i, align 4, !tbaa !4
  %cmp34.i = icmp sgt i32 %0, 45
  %conv35.i = zext i1 %cmp34.i to i32
  %call36.i = tail call spir_func i32 @_Z13sub_group_anyi(i32 noundef %conv35.i) #4
  %cmp37.i = icmp sgt i32 %0, -45
  %conv38.i = zext i1 %cmp37.i to i32
  %call39.i = tail call spir_func i32 @_Z13sub_group_alli(i32 noundef %conv38.i) #4
  %mul40.i = shl nsw i32 %call39.i, 1
  %add41.i = add nsw i32 %mul40.i, %call36.i
  %arrayidx42.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 36
  store i32 %add41.i, ptr addrspace(1) %arrayidx42.i, align 4, !tbaa !4
  %and.i = and i32 %0, 1
  %tobool.not.i = icmp eq i32 %and.i, 0
  br i1 %tobool.not.i, label %__clang_ocl_kern_imp_groups.exit, label %if.then.i

if.then.i:                                        ; preds = %entry
  %call43.i = tail call spir_func <4 x i32> @_Z16sub_group_balloti(i32 noundef 1) #4
  %1 = extractelement <4 x i32> %call43.i, i64 0
  %arrayidx44.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 40
  store i32 %1, ptr addrspace(1) %arrayidx44.i, align 4, !tbaa !4
  %call45.i = tail call spir_func i32 @_Z31sub_group_ballot_exclusive_scanDv4_j(<4 x i32> noundef %call43.i) #4
  %call46.i = tail call spir_func i32 @_Z25sub_group_ballot_find_msbDv4_j(<4 x i32> noundef %call43.i) #4
  %mul47.i = mul i32 %call46.i, 100
  %add48.i = add i32 %mul47.i, %call45.i
  %call49.i = tail call spir_func i32 @_Z15sub_group_electv() #4
  %mul50.i = mul nsw i32 %call49.i, 10000
  %add51.i = add i32 %add48.i, %mul50.i
  %arrayidx52.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 44
  store i32 %add51.i, ptr addrspace(1) %arrayidx52.i, align 4, !tbaa !4
  %call53.i = tail call spir_func i32 @_Z40sub_group_non_uniform_scan_inclusive_muli(i32 noundef %0) #4
  %arrayidx54.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 48
  store i32 %call53.i, ptr addrspace(1) %arrayidx54.i, align 4, !tbaa !4
  %call55.i = tail call spir_func i32 @_Z32sub_group_non_uniform_reduce_maxi(i32 noundef %0) #4
  %call56.i = tail call spir_func i32 @_Z25sub_group_broadcast_firsti(i32 noundef %0) #4
  %mul57.i = mul nsw i32 %call56.i, 100
  %add58.i = add nsw i32 %mul57.i, %call55.i
  %arrayidx59.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 52
  store i32 %add58.i, ptr addrspace(1) %arrayidx59.i, align 4, !tbaa !4
  br label %__clang_ocl_kern_imp_groups.exit

__clang_ocl_kern_imp_groups.exit:                 ; preds = %entry, %if.then.i
  %call60.i = tail call spir_func i32 @_Z30sub_group_clustered_reduce_addij(i32 noundef %0, i32 noundef 4) #4
  %arrayidx61.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 56
  store i32 %call60.i, ptr addrspace(1) %arrayidx61.i, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr nonnull %expected.i) #5
  store i32 1, ptr %expected.i, align 4, !tbaa !4
  %and62.i = and i32 %call1.i, 1
  %arrayidx63.i = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr.i, i64 60
  store i32 %and62.i, ptr addrspace(1) %arrayidx63.i, align 4, !tbaa !4
  %add.ptr64.ascast.i = addrspacecast ptr addrspace(1) %arrayidx63.i to ptr addrspace(4)
  %expected.ascast.i = addrspacecast ptr %expected.i to ptr addrspace(4)
  %call65.i = call spir_func zeroext i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_(ptr addrspace(4) noundef %add.ptr64.ascast.i, ptr addrspace(4) noundef %expected.ascast.i, i32 noundef 7, i32 noundef 0, i32 noundef 0) #4
  %conv66.i = sitofp i32 %0 to float
  %mul67.i = fmul float %conv66.i, 5.000000e-01
  %call68.i = call spir_func float @_Z29work_group_scan_inclusive_addf(float noundef %mul67.i) #4
  %conv71.i = select i1 %call65.i, float 1.000000e+03, float 0.000000e+00
  %add72.i = fadd float %call68.i, %conv71.i
  %2 = load i32, ptr %expected.i, align 4, !tbaa !4
  %mul73.i = mul nsw i32 %2, 10000
  %conv74.i = sitofp i32 %mul73.i to float
  %add75.i = fadd float %add72.i, %conv74.i
  %arrayidx77.i = getelementptr inbounds float, ptr addrspace(1) %sums, i64 %idxprom.i
  store float %add75.i, ptr addrspace(1) %arrayidx77.i, align 4, !tbaa !12
  %conv78.i = sext i32 %0 to i64
  %shl.i = shl nsw i64 %conv78.i, 30
  %call79.i = call spir_func i64 @_Z28sub_group_scan_inclusive_addl(i64 noundef %shl.i) #4
  %arrayidx81.i = getelementptr inbounds i64, ptr addrspace(1) %longs, i64 %idxprom.i
  store i64 %call79.i, ptr addrspace(1) %arrayidx81.i, align 8, !tbaa !14
  call void @llvm.lifetime.end.p0(ptr nonnull %expected.i) #5
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_groups(ptr addrspace(1) noundef readonly align 4 captures(none) %in, ptr addrspace(1) noundef align 4 %out, ptr addrspace(1) noundef writeonly align 4 captures(none) %sums, ptr addrspace(1) noundef writeonly align 8 captures(none) %longs) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %expected = alloca i32, align 4
  %call = tail call spir_func i64 @_Z19get_local_linear_idv() #4
  %conv = trunc i64 %call to i32
  %call1 = tail call spir_func i32 @_Z22get_sub_group_local_idv() #4
  %idxprom = sext i32 %conv to i64
  %arrayidx = getelementptr inbounds i32, ptr addrspace(1) %in, i64 %idxprom
  %0 = load i32, ptr addrspace(1) %arrayidx, align 4, !tbaa !4
  %mul = shl nsw i32 %conv, 4
  %idx.ext = sext i32 %mul to i64
  %add.ptr = getelementptr inbounds i32, ptr addrspace(1) %out, i64 %idx.ext
  %call2 = tail call spir_func i32 @_Z21work_group_reduce_addi(i32 noundef %0) #4
  store i32 %call2, ptr addrspace(1) %add.ptr, align 4, !tbaa !4
  %call4 = tail call spir_func i32 @_Z29work_group_scan_inclusive_maxi(i32 noundef %0) #4
  %arrayidx5 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 4
  store i32 %call4, ptr addrspace(1) %arrayidx5, align 4, !tbaa !4
  %call6 = tail call spir_func i32 @_Z29work_group_scan_exclusive_minj(i32 noundef %0) #4
  %arrayidx7 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 8
  store i32 %call6, ptr addrspace(1) %arrayidx7, align 4, !tbaa !4
  %call8 = tail call spir_func i32 @_Z20work_group_broadcastimm(i32 noundef %0, i64 noundef 3, i64 noundef 5) #4
  %arrayidx9 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 12
  store i32 %call8, ptr addrspace(1) %arrayidx9, align 4, !tbaa !4
  %cmp = icmp eq i32 %0, 9
  %conv10 = zext i1 %cmp to i32
  %call11 = tail call spir_func i32 @_Z14work_group_anyi(i32 noundef %conv10) #4
  %cmp12 = icmp sgt i32 %0, 0
  %conv13 = zext i1 %cmp12 to i32
  %call14 = tail call spir_func i32 @_Z14work_group_alli(i32 noundef %conv13) #4
  %mul15 = shl nsw i32 %call14, 1
  %add = add nsw i32 %mul15, %call11
  %arrayidx16 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 16
  store i32 %add, ptr addrspace(1) %arrayidx16, align 4, !tbaa !4
  %call17 = tail call spir_func i32 @_Z20sub_group_reduce_mini(i32 noundef %0) #4
  %arrayidx18 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 20
  store i32 %call17, ptr addrspace(1) %arrayidx18, align 4, !tbaa !4
  %call19 = tail call spir_func i32 @_Z28sub_group_scan_exclusive_addi(i32 noundef %0) #4
  %arrayidx20 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 24
  store i32 %call19, ptr addrspace(1) %arrayidx20, align 4, !tbaa !4
  %call21 = tail call spir_func i32 @_Z19sub_group_broadcastij(i32 noundef %0, i32 noundef 2) #4
  %call22 = tail call spir_func i32 @_Z21sub_group_shuffle_xorij(i32 noundef %0, i32 noundef 1) #4
  %mul23 = mul nsw i32 %call22, 100
  %add24 = add nsw i32 %mul23, %call21
  %arrayidx25 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 28
  store i32 %add24, ptr addrspace(1) %arrayidx25, align 4, !tbaa !4
  %call26 = tail call spir_func i32 @_Z16get_sub_group_idv() #4
  %call27 = tail call spir_func i32 @_Z18get_num_sub_groupsv() #4
  %mul28 = mul i32 %call27, 10
  %add29 = add i32 %mul28, %call26
  %call30 = tail call spir_func i32 @_Z18get_sub_group_sizev() #4
  %mul31 = mul i32 %call30, 100
  %add32 = add i32 %add29, %mul31
  %arrayidx33 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 32
  store i32 %add32, ptr addrspace(1) %arrayidx33, align 4, !tbaa !4
  %cmp34 = icmp sgt i32 %0, 45
  %conv35 = zext i1 %cmp34 to i32
  %call36 = tail call spir_func i32 @_Z13sub_group_anyi(i32 noundef %conv35) #4
  %cmp37 = icmp sgt i32 %0, -45
  %conv38 = zext i1 %cmp37 to i32
  %call39 = tail call spir_func i32 @_Z13sub_group_alli(i32 noundef %conv38) #4
  %mul40 = shl nsw i32 %call39, 1
  %add41 = add nsw i32 %mul40, %call36
  %arrayidx42 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 36
  store i32 %add41, ptr addrspace(1) %arrayidx42, align 4, !tbaa !4
  %and = and i32 %0, 1
  %tobool.not = icmp eq i32 %and, 0
  br i1 %tobool.not, label %if.end, label %if.then

if.then:                                          ; preds = %entry
  %call43 = tail call spir_func <4 x i32> @_Z16sub_group_balloti(i32 noundef 1) #4
  %1 = extractelement <4 x i32> %call43, i64 0
  %arrayidx44 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 40
  store i32 %1, ptr addrspace(1) %arrayidx44, align 4, !tbaa !4
  %call45 = tail call spir_func i32 @_Z31sub_group_ballot_exclusive_scanDv4_j(<4 x i32> noundef %call43) #4
  %call46 = tail call spir_func i32 @_Z25sub_group_ballot_find_msbDv4_j(<4 x i32> noundef %call43) #4
  %mul47 = mul i32 %call46, 100
  %add48 = add i32 %mul47, %call45
  %call49 = tail call spir_func i32 @_Z15sub_group_electv() #4
  %mul50 = mul nsw i32 %call49, 10000
  %add51 = add i32 %add48, %mul50
  %arrayidx52 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 44
  store i32 %add51, ptr addrspace(1) %arrayidx52, align 4, !tbaa !4
  %call53 = tail call spir_func i32 @_Z40sub_group_non_uniform_scan_inclusive_muli(i32 noundef %0) #4
  %arrayidx54 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 48
  store i32 %call53, ptr addrspace(1) %arrayidx54, align 4, !tbaa !4
  %call55 = tail call spir_func i32 @_Z32sub_group_non_uniform_reduce_maxi(i32 noundef %0) #4
  %call56 = tail call spir_func i32 @_Z25sub_group_broadcast_firsti(i32 noundef %0) #4
  %mul57 = mul nsw i32 %call56, 100
  %add58 = add nsw i32 %mul57, %call55
  %arrayidx59 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 52
  store i32 %add58, ptr addrspace(1) %arrayidx59, align 4, !tbaa !4
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  %call60 = tail call spir_func i32 @_Z30sub_group_clustered_reduce_addij(i32 noundef %0, i32 noundef 4) #4
  %arrayidx61 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 56
  store i32 %call60, ptr addrspace(1) %arrayidx61, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(ptr nonnull %expected) #5
  store i32 1, ptr %expected, align 4, !tbaa !4
  %and62 = and i32 %call1, 1
  %arrayidx63 = getelementptr inbounds nuw i8, ptr addrspace(1) %add.ptr, i64 60
  store i32 %and62, ptr addrspace(1) %arrayidx63, align 4, !tbaa !4
  %add.ptr64.ascast = addrspacecast ptr addrspace(1) %arrayidx63 to ptr addrspace(4)
  %expected.ascast = addrspacecast ptr %expected to ptr addrspace(4)
  %call65 = call spir_func zeroext i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_(ptr addrspace(4) noundef %add.ptr64.ascast, ptr addrspace(4) noundef %expected.ascast, i32 noundef 7, i32 noundef 0, i32 noundef 0) #4
  %conv66 = sitofp i32 %0 to float
  %mul67 = fmul float %conv66, 5.000000e-01
  %call68 = call spir_func float @_Z29work_group_scan_inclusive_addf(float noundef %mul67) #4
  %conv71 = select i1 %call65, float 1.000000e+03, float 0.000000e+00
  %add72 = fadd float %call68, %conv71
  %2 = load i32, ptr %expected, align 4, !tbaa !4
  %mul73 = mul nsw i32 %2, 10000
  %conv74 = sitofp i32 %mul73 to float
  %add75 = fadd float %add72, %conv74
  %arrayidx77 = getelementptr inbounds float, ptr addrspace(1) %sums, i64 %idxprom
  store float %add75, ptr addrspace(1) %arrayidx77, align 4, !tbaa !12
  %conv78 = sext i32 %0 to i64
  %shl = shl nsw i64 %conv78, 30
  %call79 = call spir_func i64 @_Z28sub_group_scan_inclusive_addl(i64 noundef %shl) #4
  %arrayidx81 = getelementptr inbounds i64, ptr addrspace(1) %longs, i64 %idxprom
  store i64 %call79, ptr addrspace(1) %arrayidx81, align 8, !tbaa !14
  call void @llvm.lifetime.end.p0(ptr nonnull %expected) #5
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: convergent nounwind
declare dso_local spir_func i64 @_Z19get_local_linear_idv() local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z22get_sub_group_local_idv() local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z21work_group_reduce_addi(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z29work_group_scan_inclusive_maxi(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z29work_group_scan_exclusive_minj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z20work_group_broadcastimm(i32 noundef, i64 noundef, i64 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z14work_group_anyi(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z14work_group_alli(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z20sub_group_reduce_mini(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z28sub_group_scan_exclusive_addi(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z19sub_group_broadcastij(i32 noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z21sub_group_shuffle_xorij(i32 noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z16get_sub_group_idv() local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z18get_num_sub_groupsv() local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z18get_sub_group_sizev() local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z13sub_group_anyi(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z13sub_group_alli(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func <4 x i32> @_Z16sub_group_balloti(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z31sub_group_ballot_exclusive_scanDv4_j(<4 x i32> noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z25sub_group_ballot_find_msbDv4_j(<4 x i32> noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z15sub_group_electv() local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z40sub_group_non_uniform_scan_inclusive_muli(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z32sub_group_non_uniform_reduce_maxi(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z25sub_group_broadcast_firsti(i32 noundef) local_unnamed_addr #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z30sub_group_clustered_reduce_addij(i32 noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func zeroext i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_(ptr addrspace(4) noundef, ptr addrspace(4) noundef, i32 noundef, i32 noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func float @_Z29work_group_scan_inclusive_addf(float noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func i64 @_Z28sub_group_scan_inclusive_addl(i64 noundef) local_unnamed_addr #3

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { convergent nounwind }
attributes #5 = { nounwind }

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
!10 = !{!"int*", !"int*", !"float*", !"long*"}
!11 = !{!"const", !"", !"", !""}
!12 = !{!13, !13, i64 0}
!13 = !{!"float", !6, i64 0}
!14 = !{!15, !15, i64 0}
!15 = !{!"long", !6, i64 0}
