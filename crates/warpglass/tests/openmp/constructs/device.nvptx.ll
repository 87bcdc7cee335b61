source_filename = "program.c"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.ident_t = type { i32, i32, i32, i32, ptr }
%struct.DynamicEnvironmentTy = type { i16 }
%struct.KernelEnvironmentTy = type { %struct.ConfigurationEnvironmentTy, ptr, ptr }
%struct.ConfigurationEnvironmentTy = type { i8, i8, i8, i32, i32, i32, i32, i32, i32 }
%struct._globalized_locals_ty = type { i32 }
%struct._globalized_locals_ty.13 = type { [2 x i32] }
%struct._globalized_locals_ty.16 = type { i32 }
%struct.kmp_task_t_with_privates = type { %struct.kmp_task_t, %struct..kmp_privates.t }
%struct.kmp_task_t = type { ptr, ptr, i32, %union.kmp_cmplrdata_t, %union.kmp_cmplrdata_t }
%union.kmp_cmplrdata_t = type { ptr }
%struct..kmp_privates.t = type { i32 }
%struct.anon = type { ptr }
%struct.Pair = type { [4 x i32] }

@0 = private unnamed_addr constant [23 x i8] c";unknown;unknown;0;0;;\00", align 1
@1 = private unnamed_addr constant %struct.ident_t { i32 0, i32 2, i32 0, i32 22, ptr @0 }, align 8
@__omp_offloading_1_1_read_then_write_l7_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_read_then_write_l7_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_read_then_write_l7_dynamic_environment }
@2 = private unnamed_addr constant %struct.ident_t { i32 0, i32 514, i32 0, i32 22, ptr @0 }, align 8
@__omp_offloading_1_1_barriers_in_a_region_l19_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_barriers_in_a_region_l19_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_barriers_in_a_region_l19_dynamic_environment }
@3 = private unnamed_addr constant %struct.ident_t { i32 0, i32 66, i32 0, i32 22, ptr @0 }, align 8
@4 = private unnamed_addr constant %struct.ident_t { i32 0, i32 322, i32 0, i32 22, ptr @0 }, align 8
@__omp_offloading_1_1_part_of_a_block_l35_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_part_of_a_block_l35_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_part_of_a_block_l35_dynamic_environment }
@__openmp_nvptx_data_transfer_temporary_storage = weak addrspace(3) global [32 x i32] undef
@__omp_offloading_1_1_spmd_with_clauses_l50_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_spmd_with_clauses_l50_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 5, i32 1, i32 1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_spmd_with_clauses_l50_dynamic_environment }
@__omp_offloading_1_1_if_clause_l60_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_if_clause_l60_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_if_clause_l60_dynamic_environment }
@__omp_offloading_1_1_nested_and_orphaned_l73_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_nested_and_orphaned_l73_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_nested_and_orphaned_l73_dynamic_environment }
@__omp_offloading_1_1_schedules_l82_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_schedules_l82_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 128, i32 1, i32 1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_schedules_l82_dynamic_environment }
@5 = private unnamed_addr constant %struct.ident_t { i32 0, i32 1026, i32 0, i32 22, ptr @0 }, align 8
@6 = private unnamed_addr constant %struct.ident_t { i32 0, i32 194, i32 0, i32 22, ptr @0 }, align 8
@__omp_offloading_1_1_last_iteration_l110_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_last_iteration_l110_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_last_iteration_l110_dynamic_environment }
@__omp_offloading_1_1_last_across_teams_l125_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_last_across_teams_l125_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 128, i32 3, i32 3, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_last_across_teams_l125_dynamic_environment }
@7 = private unnamed_addr constant %struct.ident_t { i32 0, i32 2050, i32 0, i32 22, ptr @0 }, align 8
@__omp_offloading_1_1_chunked_teams_l131_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_chunked_teams_l131_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 128, i32 3, i32 3, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_chunked_teams_l131_dynamic_environment }
@__omp_offloading_1_1_long_counter_l136_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_long_counter_l136_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 128, i32 3, i32 3, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_long_counter_l136_dynamic_environment }
@__omp_offloading_1_1_critical_section_l144_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_critical_section_l144_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 128, i32 1, i32 1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_critical_section_l144_dynamic_environment }
@"_gomp_critical_user_$var" = common global [8 x i32] zeroinitializer, align 8
@__omp_offloading_1_1_many_teams_l152_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_many_teams_l152_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 128, i32 70, i32 70, i32 4, i32 1024 }, ptr @1, ptr @__omp_offloading_1_1_many_teams_l152_dynamic_environment }
@__omp_offloading_1_1_teams_without_regions_l157_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_teams_without_regions_l157_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 5, i32 5, i32 8, i32 1024 }, ptr @1, ptr @__omp_offloading_1_1_teams_without_regions_l157_dynamic_environment }
@__omp_offloading_1_1_teams_around_regions_l162_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_teams_around_regions_l162_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 4, i32 4, i32 4, i32 1024 }, ptr @1, ptr @__omp_offloading_1_1_teams_around_regions_l162_dynamic_environment }
@__omp_offloading_1_1_one_helper_for_all_l177_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_one_helper_for_all_l177_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_one_helper_for_all_l177_dynamic_environment }
@__omp_offloading_1_1_recursion_l196_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_recursion_l196_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_recursion_l196_dynamic_environment }
@__omp_offloading_1_1_large_variable_l204_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_large_variable_l204_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 3, i32 3, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_large_variable_l204_dynamic_environment }
@__omp_offloading_1_1_function_pointers_l218_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_function_pointers_l218_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_function_pointers_l218_dynamic_environment }
@__omp_offloading_1_1_tasks_l228_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_tasks_l228_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 128, i32 1, i32 1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_tasks_l228_dynamic_environment }
@__omp_offloading_1_1_no_region_l240_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_no_region_l240_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_no_region_l240_dynamic_environment }
@__omp_offloading_1_1_sequential_writes_l245_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_1_1_sequential_writes_l245_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 128, i32 2, i32 2, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_1_1_sequential_writes_l245_dynamic_environment }

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_read_then_write_l7(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %captured_vars_addrs = alloca [1 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_read_then_write_l7_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  %2 = load ptr, ptr %out1, align 8
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 0
  %3 = load i32, ptr %arrayidx, align 4
  %add = add nsw i32 %3, 1
  %4 = load ptr, ptr %out1, align 8
  %arrayidx2 = getelementptr inbounds i32, ptr %4, i64 0
  store i32 %add, ptr %arrayidx2, align 4
  %cmp = icmp eq i32 %3, 0
  br i1 %cmp, label %if.then, label %if.end

if.then:
  %5 = getelementptr inbounds [1 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out1, ptr %5, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_read_then_write_l7_omp_outlined, ptr @__omp_offloading_1_1_read_then_write_l7_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 1, i32 0)
  br label %if.end

worker.exit:
  ret void

if.end:
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_target_deinit()
  ret void
}

declare i32 @__kmpc_target_init(ptr, ptr)

declare noalias ptr @__kmpc_alloc_shared(i64) #1

declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

define internal void @__omp_offloading_1_1_read_then_write_l7_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 8 dereferenceable(8) %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 254, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 254
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 254, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add4, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 1, %mul
  %6 = load ptr, ptr %out, align 8
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %6, i64 %idxprom
  %7 = load i32, ptr %arrayidx, align 4
  %add3 = add nsw i32 %7, 1000
  store i32 %add3, ptr %arrayidx, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add4 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %8 = load i32, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.stride, align 4
  %add5 = add nsw i32 %8, %9
  store i32 %add5, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.ub, align 4
  %11 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %10, %11
  store i32 %add6, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

declare void @__kmpc_for_static_init_4(ptr, i32, i32, ptr, ptr, ptr, ptr, i32, i32) #4

declare void @__kmpc_for_static_fini(ptr, i32) #4

declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

define internal void @__omp_offloading_1_1_read_then_write_l7_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  call void @__omp_offloading_1_1_read_then_write_l7_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4) #4
  ret void
}

declare void @__kmpc_get_shared_variables(ptr)

declare i32 @__kmpc_global_thread_num(ptr) #4

declare void @__kmpc_parallel_60(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64, i32) #6

declare void @__kmpc_free_shared(ptr allocptr captures(none), i64) #7

declare void @__kmpc_target_deinit()

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_barriers_in_a_region_l19(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_barriers_in_a_region_l19_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %stage = call align 16 ptr @__kmpc_alloc_shared(i64 1024)
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  %2 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %stage, ptr %2, align 8
  %3 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %out1, ptr %3, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_barriers_in_a_region_l19_omp_outlined, ptr @__omp_offloading_1_1_barriers_in_a_region_l19_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_free_shared(ptr %stage, i64 1024)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_barriers_in_a_region_l19_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 4 dereferenceable(1024) %stage, ptr noundef nonnull align 8 dereferenceable(8) %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %.omp.lb14 = alloca i32, align 4
  %.omp.ub15 = alloca i32, align 4
  %.omp.stride16 = alloca i32, align 4
  %.omp.is_last17 = alloca i32, align 4
  br label %for.cond

for.cond:
  %round.0 = phi i32 [ 0, %entry ], [ %inc, %for.inc ]
  %cmp = icmp slt i32 %round.0, 3
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:
  br label %for.end

for.body:
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 255, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sgt i32 %1, 255
  br i1 %cmp1, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 255, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %3, %4
  br i1 %cmp2, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add7, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp3 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp3, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load ptr, ptr %out, align 8
  %sub = sub nsw i32 255, %add
  %idxprom = sext i32 %sub to i64
  %arrayidx = getelementptr inbounds i32, ptr %6, i64 %idxprom
  %7 = load i32, ptr %arrayidx, align 4
  %add4 = add nsw i32 %7, %round.0
  %idxprom5 = sext i32 %add to i64
  %arrayidx6 = getelementptr inbounds [256 x i32], ptr %stage, i64 0, i64 %idxprom5
  store i32 %add4, ptr %arrayidx6, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add7 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %8 = load i32, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.stride, align 4
  %add8 = add nsw i32 %8, %9
  store i32 %add8, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.ub, align 4
  %11 = load i32, ptr %.omp.stride, align 4
  %add9 = add nsw i32 %10, %11
  store i32 %add9, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  %12 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_fini(ptr @2, i32 %12)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  %13 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_barrier(ptr @3, i32 %13)
  %14 = load i32, ptr %.global_tid., align 4
  %15 = call i32 @__kmpc_single(ptr @1, i32 %14)
  %16 = icmp ne i32 %15, 0
  br i1 %16, label %omp_if.then, label %omp_if.end

omp_if.then:
  %sub10 = sub nsw i32 0, %round.0
  %arrayidx11 = getelementptr inbounds [256 x i32], ptr %stage, i64 0, i64 7
  store i32 %sub10, ptr %arrayidx11, align 4
  call void @__kmpc_end_single(ptr @1, i32 %14)
  br label %omp_if.end

omp_if.end:
  %17 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_barrier(ptr @4, i32 %17)
  call void @llvm.lifetime.start.p0(ptr %.omp.lb14) #4
  store i32 0, ptr %.omp.lb14, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub15) #4
  store i32 255, ptr %.omp.ub15, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride16) #4
  store i32 1, ptr %.omp.stride16, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last17) #4
  store i32 0, ptr %.omp.is_last17, align 4
  %18 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %18, i32 33, ptr %.omp.is_last17, ptr %.omp.lb14, ptr %.omp.ub15, ptr %.omp.stride16, i32 1, i32 1)
  br label %omp.dispatch.cond19

omp.dispatch.cond19:
  %19 = load i32, ptr %.omp.ub15, align 4
  %cmp20 = icmp sgt i32 %19, 255
  br i1 %cmp20, label %cond.true21, label %cond.false22

cond.true21:
  br label %cond.end23

cond.false22:
  %20 = load i32, ptr %.omp.ub15, align 4
  br label %cond.end23

cond.end23:
  %cond24 = phi i32 [ 255, %cond.true21 ], [ %20, %cond.false22 ]
  store i32 %cond24, ptr %.omp.ub15, align 4
  %21 = load i32, ptr %.omp.lb14, align 4
  %22 = load i32, ptr %.omp.ub15, align 4
  %cmp25 = icmp sle i32 %21, %22
  br i1 %cmp25, label %omp.dispatch.body27, label %omp.dispatch.cleanup26

omp.dispatch.cleanup26:
  br label %omp.dispatch.end46

omp.dispatch.body27:
  br label %omp.inner.for.cond28

omp.inner.for.cond28:
  %.omp.iv12.0 = phi i32 [ %21, %omp.dispatch.body27 ], [ %add41, %omp.inner.for.inc40 ]
  %23 = load i32, ptr %.omp.ub15, align 4
  %cmp29 = icmp sle i32 %.omp.iv12.0, %23
  br i1 %cmp29, label %omp.inner.for.body31, label %omp.inner.for.cond.cleanup30

omp.inner.for.cond.cleanup30:
  br label %omp.inner.for.end42

omp.inner.for.body31:
  %mul32 = mul nsw i32 %.omp.iv12.0, 1
  %add33 = add nsw i32 0, %mul32
  %add34 = add nsw i32 %add33, 1
  %rem = srem i32 %add34, 256
  %idxprom35 = sext i32 %rem to i64
  %arrayidx36 = getelementptr inbounds [256 x i32], ptr %stage, i64 0, i64 %idxprom35
  %24 = load i32, ptr %arrayidx36, align 4
  %25 = load ptr, ptr %out, align 8
  %idxprom37 = sext i32 %add33 to i64
  %arrayidx38 = getelementptr inbounds i32, ptr %25, i64 %idxprom37
  store i32 %24, ptr %arrayidx38, align 4
  br label %omp.body.continue39

omp.body.continue39:
  br label %omp.inner.for.inc40

omp.inner.for.inc40:
  %add41 = add nsw i32 %.omp.iv12.0, 1
  br label %omp.inner.for.cond28

omp.inner.for.end42:
  br label %omp.dispatch.inc43

omp.dispatch.inc43:
  %26 = load i32, ptr %.omp.lb14, align 4
  %27 = load i32, ptr %.omp.stride16, align 4
  %add44 = add nsw i32 %26, %27
  store i32 %add44, ptr %.omp.lb14, align 4
  %28 = load i32, ptr %.omp.ub15, align 4
  %29 = load i32, ptr %.omp.stride16, align 4
  %add45 = add nsw i32 %28, %29
  store i32 %add45, ptr %.omp.ub15, align 4
  br label %omp.dispatch.cond19

omp.dispatch.end46:
  %30 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_fini(ptr @2, i32 %30)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last17) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride16) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub15) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb14) #4
  %31 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_barrier(ptr @3, i32 %31)
  br label %for.inc

for.inc:
  %inc = add nsw i32 %round.0, 1
  br label %for.cond, !llvm.loop !11

for.end:
  ret void
}

declare void @__kmpc_barrier(ptr, i32) #8

declare i32 @__kmpc_single(ptr, i32) #8

declare void @__kmpc_end_single(ptr, i32) #8

define internal void @__omp_offloading_1_1_barriers_in_a_region_l19_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @__omp_offloading_1_1_barriers_in_a_region_l19_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_part_of_a_block_l35(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_part_of_a_block_l35_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %sum = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  br label %for.cond

for.cond:
  %threads.0 = phi i32 [ 1, %user_code.entry ], [ %add, %for.inc ]
  %cmp = icmp slt i32 %threads.0, 90
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:
  br label %for.end

worker.exit:
  ret void

for.body:
  store i32 0, ptr %sum, align 4
  %2 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %sum, ptr %2, align 8
  %3 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %out1, ptr %3, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 %threads.0, i32 -1, ptr @__omp_offloading_1_1_part_of_a_block_l35_omp_outlined, ptr @__omp_offloading_1_1_part_of_a_block_l35_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  %4 = load i32, ptr %sum, align 4
  %5 = load ptr, ptr %out1, align 8
  %idxprom = sext i32 %threads.0 to i64
  %arrayidx = getelementptr inbounds i32, ptr %5, i64 %idxprom
  store i32 %4, ptr %arrayidx, align 4
  br label %for.inc

for.inc:
  %add = add nsw i32 %threads.0, 22
  br label %for.cond, !llvm.loop !14

for.end:
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_free_shared(ptr %sum, i64 4)
  call void @__kmpc_target_deinit()
  ret void
}

define internal void @__omp_offloading_1_1_part_of_a_block_l35_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 4 dereferenceable(4) %sum, ptr noundef nonnull align 8 dereferenceable(8) %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %sum1 = alloca i32, align 4
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %.omp.lb11 = alloca i32, align 4
  %.omp.ub12 = alloca i32, align 4
  %.omp.stride13 = alloca i32, align 4
  %.omp.is_last14 = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 99, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  call void @llvm.lifetime.start.p0(ptr %sum1) #4
  store i32 0, ptr %sum1, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 99
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 99, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %3, %4
  br i1 %cmp2, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add5, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp3 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp3, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 100, %mul
  %6 = load ptr, ptr %out, align 8
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %6, i64 %idxprom
  %7 = load i32, ptr %arrayidx, align 4
  %8 = load i32, ptr %sum1, align 4
  %add4 = add nsw i32 %8, %7
  store i32 %add4, ptr %sum1, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add5 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %9 = load i32, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %9, %10
  store i32 %add6, ptr %.omp.lb, align 4
  %11 = load i32, ptr %.omp.ub, align 4
  %12 = load i32, ptr %.omp.stride, align 4
  %add7 = add nsw i32 %11, %12
  store i32 %add7, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  %13 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  store ptr %sum1, ptr %13, align 8
  %14 = call i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr @1, i64 4, ptr %.omp.reduction.red_list, ptr @_omp_reduction_shuffle_and_reduce_func, ptr @_omp_reduction_inter_warp_copy_func)
  %15 = icmp eq i32 %14, 1
  br i1 %15, label %.omp.reduction.then, label %.omp.reduction.done

.omp.reduction.then:
  %16 = load i32, ptr %sum, align 4
  %17 = load i32, ptr %sum1, align 4
  %add8 = add nsw i32 %16, %17
  store i32 %add8, ptr %sum, align 4
  br label %.omp.reduction.done

.omp.reduction.done:
  call void @llvm.lifetime.end.p0(ptr %sum1) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  call void @__kmpc_barrier(ptr @3, i32 %0)
  call void @llvm.lifetime.start.p0(ptr %.omp.lb11) #4
  store i32 0, ptr %.omp.lb11, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub12) #4
  store i32 99, ptr %.omp.ub12, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride13) #4
  store i32 1, ptr %.omp.stride13, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last14) #4
  store i32 0, ptr %.omp.is_last14, align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last14, ptr %.omp.lb11, ptr %.omp.ub12, ptr %.omp.stride13, i32 1, i32 1)
  br label %omp.dispatch.cond16

omp.dispatch.cond16:
  %18 = load i32, ptr %.omp.ub12, align 4
  %cmp17 = icmp sgt i32 %18, 99
  br i1 %cmp17, label %cond.true18, label %cond.false19

cond.true18:
  br label %cond.end20

cond.false19:
  %19 = load i32, ptr %.omp.ub12, align 4
  br label %cond.end20

cond.end20:
  %cond21 = phi i32 [ 99, %cond.true18 ], [ %19, %cond.false19 ]
  store i32 %cond21, ptr %.omp.ub12, align 4
  %20 = load i32, ptr %.omp.lb11, align 4
  %21 = load i32, ptr %.omp.ub12, align 4
  %cmp22 = icmp sle i32 %20, %21
  br i1 %cmp22, label %omp.dispatch.body24, label %omp.dispatch.cleanup23

omp.dispatch.cleanup23:
  br label %omp.dispatch.end41

omp.dispatch.body24:
  br label %omp.inner.for.cond25

omp.inner.for.cond25:
  %.omp.iv9.0 = phi i32 [ %20, %omp.dispatch.body24 ], [ %add36, %omp.inner.for.inc35 ]
  %22 = load i32, ptr %.omp.ub12, align 4
  %cmp26 = icmp sle i32 %.omp.iv9.0, %22
  br i1 %cmp26, label %omp.inner.for.body28, label %omp.inner.for.cond.cleanup27

omp.inner.for.cond.cleanup27:
  br label %omp.inner.for.end37

omp.inner.for.body28:
  %mul29 = mul nsw i32 %.omp.iv9.0, 1
  %add30 = add nsw i32 100, %mul29
  %23 = load i32, ptr %sum, align 4
  %rem = srem i32 %23, 7
  %24 = load ptr, ptr %out, align 8
  %idxprom31 = sext i32 %add30 to i64
  %arrayidx32 = getelementptr inbounds i32, ptr %24, i64 %idxprom31
  %25 = load i32, ptr %arrayidx32, align 4
  %add33 = add nsw i32 %25, %rem
  store i32 %add33, ptr %arrayidx32, align 4
  br label %omp.body.continue34

omp.body.continue34:
  br label %omp.inner.for.inc35

omp.inner.for.inc35:
  %add36 = add nsw i32 %.omp.iv9.0, 1
  br label %omp.inner.for.cond25

omp.inner.for.end37:
  br label %omp.dispatch.inc38

omp.dispatch.inc38:
  %26 = load i32, ptr %.omp.lb11, align 4
  %27 = load i32, ptr %.omp.stride13, align 4
  %add39 = add nsw i32 %26, %27
  store i32 %add39, ptr %.omp.lb11, align 4
  %28 = load i32, ptr %.omp.ub12, align 4
  %29 = load i32, ptr %.omp.stride13, align 4
  %add40 = add nsw i32 %28, %29
  store i32 %add40, ptr %.omp.ub12, align 4
  br label %omp.dispatch.cond16

omp.dispatch.end41:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last14) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride13) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub12) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb11) #4
  call void @__kmpc_barrier(ptr @3, i32 %0)
  ret void
}

define internal void @"__omp_offloading_1_1_part_of_a_block_l35_omp_outlined_omp$reduction$reduction_func"(ptr noundef %0, ptr noundef %1) #3 {
entry:
  %2 = getelementptr inbounds [1 x ptr], ptr %1, i64 0, i64 0
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = load i32, ptr %5, align 4
  %7 = load i32, ptr %3, align 4
  %add = add nsw i32 %6, %7
  store i32 %add, ptr %5, align 4
  ret void
}

define internal void @_omp_reduction_shuffle_and_reduce_func(ptr noundef %0, i16 noundef signext %1, i16 noundef signext %2, i16 noundef signext %3) #3 {
entry:
  %.omp.reduction.remote_reduce_list = alloca [1 x ptr], align 8
  %.omp.reduction.element = alloca i32, align 4
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %7 = getelementptr i32, ptr %5, i64 1
  %8 = load i32, ptr %5, align 4
  %9 = call i32 @__kmpc_get_warp_size()
  %10 = trunc i32 %9 to i16
  %11 = call i32 @__kmpc_shuffle_int32(i32 %8, i16 %2, i16 %10)
  store i32 %11, ptr %.omp.reduction.element, align 4
  %12 = getelementptr i32, ptr %5, i64 1
  %13 = getelementptr i32, ptr %.omp.reduction.element, i64 1
  store ptr %.omp.reduction.element, ptr %6, align 8
  %14 = icmp eq i16 %3, 0
  %15 = icmp eq i16 %3, 1
  %16 = icmp ult i16 %1, %2
  %17 = and i1 %15, %16
  %18 = icmp eq i16 %3, 2
  %19 = and i16 %1, 1
  %20 = icmp eq i16 %19, 0
  %21 = and i1 %18, %20
  %22 = icmp sgt i16 %2, 0
  %23 = and i1 %21, %22
  %24 = or i1 %14, %17
  %25 = or i1 %24, %23
  br i1 %25, label %then, label %else

then:
  call void @"__omp_offloading_1_1_part_of_a_block_l35_omp_outlined_omp$reduction$reduction_func"(ptr %0, ptr %.omp.reduction.remote_reduce_list) #4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %26 = icmp eq i16 %3, 1
  %27 = icmp uge i16 %1, %2
  %28 = and i1 %26, %27
  br i1 %28, label %then4, label %else5

then4:
  %29 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %30 = load ptr, ptr %29, align 8
  %31 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %32 = load ptr, ptr %31, align 8
  %33 = load i32, ptr %30, align 4
  store i32 %33, ptr %32, align 4
  br label %ifcont6

else5:
  br label %ifcont6

ifcont6:
  ret void
}

declare i32 @__kmpc_get_warp_size() #4

declare i32 @__kmpc_shuffle_int32(i32, i16, i16)

define internal void @_omp_reduction_inter_warp_copy_func(ptr noundef %0, i32 noundef %1) #3 {
entry:
  %2 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %3 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_lane_id = and i32 %3, 31
  %4 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_warp_id = ashr i32 %4, 5
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num)
  %warp_master = icmp eq i32 %nvptx_lane_id, 0
  br i1 %warp_master, label %then, label %else

then:
  %5 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %nvptx_warp_id
  %8 = load i32, ptr %6, align 4
  store volatile i32 %8, ptr addrspace(3) %7, align 4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %omp_global_thread_num2 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num2)
  %is_active_thread = icmp ult i32 %2, %1
  br i1 %is_active_thread, label %then3, label %else4

then3:
  %9 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %2
  %10 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %11 = load ptr, ptr %10, align 8
  %12 = load volatile i32, ptr addrspace(3) %9, align 4
  store i32 %12, ptr %11, align 4
  br label %ifcont5

else4:
  br label %ifcont5

ifcont5:
  ret void
}

declare i32 @__kmpc_get_hardware_thread_id_in_block() #4

declare i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr, i64, ptr, ptr, ptr)

define internal void @__omp_offloading_1_1_part_of_a_block_l35_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @__omp_offloading_1_1_part_of_a_block_l35_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_spmd_with_clauses_l50(ptr noalias noundef %dyn_ptr, ptr noundef %out) #9 {
entry:
  %captured_vars_addrs = alloca [1 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_spmd_with_clauses_l50_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  %2 = getelementptr inbounds [1 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out, ptr %2, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 5, i32 -1, ptr @__omp_offloading_1_1_spmd_with_clauses_l50_omp_outlined, ptr null, ptr %captured_vars_addrs, i64 1, i32 0)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_spmd_with_clauses_l50_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %.omp.lb9 = alloca i32, align 4
  %.omp.ub10 = alloca i32, align 4
  %.omp.stride11 = alloca i32, align 4
  %.omp.is_last12 = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 127, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 127
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 127, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add4, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 %idxprom
  %6 = load i32, ptr %arrayidx, align 4
  %mul3 = mul nsw i32 %6, 3
  store i32 %mul3, ptr %arrayidx, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add4 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %7 = load i32, ptr %.omp.lb, align 4
  %8 = load i32, ptr %.omp.stride, align 4
  %add5 = add nsw i32 %7, %8
  store i32 %add5, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.ub, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %9, %10
  store i32 %add6, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  call void @__kmpc_barrier(ptr @3, i32 %0)
  call void @llvm.lifetime.start.p0(ptr %.omp.lb9) #4
  store i32 0, ptr %.omp.lb9, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub10) #4
  store i32 127, ptr %.omp.ub10, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride11) #4
  store i32 1, ptr %.omp.stride11, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last12) #4
  store i32 0, ptr %.omp.is_last12, align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last12, ptr %.omp.lb9, ptr %.omp.ub10, ptr %.omp.stride11, i32 1, i32 1)
  br label %omp.dispatch.cond14

omp.dispatch.cond14:
  %11 = load i32, ptr %.omp.ub10, align 4
  %cmp15 = icmp sgt i32 %11, 127
  br i1 %cmp15, label %cond.true16, label %cond.false17

cond.true16:
  br label %cond.end18

cond.false17:
  %12 = load i32, ptr %.omp.ub10, align 4
  br label %cond.end18

cond.end18:
  %cond19 = phi i32 [ 127, %cond.true16 ], [ %12, %cond.false17 ]
  store i32 %cond19, ptr %.omp.ub10, align 4
  %13 = load i32, ptr %.omp.lb9, align 4
  %14 = load i32, ptr %.omp.ub10, align 4
  %cmp20 = icmp sle i32 %13, %14
  br i1 %cmp20, label %omp.dispatch.body22, label %omp.dispatch.cleanup21

omp.dispatch.cleanup21:
  br label %omp.dispatch.end42

omp.dispatch.body22:
  br label %omp.inner.for.cond23

omp.inner.for.cond23:
  %.omp.iv7.0 = phi i32 [ %13, %omp.dispatch.body22 ], [ %add37, %omp.inner.for.inc36 ]
  %15 = load i32, ptr %.omp.ub10, align 4
  %cmp24 = icmp sle i32 %.omp.iv7.0, %15
  br i1 %cmp24, label %omp.inner.for.body26, label %omp.inner.for.cond.cleanup25

omp.inner.for.cond.cleanup25:
  br label %omp.inner.for.end38

omp.inner.for.body26:
  %mul27 = mul nsw i32 %.omp.iv7.0, 1
  %add28 = add nsw i32 0, %mul27
  %add29 = add nsw i32 %add28, 9
  %rem = srem i32 %add29, 128
  %idxprom30 = sext i32 %rem to i64
  %arrayidx31 = getelementptr inbounds i32, ptr %out, i64 %idxprom30
  %16 = load i32, ptr %arrayidx31, align 4
  %sub = sub nsw i32 255, %add28
  %idxprom32 = sext i32 %sub to i64
  %arrayidx33 = getelementptr inbounds i32, ptr %out, i64 %idxprom32
  %17 = load i32, ptr %arrayidx33, align 4
  %add34 = add nsw i32 %17, %16
  store i32 %add34, ptr %arrayidx33, align 4
  br label %omp.body.continue35

omp.body.continue35:
  br label %omp.inner.for.inc36

omp.inner.for.inc36:
  %add37 = add nsw i32 %.omp.iv7.0, 1
  br label %omp.inner.for.cond23

omp.inner.for.end38:
  br label %omp.dispatch.inc39

omp.dispatch.inc39:
  %18 = load i32, ptr %.omp.lb9, align 4
  %19 = load i32, ptr %.omp.stride11, align 4
  %add40 = add nsw i32 %18, %19
  store i32 %add40, ptr %.omp.lb9, align 4
  %20 = load i32, ptr %.omp.ub10, align 4
  %21 = load i32, ptr %.omp.stride11, align 4
  %add41 = add nsw i32 %20, %21
  store i32 %add41, ptr %.omp.ub10, align 4
  br label %omp.dispatch.cond14

omp.dispatch.end42:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last12) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride11) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub10) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb9) #4
  call void @__kmpc_barrier(ptr @3, i32 %0)
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_if_clause_l60(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_if_clause_l60_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  %round = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %round, align 4
  br label %for.cond

for.cond:
  %2 = load i32, ptr %round, align 4
  %cmp = icmp slt i32 %2, 4
  br i1 %cmp, label %for.body, label %for.end

for.body:
  %3 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out1, ptr %3, align 8
  %4 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %round, ptr %4, align 8
  %5 = load i32, ptr %round, align 4
  %rem = srem i32 %5, 2
  %tobool = icmp ne i32 %rem, 0
  %6 = zext i1 %tobool to i32
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 %6, i32 -1, i32 -1, ptr @__omp_offloading_1_1_if_clause_l60_omp_outlined, ptr @__omp_offloading_1_1_if_clause_l60_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  br label %for.inc

for.inc:
  %7 = load i32, ptr %round, align 4
  %inc = add nsw i32 %7, 1
  store i32 %inc, ptr %round, align 4
  br label %for.cond, !llvm.loop !15

worker.exit:
  ret void

for.end:
  call void @__kmpc_free_shared(ptr %round, i64 4)
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_target_deinit()
  ret void
}

define internal void @__omp_offloading_1_1_if_clause_l60_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 8 dereferenceable(8) %out, ptr noundef nonnull align 4 dereferenceable(4) %round) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 255, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 255
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 255, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add5, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load i32, ptr %round, align 4
  %call = call i32 @omp_get_level() #20
  %add3 = add nsw i32 %6, %call
  %7 = load ptr, ptr %out, align 8
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %7, i64 %idxprom
  %8 = load i32, ptr %arrayidx, align 4
  %add4 = add nsw i32 %8, %add3
  store i32 %add4, ptr %arrayidx, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add5 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %9 = load i32, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %9, %10
  store i32 %add6, ptr %.omp.lb, align 4
  %11 = load i32, ptr %.omp.ub, align 4
  %12 = load i32, ptr %.omp.stride, align 4
  %add7 = add nsw i32 %11, %12
  store i32 %add7, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

declare i32 @omp_get_level() #10

define internal void @__omp_offloading_1_1_if_clause_l60_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @__omp_offloading_1_1_if_clause_l60_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_nested_and_orphaned_l73(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %captured_vars_addrs = alloca [1 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_nested_and_orphaned_l73_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  %2 = load ptr, ptr %out1, align 8
  call void @add_row(ptr noundef %2, i32 noundef 5) #20
  %3 = getelementptr inbounds [1 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out1, ptr %3, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_nested_and_orphaned_l73_omp_outlined, ptr @__omp_offloading_1_1_nested_and_orphaned_l73_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 1, i32 0)
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @add_row(ptr noundef %row1, i32 noundef %amount2) #11 {
entry:
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %0 = call i32 @__kmpc_global_thread_num(ptr @1)
  %row = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  %amount = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  store ptr %row1, ptr %row, align 8
  store i32 %amount2, ptr %amount, align 4
  %1 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %row, ptr %1, align 8
  %2 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %amount, ptr %2, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %0, i32 1, i32 -1, i32 -1, ptr @add_row_omp_outlined, ptr @add_row_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  call void @__kmpc_free_shared(ptr %amount, i64 4)
  call void @__kmpc_free_shared(ptr %row, i64 8)
  ret void
}

define internal void @__omp_offloading_1_1_nested_and_orphaned_l73_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 8 dereferenceable(8) %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 15, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 15
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 15, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add4, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load ptr, ptr %out, align 8
  %mul3 = mul nsw i32 16, %add
  %idx.ext = sext i32 %mul3 to i64
  %add.ptr = getelementptr inbounds i32, ptr %6, i64 %idx.ext
  call void @add_row(ptr noundef %add.ptr, i32 noundef %add) #20
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add4 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %7 = load i32, ptr %.omp.lb, align 4
  %8 = load i32, ptr %.omp.stride, align 4
  %add5 = add nsw i32 %7, %8
  store i32 %add5, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.ub, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %9, %10
  store i32 %add6, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_nested_and_orphaned_l73_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  call void @__omp_offloading_1_1_nested_and_orphaned_l73_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_schedules_l82(ptr noalias noundef %dyn_ptr, ptr noundef %out) #12 {
entry:
  %captured_vars_addrs = alloca [1 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_schedules_l82_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  %2 = getelementptr inbounds [1 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out, ptr %2, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_schedules_l82_omp_outlined, ptr null, ptr %captured_vars_addrs, i64 1, i32 0)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_schedules_l82_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %.omp.lb5 = alloca i64, align 8
  %.omp.ub6 = alloca i64, align 8
  %.omp.stride7 = alloca i64, align 8
  %.omp.is_last8 = alloca i32, align 4
  %.omp.lb30 = alloca i32, align 4
  %.omp.ub31 = alloca i32, align 4
  %.omp.stride32 = alloca i32, align 4
  %.omp.is_last33 = alloca i32, align 4
  %.omp.lb55 = alloca i64, align 8
  %.omp.ub56 = alloca i64, align 8
  %.omp.stride57 = alloca i64, align 8
  %.omp.is_last58 = alloca i32, align 4
  %.omp.lb85 = alloca i32, align 4
  %.omp.ub86 = alloca i32, align 4
  %.omp.stride87 = alloca i32, align 4
  %.omp.is_last88 = alloca i32, align 4
  %.omp.lb118 = alloca i32, align 4
  %.omp.ub119 = alloca i32, align 4
  %.omp.stride120 = alloca i32, align 4
  %.omp.is_last121 = alloca i32, align 4
  %.omp.sections.lb. = alloca i32, align 4
  %.omp.sections.ub. = alloca i32, align 4
  %.omp.sections.st. = alloca i32, align 4
  %.omp.sections.il. = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 49, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_dispatch_init_4(ptr @1, i32 %0, i32 1073741859, i32 0, i32 49, i32 1, i32 3)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = call i32 @__kmpc_dispatch_next_4(ptr @1, i32 %0, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride)
  %tobool = icmp ne i32 %1, 0
  br i1 %tobool, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  %2 = load i32, ptr %.omp.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %2, %omp.dispatch.body ], [ %add2, %omp.inner.for.inc ]
  %3 = load i32, ptr %.omp.ub, align 4, !llvm.access.group !16
  %cmp = icmp sle i32 %.omp.iv.0, %3
  br i1 %cmp, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 %idxprom
  %4 = load i32, ptr %arrayidx, align 4, !llvm.access.group !16
  %add1 = add nsw i32 %4, 1000
  store i32 %add1, ptr %arrayidx, align 4, !llvm.access.group !16
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add2 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond, !llvm.loop !17

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_dispatch_deinit(ptr @1, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb5) #4
  store i64 0, ptr %.omp.lb5, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.ub6) #4
  store i64 24, ptr %.omp.ub6, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.stride7) #4
  store i64 1, ptr %.omp.stride7, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last8) #4
  store i32 0, ptr %.omp.is_last8, align 4
  call void @__kmpc_dispatch_init_8(ptr @1, i32 %0, i32 1073741860, i64 0, i64 24, i64 1, i64 1)
  br label %omp.dispatch.cond10

omp.dispatch.cond10:
  %5 = call i32 @__kmpc_dispatch_next_8(ptr @1, i32 %0, ptr %.omp.is_last8, ptr %.omp.lb5, ptr %.omp.ub6, ptr %.omp.stride7)
  %tobool11 = icmp ne i32 %5, 0
  br i1 %tobool11, label %omp.dispatch.body13, label %omp.dispatch.cleanup12

omp.dispatch.cleanup12:
  br label %omp.dispatch.end27

omp.dispatch.body13:
  %6 = load i64, ptr %.omp.lb5, align 8
  br label %omp.inner.for.cond14

omp.inner.for.cond14:
  %.omp.iv3.0 = phi i64 [ %6, %omp.dispatch.body13 ], [ %add24, %omp.inner.for.inc23 ]
  %7 = load i64, ptr %.omp.ub6, align 8, !llvm.access.group !19
  %cmp15 = icmp sle i64 %.omp.iv3.0, %7
  br i1 %cmp15, label %omp.inner.for.body17, label %omp.inner.for.cond.cleanup16

omp.inner.for.cond.cleanup16:
  br label %omp.inner.for.end25

omp.inner.for.body17:
  %mul18 = mul nsw i64 %.omp.iv3.0, 2
  %add19 = add nsw i64 50, %mul18
  %arrayidx20 = getelementptr inbounds i32, ptr %out, i64 %add19
  %8 = load i32, ptr %arrayidx20, align 4, !llvm.access.group !19
  %add21 = add nsw i32 %8, 2000
  store i32 %add21, ptr %arrayidx20, align 4, !llvm.access.group !19
  br label %omp.body.continue22

omp.body.continue22:
  br label %omp.inner.for.inc23

omp.inner.for.inc23:
  %add24 = add nsw i64 %.omp.iv3.0, 1
  br label %omp.inner.for.cond14, !llvm.loop !20

omp.inner.for.end25:
  br label %omp.dispatch.inc26

omp.dispatch.inc26:
  br label %omp.dispatch.cond10

omp.dispatch.end27:
  call void @__kmpc_dispatch_deinit(ptr @1, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last8) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride7) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub6) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb5) #4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb30) #4
  store i32 0, ptr %.omp.lb30, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub31) #4
  store i32 49, ptr %.omp.ub31, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride32) #4
  store i32 1, ptr %.omp.stride32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last33) #4
  store i32 0, ptr %.omp.is_last33, align 4
  call void @__kmpc_dispatch_init_4u(ptr @1, i32 %0, i32 1073741861, i32 0, i32 49, i32 1, i32 1)
  br label %omp.dispatch.cond35

omp.dispatch.cond35:
  %9 = call i32 @__kmpc_dispatch_next_4u(ptr @1, i32 %0, ptr %.omp.is_last33, ptr %.omp.lb30, ptr %.omp.ub31, ptr %.omp.stride32)
  %tobool36 = icmp ne i32 %9, 0
  br i1 %tobool36, label %omp.dispatch.body38, label %omp.dispatch.cleanup37

omp.dispatch.cleanup37:
  br label %omp.dispatch.end52

omp.dispatch.body38:
  %10 = load i32, ptr %.omp.lb30, align 4
  br label %omp.inner.for.cond39

omp.inner.for.cond39:
  %.omp.iv28.0 = phi i32 [ %10, %omp.dispatch.body38 ], [ %add49, %omp.inner.for.inc48 ]
  %11 = load i32, ptr %.omp.ub31, align 4, !llvm.access.group !22
  %cmp40 = icmp ule i32 %.omp.iv28.0, %11
  br i1 %cmp40, label %omp.inner.for.body42, label %omp.inner.for.cond.cleanup41

omp.inner.for.cond.cleanup41:
  br label %omp.inner.for.end50

omp.inner.for.body42:
  %mul43 = mul i32 %.omp.iv28.0, 1
  %sub = sub i32 149, %mul43
  %idxprom44 = zext i32 %sub to i64
  %arrayidx45 = getelementptr inbounds nuw i32, ptr %out, i64 %idxprom44
  %12 = load i32, ptr %arrayidx45, align 4, !llvm.access.group !22
  %add46 = add nsw i32 %12, 3000
  store i32 %add46, ptr %arrayidx45, align 4, !llvm.access.group !22
  br label %omp.body.continue47

omp.body.continue47:
  br label %omp.inner.for.inc48

omp.inner.for.inc48:
  %add49 = add i32 %.omp.iv28.0, 1
  br label %omp.inner.for.cond39, !llvm.loop !23

omp.inner.for.end50:
  br label %omp.dispatch.inc51

omp.dispatch.inc51:
  br label %omp.dispatch.cond35

omp.dispatch.end52:
  call void @__kmpc_dispatch_deinit(ptr @1, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last33) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride32) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub31) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb30) #4
  call void @__kmpc_barrier(ptr @3, i32 %0)
  call void @llvm.lifetime.start.p0(ptr %.omp.lb55) #4
  store i64 0, ptr %.omp.lb55, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.ub56) #4
  store i64 199, ptr %.omp.ub56, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.stride57) #4
  store i64 1, ptr %.omp.stride57, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last58) #4
  store i32 0, ptr %.omp.is_last58, align 4
  call void @__kmpc_for_static_init_8u(ptr @2, i32 %0, i32 33, ptr %.omp.is_last58, ptr %.omp.lb55, ptr %.omp.ub56, ptr %.omp.stride57, i64 1, i64 7)
  br label %omp.dispatch.cond60

omp.dispatch.cond60:
  %13 = load i64, ptr %.omp.ub56, align 8
  %cmp61 = icmp ugt i64 %13, 199
  br i1 %cmp61, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %14 = load i64, ptr %.omp.ub56, align 8
  br label %cond.end

cond.end:
  %cond = phi i64 [ 199, %cond.true ], [ %14, %cond.false ]
  store i64 %cond, ptr %.omp.ub56, align 8
  %15 = load i64, ptr %.omp.lb55, align 8
  %16 = load i64, ptr %.omp.ub56, align 8
  %add62 = add i64 %16, 1
  %cmp63 = icmp ult i64 %15, %add62
  br i1 %cmp63, label %omp.dispatch.body65, label %omp.dispatch.cleanup64

omp.dispatch.cleanup64:
  br label %omp.dispatch.end82

omp.dispatch.body65:
  br label %omp.inner.for.cond66

omp.inner.for.cond66:
  %.omp.iv53.0 = phi i64 [ %15, %omp.dispatch.body65 ], [ %add77, %omp.inner.for.inc76 ]
  %17 = load i64, ptr %.omp.ub56, align 8
  %add67 = add i64 %17, 1
  %cmp68 = icmp ult i64 %.omp.iv53.0, %add67
  br i1 %cmp68, label %omp.inner.for.body70, label %omp.inner.for.cond.cleanup69

omp.inner.for.cond.cleanup69:
  br label %omp.inner.for.end78

omp.inner.for.body70:
  %mul71 = mul i64 %.omp.iv53.0, 1
  %add72 = add i64 0, %mul71
  %arrayidx73 = getelementptr inbounds nuw i32, ptr %out, i64 %add72
  %18 = load i32, ptr %arrayidx73, align 4
  %add74 = add nsw i32 %18, 1
  store i32 %add74, ptr %arrayidx73, align 4
  br label %omp.body.continue75

omp.body.continue75:
  br label %omp.inner.for.inc76

omp.inner.for.inc76:
  %add77 = add i64 %.omp.iv53.0, 1
  br label %omp.inner.for.cond66

omp.inner.for.end78:
  br label %omp.dispatch.inc79

omp.dispatch.inc79:
  %19 = load i64, ptr %.omp.lb55, align 8
  %20 = load i64, ptr %.omp.stride57, align 8
  %add80 = add i64 %19, %20
  store i64 %add80, ptr %.omp.lb55, align 8
  %21 = load i64, ptr %.omp.ub56, align 8
  %22 = load i64, ptr %.omp.stride57, align 8
  %add81 = add i64 %21, %22
  store i64 %add81, ptr %.omp.ub56, align 8
  br label %omp.dispatch.cond60

omp.dispatch.end82:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last58) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride57) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub56) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb55) #4
  call void @__kmpc_barrier(ptr @3, i32 %0)
  call void @llvm.lifetime.start.p0(ptr %.omp.lb85) #4
  store i32 0, ptr %.omp.lb85, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub86) #4
  store i32 199, ptr %.omp.ub86, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride87) #4
  store i32 1, ptr %.omp.stride87, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last88) #4
  store i32 0, ptr %.omp.is_last88, align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last88, ptr %.omp.lb85, ptr %.omp.ub86, ptr %.omp.stride87, i32 1, i32 2000000000)
  br label %omp.dispatch.cond90

omp.dispatch.cond90:
  %23 = load i32, ptr %.omp.ub86, align 4
  %cmp91 = icmp sgt i32 %23, 199
  br i1 %cmp91, label %cond.true92, label %cond.false93

cond.true92:
  br label %cond.end94

cond.false93:
  %24 = load i32, ptr %.omp.ub86, align 4
  br label %cond.end94

cond.end94:
  %cond95 = phi i32 [ 199, %cond.true92 ], [ %24, %cond.false93 ]
  store i32 %cond95, ptr %.omp.ub86, align 4
  %25 = load i32, ptr %.omp.lb85, align 4
  %26 = load i32, ptr %.omp.ub86, align 4
  %cmp96 = icmp sle i32 %25, %26
  br i1 %cmp96, label %omp.dispatch.body98, label %omp.dispatch.cleanup97

omp.dispatch.cleanup97:
  br label %omp.dispatch.end115

omp.dispatch.body98:
  br label %omp.inner.for.cond99

omp.inner.for.cond99:
  %.omp.iv83.0 = phi i32 [ %25, %omp.dispatch.body98 ], [ %add110, %omp.inner.for.inc109 ]
  %27 = load i32, ptr %.omp.ub86, align 4
  %cmp100 = icmp sle i32 %.omp.iv83.0, %27
  br i1 %cmp100, label %omp.inner.for.body102, label %omp.inner.for.cond.cleanup101

omp.inner.for.cond.cleanup101:
  br label %omp.inner.for.end111

omp.inner.for.body102:
  %mul103 = mul nsw i32 %.omp.iv83.0, 1
  %add104 = add nsw i32 0, %mul103
  %idxprom105 = sext i32 %add104 to i64
  %arrayidx106 = getelementptr inbounds i32, ptr %out, i64 %idxprom105
  %28 = load i32, ptr %arrayidx106, align 4
  %add107 = add nsw i32 %28, 10
  store i32 %add107, ptr %arrayidx106, align 4
  br label %omp.body.continue108

omp.body.continue108:
  br label %omp.inner.for.inc109

omp.inner.for.inc109:
  %add110 = add nsw i32 %.omp.iv83.0, 1
  br label %omp.inner.for.cond99

omp.inner.for.end111:
  br label %omp.dispatch.inc112

omp.dispatch.inc112:
  %29 = load i32, ptr %.omp.lb85, align 4
  %30 = load i32, ptr %.omp.stride87, align 4
  %add113 = add nsw i32 %29, %30
  store i32 %add113, ptr %.omp.lb85, align 4
  %31 = load i32, ptr %.omp.ub86, align 4
  %32 = load i32, ptr %.omp.stride87, align 4
  %add114 = add nsw i32 %31, %32
  store i32 %add114, ptr %.omp.ub86, align 4
  br label %omp.dispatch.cond90

omp.dispatch.end115:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last88) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride87) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub86) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb85) #4
  call void @__kmpc_barrier(ptr @3, i32 %0)
  call void @llvm.lifetime.start.p0(ptr %.omp.lb118) #4
  store i32 0, ptr %.omp.lb118, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub119) #4
  store i32 55, ptr %.omp.ub119, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride120) #4
  store i32 1, ptr %.omp.stride120, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last121) #4
  store i32 0, ptr %.omp.is_last121, align 4
  call void @__kmpc_dispatch_init_4(ptr @1, i32 %0, i32 65, i32 0, i32 55, i32 1, i32 1)
  br label %omp.dispatch.cond123

omp.dispatch.cond123:
  %33 = call i32 @__kmpc_dispatch_next_4(ptr @1, i32 %0, ptr %.omp.is_last121, ptr %.omp.lb118, ptr %.omp.ub119, ptr %.omp.stride120)
  %tobool124 = icmp ne i32 %33, 0
  br i1 %tobool124, label %omp.dispatch.body126, label %omp.dispatch.cleanup125

omp.dispatch.cleanup125:
  br label %omp.dispatch.end144

omp.dispatch.body126:
  %34 = load i32, ptr %.omp.lb118, align 4
  br label %omp.inner.for.cond127

omp.inner.for.cond127:
  %.omp.iv116.0 = phi i32 [ %34, %omp.dispatch.body126 ], [ %add141, %omp.inner.for.inc140 ]
  %35 = load i32, ptr %.omp.ub119, align 4
  %cmp128 = icmp sle i32 %.omp.iv116.0, %35
  br i1 %cmp128, label %omp.inner.for.body130, label %omp.inner.for.cond.cleanup129

omp.inner.for.cond.cleanup129:
  br label %omp.inner.for.end142

omp.inner.for.body130:
  %mul131 = mul nsw i32 %.omp.iv116.0, 1
  %add132 = add nsw i32 200, %mul131
  call void @__kmpc_ordered(ptr @1, i32 %0)
  %sub133 = sub nsw i32 %add132, 1
  %idxprom134 = sext i32 %sub133 to i64
  %arrayidx135 = getelementptr inbounds i32, ptr %out, i64 %idxprom134
  %36 = load i32, ptr %arrayidx135, align 4
  %idxprom136 = sext i32 %add132 to i64
  %arrayidx137 = getelementptr inbounds i32, ptr %out, i64 %idxprom136
  %37 = load i32, ptr %arrayidx137, align 4
  %add138 = add nsw i32 %37, %36
  store i32 %add138, ptr %arrayidx137, align 4
  call void @__kmpc_end_ordered(ptr @1, i32 %0)
  br label %omp.body.continue139

omp.body.continue139:
  br label %omp.inner.for.inc140

omp.inner.for.inc140:
  %add141 = add nsw i32 %.omp.iv116.0, 1
  call void @__kmpc_dispatch_fini_4(ptr @1, i32 %0)
  br label %omp.inner.for.cond127

omp.inner.for.end142:
  br label %omp.dispatch.inc143

omp.dispatch.inc143:
  br label %omp.dispatch.cond123

omp.dispatch.end144:
  call void @__kmpc_dispatch_deinit(ptr @1, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last121) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride120) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub119) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb118) #4
  call void @__kmpc_barrier(ptr @3, i32 %0)
  store i32 0, ptr %.omp.sections.lb., align 4
  store i32 1, ptr %.omp.sections.ub., align 4
  store i32 1, ptr %.omp.sections.st., align 4
  store i32 0, ptr %.omp.sections.il., align 4
  call void @__kmpc_for_static_init_4(ptr @5, i32 %0, i32 34, ptr %.omp.sections.il., ptr %.omp.sections.lb., ptr %.omp.sections.ub., ptr %.omp.sections.st., i32 1, i32 1)
  %38 = load i32, ptr %.omp.sections.ub., align 4
  %39 = icmp slt i32 %38, 1
  %40 = select i1 %39, i32 %38, i32 1
  store i32 %40, ptr %.omp.sections.ub., align 4
  %41 = load i32, ptr %.omp.sections.lb., align 4
  br label %omp.inner.for.cond145

omp.inner.for.cond145:
  %.omp.sections.iv..0 = phi i32 [ %41, %omp.dispatch.end144 ], [ %inc, %omp.inner.for.inc151 ]
  %42 = load i32, ptr %.omp.sections.ub., align 4
  %cmp146 = icmp sle i32 %.omp.sections.iv..0, %42
  br i1 %cmp146, label %omp.inner.for.body147, label %omp.inner.for.end152

omp.inner.for.body147:
  switch i32 %.omp.sections.iv..0, label %.omp.sections.exit [
    i32 0, label %.omp.sections.case
    i32 1, label %.omp.sections.case149
  ]

.omp.sections.case:
  %arrayidx148 = getelementptr inbounds i32, ptr %out, i64 0
  store i32 -1, ptr %arrayidx148, align 4
  br label %.omp.sections.exit

.omp.sections.case149:
  %arrayidx150 = getelementptr inbounds i32, ptr %out, i64 1
  store i32 -2, ptr %arrayidx150, align 4
  br label %.omp.sections.exit

.omp.sections.exit:
  br label %omp.inner.for.inc151

omp.inner.for.inc151:
  %inc = add nsw i32 %.omp.sections.iv..0, 1
  br label %omp.inner.for.cond145

omp.inner.for.end152:
  call void @__kmpc_for_static_fini(ptr @5, i32 %0)
  call void @__kmpc_barrier(ptr @6, i32 %0)
  ret void
}

declare void @__kmpc_dispatch_init_4(ptr, i32, i32, i32, i32, i32, i32) #4

declare i32 @__kmpc_dispatch_next_4(ptr, i32, ptr, ptr, ptr, ptr) #4

declare void @__kmpc_dispatch_deinit(ptr, i32) #4

declare void @__kmpc_dispatch_init_8(ptr, i32, i32, i64, i64, i64, i64) #4

declare i32 @__kmpc_dispatch_next_8(ptr, i32, ptr, ptr, ptr, ptr) #4

declare void @__kmpc_dispatch_init_4u(ptr, i32, i32, i32, i32, i32, i32) #4

declare i32 @__kmpc_dispatch_next_4u(ptr, i32, ptr, ptr, ptr, ptr) #4

declare void @__kmpc_for_static_init_8u(ptr, i32, i32, ptr, ptr, ptr, ptr, i64, i64) #4

declare void @__kmpc_ordered(ptr, i32) #8

declare void @__kmpc_end_ordered(ptr, i32) #8

declare void @__kmpc_dispatch_fini_4(ptr, i32) #4

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_last_iteration_l110(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %captured_vars_addrs2 = alloca [2 x ptr], align 8
  %captured_vars_addrs3 = alloca [2 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_last_iteration_l110_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %a = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  %b = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %c = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %a, align 4
  store i32 0, ptr %b, align 4
  store i32 0, ptr %c, align 4
  %2 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %a, ptr %2, align 8
  %3 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %out1, ptr %3, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_last_iteration_l110_omp_outlined, ptr @__omp_offloading_1_1_last_iteration_l110_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  %4 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs2, i64 0, i64 0
  store ptr %b, ptr %4, align 8
  %5 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs2, i64 0, i64 1
  store ptr %out1, ptr %5, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_last_iteration_l110_omp_outlined1, ptr @__omp_offloading_1_1_last_iteration_l110_omp_outlined1_wrapper, ptr %captured_vars_addrs2, i64 2, i32 0)
  %6 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs3, i64 0, i64 0
  store ptr %c, ptr %6, align 8
  %7 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs3, i64 0, i64 1
  store ptr %out1, ptr %7, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_last_iteration_l110_omp_outlined2, ptr @__omp_offloading_1_1_last_iteration_l110_omp_outlined2_wrapper, ptr %captured_vars_addrs3, i64 2, i32 0)
  %8 = load i32, ptr %a, align 4
  %9 = load ptr, ptr %out1, align 8
  %arrayidx = getelementptr inbounds i32, ptr %9, i64 0
  store i32 %8, ptr %arrayidx, align 4
  %10 = load i32, ptr %b, align 4
  %11 = load ptr, ptr %out1, align 8
  %arrayidx4 = getelementptr inbounds i32, ptr %11, i64 1
  store i32 %10, ptr %arrayidx4, align 4
  %12 = load i32, ptr %c, align 4
  %13 = load ptr, ptr %out1, align 8
  %arrayidx5 = getelementptr inbounds i32, ptr %13, i64 2
  store i32 %12, ptr %arrayidx5, align 4
  call void @__kmpc_free_shared(ptr %c, i64 4)
  call void @__kmpc_free_shared(ptr %b, i64 4)
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_free_shared(ptr %a, i64 4)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_last_iteration_l110_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 4 dereferenceable(4) %a, ptr noundef nonnull align 8 dereferenceable(8) %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 36, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %a1.0 = phi i32 [ undef, %entry ], [ %a1.1, %omp.dispatch.inc ]
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 36
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 36, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %3, %4
  br i1 %cmp2, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %a1.1 = phi i32 [ %a1.0, %omp.dispatch.body ], [ %mul4, %omp.inner.for.inc ]
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add5, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp3 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp3, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load ptr, ptr %out, align 8
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %6, i64 %idxprom
  %7 = load i32, ptr %arrayidx, align 4
  %mul4 = mul nsw i32 %7, 2
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add5 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %8 = load i32, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %8, %9
  store i32 %add6, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.ub, align 4
  %11 = load i32, ptr %.omp.stride, align 4
  %add7 = add nsw i32 %10, %11
  store i32 %add7, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  %12 = load i32, ptr %.omp.is_last, align 4
  %13 = icmp ne i32 %12, 0
  br i1 %13, label %.omp.lastprivate.then, label %.omp.lastprivate.done

.omp.lastprivate.then:
  store i32 %a1.0, ptr %a, align 4
  br label %.omp.lastprivate.done

.omp.lastprivate.done:
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_last_iteration_l110_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @__omp_offloading_1_1_last_iteration_l110_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define internal void @__omp_offloading_1_1_last_iteration_l110_omp_outlined1(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 4 dereferenceable(4) %b, ptr noundef nonnull align 8 dereferenceable(8) %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 232, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 5)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %b1.0 = phi i32 [ undef, %entry ], [ %b1.1, %omp.dispatch.inc ]
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 232
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 232, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %3, %4
  br i1 %cmp2, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %b1.1 = phi i32 [ %b1.0, %omp.dispatch.body ], [ %mul4, %omp.inner.for.inc ]
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add5, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp3 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp3, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load ptr, ptr %out, align 8
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %6, i64 %idxprom
  %7 = load i32, ptr %arrayidx, align 4
  %mul4 = mul nsw i32 %7, 3
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add5 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %8 = load i32, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %8, %9
  store i32 %add6, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.ub, align 4
  %11 = load i32, ptr %.omp.stride, align 4
  %add7 = add nsw i32 %10, %11
  store i32 %add7, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  %12 = load i32, ptr %.omp.is_last, align 4
  %13 = icmp ne i32 %12, 0
  br i1 %13, label %.omp.lastprivate.then, label %.omp.lastprivate.done

.omp.lastprivate.then:
  store i32 %b1.0, ptr %b, align 4
  br label %.omp.lastprivate.done

.omp.lastprivate.done:
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_last_iteration_l110_omp_outlined1_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @__omp_offloading_1_1_last_iteration_l110_omp_outlined1(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define internal void @__omp_offloading_1_1_last_iteration_l110_omp_outlined2(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 4 dereferenceable(4) %c, ptr noundef nonnull align 8 dereferenceable(8) %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 200, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_dispatch_init_4(ptr @1, i32 %0, i32 1073741859, i32 0, i32 200, i32 1, i32 4)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %c1.0 = phi i32 [ undef, %entry ], [ %c1.1, %omp.dispatch.inc ]
  %1 = call i32 @__kmpc_dispatch_next_4(ptr @1, i32 %0, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride)
  %tobool = icmp ne i32 %1, 0
  br i1 %tobool, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  %2 = load i32, ptr %.omp.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %c1.1 = phi i32 [ %c1.0, %omp.dispatch.body ], [ %mul2, %omp.inner.for.inc ]
  %.omp.iv.0 = phi i32 [ %2, %omp.dispatch.body ], [ %add3, %omp.inner.for.inc ]
  %3 = load i32, ptr %.omp.ub, align 4, !llvm.access.group !25
  %cmp = icmp sle i32 %.omp.iv.0, %3
  br i1 %cmp, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %4 = load ptr, ptr %out, align 8, !llvm.access.group !25
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %4, i64 %idxprom
  %5 = load i32, ptr %arrayidx, align 4, !llvm.access.group !25
  %mul2 = mul nsw i32 %5, 5
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add3 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond, !llvm.loop !26

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_dispatch_deinit(ptr @1, i32 %0)
  %6 = load i32, ptr %.omp.is_last, align 4
  %7 = icmp ne i32 %6, 0
  br i1 %7, label %.omp.lastprivate.then, label %.omp.lastprivate.done

.omp.lastprivate.then:
  store i32 %c1.0, ptr %c, align 4
  br label %.omp.lastprivate.done

.omp.lastprivate.done:
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_last_iteration_l110_omp_outlined2_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @__omp_offloading_1_1_last_iteration_l110_omp_outlined2(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_last_across_teams_l125(ptr noalias noundef %dyn_ptr, ptr noundef nonnull align 4 dereferenceable(4) %last) #13 {
entry:
  %.zero.addr = alloca i32, align 4
  %.threadid_temp. = alloca i32, align 4
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_last_across_teams_l125_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %.zero.addr, align 4
  store i32 %1, ptr %.threadid_temp., align 4
  call void @__omp_offloading_1_1_last_across_teams_l125_omp_outlined(ptr %.threadid_temp., ptr %.zero.addr, ptr %last) #4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_last_across_teams_l125_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 4 dereferenceable(4) %last) #3 {
entry:
  %.omp.comb.lb = alloca i32, align 4
  %.omp.comb.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %captured_vars_addrs = alloca [3 x ptr], align 8
  %last1 = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  call void @llvm.lifetime.start.p0(ptr %.omp.comb.lb) #4
  store i32 0, ptr %.omp.comb.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.comb.ub) #4
  store i32 498, ptr %.omp.comb.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %nvptx_num_threads = call i32 @__kmpc_get_hardware_num_threads_in_block()
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_init_4(ptr @7, i32 %0, i32 91, ptr %.omp.is_last, ptr %.omp.comb.lb, ptr %.omp.comb.ub, ptr %.omp.stride, i32 1, i32 %nvptx_num_threads)
  %1 = load i32, ptr %.omp.comb.ub, align 4
  %cmp = icmp sgt i32 %1, 498
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.comb.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 498, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.comb.ub, align 4
  %3 = load i32, ptr %.omp.comb.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %cond.end ], [ %20, %cond.end8 ]
  %cmp2 = icmp slt i32 %.omp.iv.0, 499
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %4 = load i32, ptr %.omp.comb.lb, align 4
  %5 = zext i32 %4 to i64
  %6 = load i32, ptr %.omp.comb.ub, align 4
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  %9 = inttoptr i64 %5 to ptr
  store ptr %9, ptr %8, align 8
  %10 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  %11 = inttoptr i64 %7 to ptr
  store ptr %11, ptr %10, align 8
  %12 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 2
  store ptr %last1, ptr %12, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %0, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_last_across_teams_l125_omp_outlined_omp_outlined, ptr null, ptr %captured_vars_addrs, i64 3, i32 0)
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %13 = load i32, ptr %.omp.stride, align 4
  %add = add nsw i32 %.omp.iv.0, %13
  %14 = load i32, ptr %.omp.comb.lb, align 4
  %15 = load i32, ptr %.omp.stride, align 4
  %add3 = add nsw i32 %14, %15
  store i32 %add3, ptr %.omp.comb.lb, align 4
  %16 = load i32, ptr %.omp.comb.ub, align 4
  %17 = load i32, ptr %.omp.stride, align 4
  %add4 = add nsw i32 %16, %17
  store i32 %add4, ptr %.omp.comb.ub, align 4
  %18 = load i32, ptr %.omp.comb.ub, align 4
  %cmp5 = icmp sgt i32 %18, 498
  br i1 %cmp5, label %cond.true6, label %cond.false7

cond.true6:
  br label %cond.end8

cond.false7:
  %19 = load i32, ptr %.omp.comb.ub, align 4
  br label %cond.end8

cond.end8:
  %cond9 = phi i32 [ 498, %cond.true6 ], [ %19, %cond.false7 ]
  store i32 %cond9, ptr %.omp.comb.ub, align 4
  %20 = load i32, ptr %.omp.comb.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_distribute_static_fini(ptr @7, i32 %0)
  %21 = load i32, ptr %.omp.is_last, align 4
  %22 = icmp ne i32 %21, 0
  br i1 %22, label %.omp.lastprivate.then, label %.omp.lastprivate.done

.omp.lastprivate.then:
  %23 = load i32, ptr %last1, align 4
  store i32 %23, ptr %last, align 4
  br label %.omp.lastprivate.done

.omp.lastprivate.done:
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.comb.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.comb.lb) #4
  call void @__kmpc_free_shared(ptr %last1, i64 4)
  ret void
}

declare i32 @__kmpc_get_hardware_num_threads_in_block()

declare void @__kmpc_distribute_static_init_4(ptr, i32, i32, ptr, ptr, ptr, ptr, i32, i32) #4

define internal void @__omp_offloading_1_1_last_across_teams_l125_omp_outlined_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., i64 noundef %.previous.lb., i64 noundef %.previous.ub., ptr noundef nonnull align 4 dereferenceable(4) %last) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 498, ptr %.omp.ub, align 4
  %conv = trunc i64 %.previous.lb. to i32
  %conv1 = trunc i64 %.previous.ub. to i32
  store i32 %conv, ptr %.omp.lb, align 4
  store i32 %conv1, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  %1 = load i32, ptr %.omp.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %last2.0 = phi i32 [ undef, %entry ], [ %mul5, %omp.inner.for.inc ]
  %.omp.iv.0 = phi i32 [ %1, %entry ], [ %add6, %omp.inner.for.inc ]
  %conv3 = sext i32 %.omp.iv.0 to i64
  %cmp = icmp ule i64 %conv3, %.previous.ub.
  br i1 %cmp, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 1, %mul
  %mul5 = mul nsw i32 2, %add
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %2 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %.omp.iv.0, %2
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  %3 = load i32, ptr %.omp.is_last, align 4
  %4 = icmp ne i32 %3, 0
  br i1 %4, label %.omp.lastprivate.then, label %.omp.lastprivate.done

.omp.lastprivate.then:
  store i32 %last2.0, ptr %last, align 4
  br label %.omp.lastprivate.done

.omp.lastprivate.done:
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

declare void @__kmpc_distribute_static_fini(ptr, i32) #4

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_chunked_teams_l131(ptr noalias noundef %dyn_ptr, ptr noundef %out) #13 {
entry:
  %.zero.addr = alloca i32, align 4
  %.threadid_temp. = alloca i32, align 4
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_chunked_teams_l131_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %.zero.addr, align 4
  store i32 %1, ptr %.threadid_temp., align 4
  call void @__omp_offloading_1_1_chunked_teams_l131_omp_outlined(ptr %.threadid_temp., ptr %.zero.addr, ptr %out) #4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_chunked_teams_l131_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.comb.lb = alloca i32, align 4
  %.omp.comb.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %captured_vars_addrs = alloca [3 x ptr], align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.comb.lb) #4
  store i32 0, ptr %.omp.comb.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.comb.ub) #4
  store i32 255, ptr %.omp.comb.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_init_4(ptr @7, i32 %0, i32 91, ptr %.omp.is_last, ptr %.omp.comb.lb, ptr %.omp.comb.ub, ptr %.omp.stride, i32 1, i32 50)
  %1 = load i32, ptr %.omp.comb.ub, align 4
  %cmp = icmp sgt i32 %1, 255
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.comb.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 255, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.comb.ub, align 4
  %3 = load i32, ptr %.omp.comb.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %cond.end ], [ %20, %cond.end7 ]
  %cmp1 = icmp slt i32 %.omp.iv.0, 256
  br i1 %cmp1, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %4 = load i32, ptr %.omp.comb.lb, align 4
  %5 = zext i32 %4 to i64
  %6 = load i32, ptr %.omp.comb.ub, align 4
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  %9 = inttoptr i64 %5 to ptr
  store ptr %9, ptr %8, align 8
  %10 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  %11 = inttoptr i64 %7 to ptr
  store ptr %11, ptr %10, align 8
  %12 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 2
  store ptr %out, ptr %12, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %0, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_chunked_teams_l131_omp_outlined_omp_outlined, ptr null, ptr %captured_vars_addrs, i64 3, i32 0)
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %13 = load i32, ptr %.omp.stride, align 4
  %add = add nsw i32 %.omp.iv.0, %13
  %14 = load i32, ptr %.omp.comb.lb, align 4
  %15 = load i32, ptr %.omp.stride, align 4
  %add2 = add nsw i32 %14, %15
  store i32 %add2, ptr %.omp.comb.lb, align 4
  %16 = load i32, ptr %.omp.comb.ub, align 4
  %17 = load i32, ptr %.omp.stride, align 4
  %add3 = add nsw i32 %16, %17
  store i32 %add3, ptr %.omp.comb.ub, align 4
  %18 = load i32, ptr %.omp.comb.ub, align 4
  %cmp4 = icmp sgt i32 %18, 255
  br i1 %cmp4, label %cond.true5, label %cond.false6

cond.true5:
  br label %cond.end7

cond.false6:
  %19 = load i32, ptr %.omp.comb.ub, align 4
  br label %cond.end7

cond.end7:
  %cond8 = phi i32 [ 255, %cond.true5 ], [ %19, %cond.false6 ]
  store i32 %cond8, ptr %.omp.comb.ub, align 4
  %20 = load i32, ptr %.omp.comb.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_distribute_static_fini(ptr @7, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.comb.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.comb.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_chunked_teams_l131_omp_outlined_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., i64 noundef %.previous.lb., i64 noundef %.previous.ub., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 255, ptr %.omp.ub, align 4
  %conv = trunc i64 %.previous.lb. to i32
  %conv1 = trunc i64 %.previous.ub. to i32
  store i32 %conv, ptr %.omp.lb, align 4
  store i32 %conv1, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 3)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %conv2 = trunc i64 %.previous.ub. to i32
  %cmp = icmp sgt i32 %1, %conv2
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  %conv4 = trunc i64 %.previous.ub. to i32
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %conv4, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp5 = icmp sle i32 %3, %4
  br i1 %cmp5, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add11, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp7 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp7, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %mul9 = mul nsw i32 7, %add
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 %idxprom
  %6 = load i32, ptr %arrayidx, align 4
  %add10 = add nsw i32 %6, %mul9
  store i32 %add10, ptr %arrayidx, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add11 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %7 = load i32, ptr %.omp.lb, align 4
  %8 = load i32, ptr %.omp.stride, align 4
  %add12 = add nsw i32 %7, %8
  store i32 %add12, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.ub, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add13 = add nsw i32 %9, %10
  store i32 %add13, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_long_counter_l136(ptr noalias noundef %dyn_ptr, ptr noundef %out) #13 {
entry:
  %.zero.addr = alloca i32, align 4
  %.threadid_temp. = alloca i32, align 4
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_long_counter_l136_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %.zero.addr, align 4
  store i32 %1, ptr %.threadid_temp., align 4
  call void @__omp_offloading_1_1_long_counter_l136_omp_outlined(ptr %.threadid_temp., ptr %.zero.addr, ptr %out) #4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_long_counter_l136_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.comb.lb = alloca i64, align 8
  %.omp.comb.ub = alloca i64, align 8
  %.omp.stride = alloca i64, align 8
  %.omp.is_last = alloca i32, align 4
  %captured_vars_addrs = alloca [3 x ptr], align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.comb.lb) #4
  store i64 0, ptr %.omp.comb.lb, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.comb.ub) #4
  store i64 499, ptr %.omp.comb.ub, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i64 1, ptr %.omp.stride, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %nvptx_num_threads = call i32 @__kmpc_get_hardware_num_threads_in_block()
  %conv = zext i32 %nvptx_num_threads to i64
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_init_8u(ptr @7, i32 %0, i32 91, ptr %.omp.is_last, ptr %.omp.comb.lb, ptr %.omp.comb.ub, ptr %.omp.stride, i64 1, i64 %conv)
  %1 = load i64, ptr %.omp.comb.ub, align 8
  %cmp = icmp ugt i64 %1, 499
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i64, ptr %.omp.comb.ub, align 8
  br label %cond.end

cond.end:
  %cond = phi i64 [ 499, %cond.true ], [ %2, %cond.false ]
  store i64 %cond, ptr %.omp.comb.ub, align 8
  %3 = load i64, ptr %.omp.comb.lb, align 8
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i64 [ %3, %cond.end ], [ %18, %cond.end10 ]
  %cmp2 = icmp ult i64 %.omp.iv.0, 500
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %4 = load i64, ptr %.omp.comb.lb, align 8
  %5 = load i64, ptr %.omp.comb.ub, align 8
  %6 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  %7 = inttoptr i64 %4 to ptr
  store ptr %7, ptr %6, align 8
  %8 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  %9 = inttoptr i64 %5 to ptr
  store ptr %9, ptr %8, align 8
  %10 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 2
  store ptr %out, ptr %10, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %0, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_long_counter_l136_omp_outlined_omp_outlined, ptr null, ptr %captured_vars_addrs, i64 3, i32 0)
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %11 = load i64, ptr %.omp.stride, align 8
  %add = add i64 %.omp.iv.0, %11
  %12 = load i64, ptr %.omp.comb.lb, align 8
  %13 = load i64, ptr %.omp.stride, align 8
  %add4 = add i64 %12, %13
  store i64 %add4, ptr %.omp.comb.lb, align 8
  %14 = load i64, ptr %.omp.comb.ub, align 8
  %15 = load i64, ptr %.omp.stride, align 8
  %add5 = add i64 %14, %15
  store i64 %add5, ptr %.omp.comb.ub, align 8
  %16 = load i64, ptr %.omp.comb.ub, align 8
  %cmp6 = icmp ugt i64 %16, 499
  br i1 %cmp6, label %cond.true8, label %cond.false9

cond.true8:
  br label %cond.end10

cond.false9:
  %17 = load i64, ptr %.omp.comb.ub, align 8
  br label %cond.end10

cond.end10:
  %cond11 = phi i64 [ 499, %cond.true8 ], [ %17, %cond.false9 ]
  store i64 %cond11, ptr %.omp.comb.ub, align 8
  %18 = load i64, ptr %.omp.comb.lb, align 8
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_distribute_static_fini(ptr @7, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.comb.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.comb.lb) #4
  ret void
}

declare void @__kmpc_distribute_static_init_8u(ptr, i32, i32, ptr, ptr, ptr, ptr, i64, i64) #4

define internal void @__omp_offloading_1_1_long_counter_l136_omp_outlined_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., i64 noundef %.previous.lb., i64 noundef %.previous.ub., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i64, align 8
  %.omp.ub = alloca i64, align 8
  %.omp.stride = alloca i64, align 8
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i64 0, ptr %.omp.lb, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i64 499, ptr %.omp.ub, align 8
  store i64 %.previous.lb., ptr %.omp.lb, align 8
  store i64 %.previous.ub., ptr %.omp.ub, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i64 1, ptr %.omp.stride, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_8u(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i64 1, i64 1)
  %1 = load i64, ptr %.omp.lb, align 8
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i64 [ %1, %entry ], [ %add2, %omp.inner.for.inc ]
  %add = add i64 %.previous.ub., 1
  %cmp = icmp ult i64 %.omp.iv.0, %add
  br i1 %cmp, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul i64 %.omp.iv.0, 2
  %add1 = add i64 3, %mul
  %rem = urem i64 %add1, 256
  %arrayidx = getelementptr inbounds nuw i32, ptr %out, i64 %rem
  %conv = trunc i64 %add1 to i32
  %2 = atomicrmw add ptr %arrayidx, i32 %conv monotonic, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %3 = load i64, ptr %.omp.stride, align 8
  %add2 = add i64 %.omp.iv.0, %3
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_critical_section_l144(ptr noalias noundef %dyn_ptr, ptr noundef %out) #12 {
entry:
  %captured_vars_addrs = alloca [1 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_critical_section_l144_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  %2 = getelementptr inbounds [1 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out, ptr %2, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_critical_section_l144_omp_outlined, ptr null, ptr %captured_vars_addrs, i64 1, i32 0)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_critical_section_l144_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 69, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 69
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 69, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add7, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = call i64 @__kmpc_warp_active_thread_mask()
  %7 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_num_threads = call i32 @__kmpc_get_hardware_num_threads_in_block()
  br label %omp.critical.loop

omp.critical.loop:
  %critical_counter.0 = phi i32 [ 0, %omp.inner.for.body ], [ %11, %omp.critical.sync ]
  %8 = icmp slt i32 %critical_counter.0, %nvptx_num_threads
  br i1 %8, label %omp.critical.test, label %omp.critical.exit

omp.critical.test:
  %9 = icmp eq i32 %7, %critical_counter.0
  br i1 %9, label %omp.critical.body, label %omp.critical.sync

omp.critical.body:
  call void @__kmpc_critical(ptr @1, i32 %0, ptr @"_gomp_critical_user_$var")
  %rem = srem i32 %add, 3
  %idxprom = sext i32 %rem to i64
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 %idxprom
  %10 = load i32, ptr %arrayidx, align 4
  %add3 = add nsw i32 %10, %add
  %rem4 = srem i32 %add, 3
  %idxprom5 = sext i32 %rem4 to i64
  %arrayidx6 = getelementptr inbounds i32, ptr %out, i64 %idxprom5
  store i32 %add3, ptr %arrayidx6, align 4
  call void @__kmpc_end_critical(ptr @1, i32 %0, ptr @"_gomp_critical_user_$var")
  br label %omp.critical.sync

omp.critical.sync:
  call void @__kmpc_syncwarp(i64 %6)
  %11 = add nsw i32 %critical_counter.0, 1
  br label %omp.critical.loop

omp.critical.exit:
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add7 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %12 = load i32, ptr %.omp.lb, align 4
  %13 = load i32, ptr %.omp.stride, align 4
  %add8 = add nsw i32 %12, %13
  store i32 %add8, ptr %.omp.lb, align 4
  %14 = load i32, ptr %.omp.ub, align 4
  %15 = load i32, ptr %.omp.stride, align 4
  %add9 = add nsw i32 %14, %15
  store i32 %add9, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

declare i64 @__kmpc_warp_active_thread_mask() #8

declare void @__kmpc_critical(ptr, i32, ptr) #8

declare void @__kmpc_end_critical(ptr, i32, ptr) #8

declare void @__kmpc_syncwarp(i64) #8

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_many_teams_l152(ptr noalias noundef %dyn_ptr, ptr noundef %out) #14 {
entry:
  %.zero.addr = alloca i32, align 4
  %.threadid_temp. = alloca i32, align 4
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_many_teams_l152_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %.zero.addr, align 4
  store i32 %1, ptr %.threadid_temp., align 4
  call void @__omp_offloading_1_1_many_teams_l152_omp_outlined(ptr %.threadid_temp., ptr %.zero.addr, ptr %out) #4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_many_teams_l152_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %out2 = alloca i32, align 4
  %.omp.comb.lb = alloca i32, align 4
  %.omp.comb.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %captured_vars_addrs = alloca [3 x ptr], align 8
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %arrayidx = getelementptr inbounds nuw i32, ptr %out, i64 0
  %arrayidx1 = getelementptr inbounds nuw i32, ptr %out, i64 0
  call void @llvm.lifetime.start.p0(ptr %out2) #4
  store i32 0, ptr %out2, align 4
  %0 = ptrtoint ptr %out to i64
  %1 = ptrtoint ptr %arrayidx to i64
  %2 = sub i64 %0, %1
  %3 = sdiv exact i64 %2, ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64)
  %4 = getelementptr i32, ptr %out2, i64 %3
  call void @llvm.lifetime.start.p0(ptr %.omp.comb.lb) #4
  store i32 0, ptr %.omp.comb.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.comb.ub) #4
  store i32 8999, ptr %.omp.comb.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %nvptx_num_threads = call i32 @__kmpc_get_hardware_num_threads_in_block()
  %5 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_init_4(ptr @7, i32 %5, i32 91, ptr %.omp.is_last, ptr %.omp.comb.lb, ptr %.omp.comb.ub, ptr %.omp.stride, i32 1, i32 %nvptx_num_threads)
  %6 = load i32, ptr %.omp.comb.ub, align 4
  %cmp = icmp sgt i32 %6, 8999
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %7 = load i32, ptr %.omp.comb.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 8999, %cond.true ], [ %7, %cond.false ]
  store i32 %cond, ptr %.omp.comb.ub, align 4
  %8 = load i32, ptr %.omp.comb.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %8, %cond.end ], [ %25, %cond.end10 ]
  %cmp4 = icmp slt i32 %.omp.iv.0, 9000
  br i1 %cmp4, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %9 = load i32, ptr %.omp.comb.lb, align 4
  %10 = zext i32 %9 to i64
  %11 = load i32, ptr %.omp.comb.ub, align 4
  %12 = zext i32 %11 to i64
  %13 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  %14 = inttoptr i64 %10 to ptr
  store ptr %14, ptr %13, align 8
  %15 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  %16 = inttoptr i64 %12 to ptr
  store ptr %16, ptr %15, align 8
  %17 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs, i64 0, i64 2
  store ptr %4, ptr %17, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %5, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_many_teams_l152_omp_outlined_omp_outlined, ptr null, ptr %captured_vars_addrs, i64 3, i32 0)
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %18 = load i32, ptr %.omp.stride, align 4
  %add = add nsw i32 %.omp.iv.0, %18
  %19 = load i32, ptr %.omp.comb.lb, align 4
  %20 = load i32, ptr %.omp.stride, align 4
  %add5 = add nsw i32 %19, %20
  store i32 %add5, ptr %.omp.comb.lb, align 4
  %21 = load i32, ptr %.omp.comb.ub, align 4
  %22 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %21, %22
  store i32 %add6, ptr %.omp.comb.ub, align 4
  %23 = load i32, ptr %.omp.comb.ub, align 4
  %cmp7 = icmp sgt i32 %23, 8999
  br i1 %cmp7, label %cond.true8, label %cond.false9

cond.true8:
  br label %cond.end10

cond.false9:
  %24 = load i32, ptr %.omp.comb.ub, align 4
  br label %cond.end10

cond.end10:
  %cond11 = phi i32 [ 8999, %cond.true8 ], [ %24, %cond.false9 ]
  store i32 %cond11, ptr %.omp.comb.ub, align 4
  %25 = load i32, ptr %.omp.comb.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_distribute_static_fini(ptr @7, i32 %5)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.comb.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.comb.lb) #4
  %26 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  store ptr %out2, ptr %26, align 8
  %"_openmp_teams_reductions_buffer_$_$ptr" = call ptr @__kmpc_reduction_get_fixed_buffer()
  %27 = call i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr @1, ptr %"_openmp_teams_reductions_buffer_$_$ptr", i32 1024, i64 4, ptr %.omp.reduction.red_list, ptr @_omp_reduction_shuffle_and_reduce_func5, ptr @_omp_reduction_inter_warp_copy_func6, ptr @_omp_reduction_list_to_global_copy_func, ptr @_omp_reduction_list_to_global_reduce_func, ptr @_omp_reduction_global_to_list_copy_func, ptr @_omp_reduction_global_to_list_reduce_func)
  %28 = icmp eq i32 %27, 1
  br i1 %28, label %.omp.reduction.then, label %.omp.reduction.done

.omp.reduction.then:
  %29 = load i32, ptr %arrayidx, align 4
  %30 = load i32, ptr %out2, align 4
  %add12 = add nsw i32 %29, %30
  store i32 %add12, ptr %arrayidx, align 4
  br label %.omp.reduction.done

.omp.reduction.done:
  call void @llvm.lifetime.end.p0(ptr %out2) #4
  ret void
}

define internal void @__omp_offloading_1_1_many_teams_l152_omp_outlined_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., i64 noundef %.previous.lb., i64 noundef %.previous.ub., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %out3 = alloca i32, align 4
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 8999, ptr %.omp.ub, align 4
  %conv = trunc i64 %.previous.lb. to i32
  %conv1 = trunc i64 %.previous.ub. to i32
  store i32 %conv, ptr %.omp.lb, align 4
  store i32 %conv1, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %arrayidx = getelementptr inbounds nuw i32, ptr %out, i64 0
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %out, i64 0
  call void @llvm.lifetime.start.p0(ptr %out3) #4
  store i32 0, ptr %out3, align 4
  %0 = ptrtoint ptr %out to i64
  %1 = ptrtoint ptr %arrayidx to i64
  %2 = sub i64 %0, %1
  %3 = sdiv exact i64 %2, ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64)
  %4 = getelementptr i32, ptr %out3, i64 %3
  %5 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %5, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  %6 = load i32, ptr %.omp.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %6, %entry ], [ %add9, %omp.inner.for.inc ]
  %conv5 = sext i32 %.omp.iv.0 to i64
  %cmp = icmp ule i64 %conv5, %.previous.ub.
  br i1 %cmp, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %rem = srem i32 %add, 13
  %arrayidx7 = getelementptr inbounds i32, ptr %4, i64 0
  %7 = load i32, ptr %arrayidx7, align 4
  %add8 = add nsw i32 %7, %rem
  store i32 %add8, ptr %arrayidx7, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %8 = load i32, ptr %.omp.stride, align 4
  %add9 = add nsw i32 %.omp.iv.0, %8
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_for_static_fini(ptr @2, i32 %5)
  %9 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  store ptr %out3, ptr %9, align 8
  %10 = call i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr @1, i64 4, ptr %.omp.reduction.red_list, ptr @_omp_reduction_shuffle_and_reduce_func3, ptr @_omp_reduction_inter_warp_copy_func4)
  %11 = icmp eq i32 %10, 1
  br i1 %11, label %.omp.reduction.then, label %.omp.reduction.done

.omp.reduction.then:
  %12 = load i32, ptr %arrayidx, align 4
  %13 = load i32, ptr %out3, align 4
  %add10 = add nsw i32 %12, %13
  store i32 %add10, ptr %arrayidx, align 4
  br label %.omp.reduction.done

.omp.reduction.done:
  call void @llvm.lifetime.end.p0(ptr %out3) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @"__omp_offloading_1_1_many_teams_l152_omp_outlined_omp_outlined_omp$reduction$reduction_func"(ptr noundef %0, ptr noundef %1) #3 {
entry:
  %2 = getelementptr inbounds [1 x ptr], ptr %1, i64 0, i64 0
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = load i32, ptr %5, align 4
  %7 = load i32, ptr %3, align 4
  %add = add nsw i32 %6, %7
  store i32 %add, ptr %5, align 4
  ret void
}

define internal void @_omp_reduction_shuffle_and_reduce_func3(ptr noundef %0, i16 noundef signext %1, i16 noundef signext %2, i16 noundef signext %3) #3 {
entry:
  %.omp.reduction.remote_reduce_list = alloca [1 x ptr], align 8
  %.omp.reduction.element = alloca i32, align 4
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %7 = getelementptr i32, ptr %5, i64 1
  %8 = load i32, ptr %5, align 4
  %9 = call i32 @__kmpc_get_warp_size()
  %10 = trunc i32 %9 to i16
  %11 = call i32 @__kmpc_shuffle_int32(i32 %8, i16 %2, i16 %10)
  store i32 %11, ptr %.omp.reduction.element, align 4
  %12 = getelementptr i32, ptr %5, i64 1
  %13 = getelementptr i32, ptr %.omp.reduction.element, i64 1
  store ptr %.omp.reduction.element, ptr %6, align 8
  %14 = icmp eq i16 %3, 0
  %15 = icmp eq i16 %3, 1
  %16 = icmp ult i16 %1, %2
  %17 = and i1 %15, %16
  %18 = icmp eq i16 %3, 2
  %19 = and i16 %1, 1
  %20 = icmp eq i16 %19, 0
  %21 = and i1 %18, %20
  %22 = icmp sgt i16 %2, 0
  %23 = and i1 %21, %22
  %24 = or i1 %14, %17
  %25 = or i1 %24, %23
  br i1 %25, label %then, label %else

then:
  call void @"__omp_offloading_1_1_many_teams_l152_omp_outlined_omp_outlined_omp$reduction$reduction_func"(ptr %0, ptr %.omp.reduction.remote_reduce_list) #4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %26 = icmp eq i16 %3, 1
  %27 = icmp uge i16 %1, %2
  %28 = and i1 %26, %27
  br i1 %28, label %then4, label %else5

then4:
  %29 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %30 = load ptr, ptr %29, align 8
  %31 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %32 = load ptr, ptr %31, align 8
  %33 = load i32, ptr %30, align 4
  store i32 %33, ptr %32, align 4
  br label %ifcont6

else5:
  br label %ifcont6

ifcont6:
  ret void
}

define internal void @_omp_reduction_inter_warp_copy_func4(ptr noundef %0, i32 noundef %1) #3 {
entry:
  %2 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %3 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_lane_id = and i32 %3, 31
  %4 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_warp_id = ashr i32 %4, 5
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num)
  %warp_master = icmp eq i32 %nvptx_lane_id, 0
  br i1 %warp_master, label %then, label %else

then:
  %5 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %nvptx_warp_id
  %8 = load i32, ptr %6, align 4
  store volatile i32 %8, ptr addrspace(3) %7, align 4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %omp_global_thread_num2 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num2)
  %is_active_thread = icmp ult i32 %2, %1
  br i1 %is_active_thread, label %then3, label %else4

then3:
  %9 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %2
  %10 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %11 = load ptr, ptr %10, align 8
  %12 = load volatile i32, ptr addrspace(3) %9, align 4
  store i32 %12, ptr %11, align 4
  br label %ifcont5

else4:
  br label %ifcont5

ifcont5:
  ret void
}

define internal void @"__omp_offloading_1_1_many_teams_l152_omp_outlined_omp$reduction$reduction_func"(ptr noundef %0, ptr noundef %1) #3 {
entry:
  %2 = getelementptr inbounds [1 x ptr], ptr %1, i64 0, i64 0
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = load i32, ptr %5, align 4
  %7 = load i32, ptr %3, align 4
  %add = add nsw i32 %6, %7
  store i32 %add, ptr %5, align 4
  ret void
}

define internal void @_omp_reduction_shuffle_and_reduce_func5(ptr noundef %0, i16 noundef signext %1, i16 noundef signext %2, i16 noundef signext %3) #3 {
entry:
  %.omp.reduction.remote_reduce_list = alloca [1 x ptr], align 8
  %.omp.reduction.element = alloca i32, align 4
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %7 = getelementptr i32, ptr %5, i64 1
  %8 = load i32, ptr %5, align 4
  %9 = call i32 @__kmpc_get_warp_size()
  %10 = trunc i32 %9 to i16
  %11 = call i32 @__kmpc_shuffle_int32(i32 %8, i16 %2, i16 %10)
  store i32 %11, ptr %.omp.reduction.element, align 4
  %12 = getelementptr i32, ptr %5, i64 1
  %13 = getelementptr i32, ptr %.omp.reduction.element, i64 1
  store ptr %.omp.reduction.element, ptr %6, align 8
  %14 = icmp eq i16 %3, 0
  %15 = icmp eq i16 %3, 1
  %16 = icmp ult i16 %1, %2
  %17 = and i1 %15, %16
  %18 = icmp eq i16 %3, 2
  %19 = and i16 %1, 1
  %20 = icmp eq i16 %19, 0
  %21 = and i1 %18, %20
  %22 = icmp sgt i16 %2, 0
  %23 = and i1 %21, %22
  %24 = or i1 %14, %17
  %25 = or i1 %24, %23
  br i1 %25, label %then, label %else

then:
  call void @"__omp_offloading_1_1_many_teams_l152_omp_outlined_omp$reduction$reduction_func"(ptr %0, ptr %.omp.reduction.remote_reduce_list) #4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %26 = icmp eq i16 %3, 1
  %27 = icmp uge i16 %1, %2
  %28 = and i1 %26, %27
  br i1 %28, label %then4, label %else5

then4:
  %29 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %30 = load ptr, ptr %29, align 8
  %31 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %32 = load ptr, ptr %31, align 8
  %33 = load i32, ptr %30, align 4
  store i32 %33, ptr %32, align 4
  br label %ifcont6

else5:
  br label %ifcont6

ifcont6:
  ret void
}

define internal void @_omp_reduction_inter_warp_copy_func6(ptr noundef %0, i32 noundef %1) #3 {
entry:
  %2 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %3 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_lane_id = and i32 %3, 31
  %4 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_warp_id = ashr i32 %4, 5
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num)
  %warp_master = icmp eq i32 %nvptx_lane_id, 0
  br i1 %warp_master, label %then, label %else

then:
  %5 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %nvptx_warp_id
  %8 = load i32, ptr %6, align 4
  store volatile i32 %8, ptr addrspace(3) %7, align 4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %omp_global_thread_num2 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num2)
  %is_active_thread = icmp ult i32 %2, %1
  br i1 %is_active_thread, label %then3, label %else4

then3:
  %9 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %2
  %10 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %11 = load ptr, ptr %10, align 8
  %12 = load volatile i32, ptr addrspace(3) %9, align 4
  store i32 %12, ptr %11, align 4
  br label %ifcont5

else4:
  br label %ifcont5

ifcont5:
  ret void
}

declare ptr @__kmpc_reduction_get_fixed_buffer() #4

define internal void @_omp_reduction_list_to_global_copy_func(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %3 = getelementptr inbounds [1 x ptr], ptr %2, i64 0, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds %struct._globalized_locals_ty, ptr %0, i32 %1
  %6 = getelementptr inbounds %struct._globalized_locals_ty, ptr %5, i32 0, i32 0
  %7 = load i32, ptr %4, align 4
  store i32 %7, ptr %6, align 4
  ret void
}

define internal void @_omp_reduction_list_to_global_reduce_func(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %3 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  %4 = getelementptr inbounds %struct._globalized_locals_ty, ptr %0, i32 %1
  %5 = getelementptr inbounds %struct._globalized_locals_ty, ptr %4, i32 0, i32 0
  store ptr %5, ptr %3, align 8
  call void @"__omp_offloading_1_1_many_teams_l152_omp_outlined_omp$reduction$reduction_func"(ptr %.omp.reduction.red_list, ptr %2) #4
  ret void
}

define internal void @_omp_reduction_global_to_list_copy_func(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %3 = getelementptr inbounds [1 x ptr], ptr %2, i64 0, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds %struct._globalized_locals_ty, ptr %0, i32 %1
  %6 = getelementptr inbounds %struct._globalized_locals_ty, ptr %5, i32 0, i32 0
  %7 = load i32, ptr %6, align 4
  store i32 %7, ptr %4, align 4
  ret void
}

define internal void @_omp_reduction_global_to_list_reduce_func(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %3 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  %4 = getelementptr inbounds %struct._globalized_locals_ty, ptr %0, i32 %1
  %5 = getelementptr inbounds %struct._globalized_locals_ty, ptr %4, i32 0, i32 0
  store ptr %5, ptr %3, align 8
  call void @"__omp_offloading_1_1_many_teams_l152_omp_outlined_omp$reduction$reduction_func"(ptr %2, ptr %.omp.reduction.red_list) #4
  ret void
}

declare i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr, ptr, i32, i64, ptr, ptr, ptr, ptr, ptr, ptr, ptr)

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_teams_without_regions_l157(ptr noalias noundef %dyn_ptr, ptr noundef %out) #15 {
entry:
  %.zero.addr = alloca i32, align 4
  %.threadid_temp. = alloca i32, align 4
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_teams_without_regions_l157_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %.zero.addr, align 4
  store i32 %1, ptr %.threadid_temp., align 4
  call void @__omp_offloading_1_1_teams_without_regions_l157_omp_outlined(ptr %.threadid_temp., ptr %.zero.addr, ptr %out) #4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_teams_without_regions_l157_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  %arrayidx = getelementptr inbounds nuw i32, ptr %out, i64 0
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %out, i64 1
  %array.begin = getelementptr inbounds [2 x i32], ptr %out1, i32 0, i32 0
  %0 = getelementptr i32, ptr %array.begin, i64 2
  %omp.arrayinit.isempty = icmp eq ptr %array.begin, %0
  br i1 %omp.arrayinit.isempty, label %omp.arrayinit.done, label %omp.arrayinit.body

omp.arrayinit.body:
  %omp.arraycpy.destElementPast = phi ptr [ %array.begin, %entry ], [ %omp.arraycpy.dest.element, %omp.arrayinit.body ]
  store i32 0, ptr %omp.arraycpy.destElementPast, align 4
  %omp.arraycpy.dest.element = getelementptr i32, ptr %omp.arraycpy.destElementPast, i32 1
  %omp.arraycpy.done = icmp eq ptr %omp.arraycpy.dest.element, %0
  br i1 %omp.arraycpy.done, label %omp.arrayinit.done, label %omp.arrayinit.body

omp.arrayinit.done:
  %1 = ptrtoint ptr %out to i64
  %2 = ptrtoint ptr %arrayidx to i64
  %3 = sub i64 %1, %2
  %4 = sdiv exact i64 %3, ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64)
  %5 = getelementptr i32, ptr %out1, i64 %4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 99, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %6 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_init_4(ptr @7, i32 %6, i32 92, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  %7 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %7, 99
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %8 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 99, %cond.true ], [ %8, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %9 = load i32, ptr %.omp.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %9, %cond.end ], [ %add7, %omp.inner.for.inc ]
  %10 = load i32, ptr %.omp.ub, align 4
  %cmp4 = icmp sle i32 %.omp.iv.0, %10
  br i1 %cmp4, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %rem = srem i32 %add, 2
  %idxprom = sext i32 %rem to i64
  %arrayidx5 = getelementptr inbounds i32, ptr %5, i64 %idxprom
  %11 = load i32, ptr %arrayidx5, align 4
  %add6 = add nsw i32 %11, %add
  store i32 %add6, ptr %arrayidx5, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add7 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  %12 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_fini(ptr @7, i32 %12)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  %13 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  store ptr %out1, ptr %13, align 8
  %"_openmp_teams_reductions_buffer_$_$ptr" = call ptr @__kmpc_reduction_get_fixed_buffer()
  %14 = call i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr @1, ptr %"_openmp_teams_reductions_buffer_$_$ptr", i32 1024, i64 8, ptr %.omp.reduction.red_list, ptr @_omp_reduction_shuffle_and_reduce_func7, ptr @_omp_reduction_inter_warp_copy_func8, ptr @_omp_reduction_list_to_global_copy_func9, ptr @_omp_reduction_list_to_global_reduce_func10, ptr @_omp_reduction_global_to_list_copy_func11, ptr @_omp_reduction_global_to_list_reduce_func12)
  %15 = icmp eq i32 %14, 1
  br i1 %15, label %.omp.reduction.then, label %.omp.reduction.done

.omp.reduction.then:
  %16 = getelementptr i32, ptr %arrayidx, i64 2
  %omp.arraycpy.isempty = icmp eq ptr %arrayidx, %16
  br i1 %omp.arraycpy.isempty, label %omp.arraycpy.done12, label %omp.arraycpy.body

omp.arraycpy.body:
  %omp.arraycpy.srcElementPast = phi ptr [ %out1, %.omp.reduction.then ], [ %omp.arraycpy.src.element, %omp.arraycpy.body ]
  %omp.arraycpy.destElementPast8 = phi ptr [ %arrayidx, %.omp.reduction.then ], [ %omp.arraycpy.dest.element10, %omp.arraycpy.body ]
  %17 = load i32, ptr %omp.arraycpy.destElementPast8, align 4
  %18 = load i32, ptr %omp.arraycpy.srcElementPast, align 4
  %add9 = add nsw i32 %17, %18
  store i32 %add9, ptr %omp.arraycpy.destElementPast8, align 4
  %omp.arraycpy.dest.element10 = getelementptr i32, ptr %omp.arraycpy.destElementPast8, i32 1
  %omp.arraycpy.src.element = getelementptr i32, ptr %omp.arraycpy.srcElementPast, i32 1
  %omp.arraycpy.done11 = icmp eq ptr %omp.arraycpy.dest.element10, %16
  br i1 %omp.arraycpy.done11, label %omp.arraycpy.done12, label %omp.arraycpy.body

omp.arraycpy.done12:
  br label %.omp.reduction.done

.omp.reduction.done:
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  ret void
}

define internal void @"__omp_offloading_1_1_teams_without_regions_l157_omp_outlined_omp$reduction$reduction_func"(ptr noundef %0, ptr noundef %1) #3 {
entry:
  %2 = getelementptr inbounds [1 x ptr], ptr %1, i64 0, i64 0
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr i32, ptr %5, i64 2
  %omp.arraycpy.isempty = icmp eq ptr %5, %6
  br i1 %omp.arraycpy.isempty, label %omp.arraycpy.done2, label %omp.arraycpy.body

omp.arraycpy.body:
  %omp.arraycpy.srcElementPast = phi ptr [ %3, %entry ], [ %omp.arraycpy.src.element, %omp.arraycpy.body ]
  %omp.arraycpy.destElementPast = phi ptr [ %5, %entry ], [ %omp.arraycpy.dest.element, %omp.arraycpy.body ]
  %7 = load i32, ptr %omp.arraycpy.destElementPast, align 4
  %8 = load i32, ptr %omp.arraycpy.srcElementPast, align 4
  %add = add nsw i32 %7, %8
  store i32 %add, ptr %omp.arraycpy.destElementPast, align 4
  %omp.arraycpy.dest.element = getelementptr i32, ptr %omp.arraycpy.destElementPast, i32 1
  %omp.arraycpy.src.element = getelementptr i32, ptr %omp.arraycpy.srcElementPast, i32 1
  %omp.arraycpy.done = icmp eq ptr %omp.arraycpy.dest.element, %6
  br i1 %omp.arraycpy.done, label %omp.arraycpy.done2, label %omp.arraycpy.body

omp.arraycpy.done2:
  ret void
}

define internal void @_omp_reduction_shuffle_and_reduce_func7(ptr noundef %0, i16 noundef signext %1, i16 noundef signext %2, i16 noundef signext %3) #3 {
entry:
  %.omp.reduction.remote_reduce_list = alloca [1 x ptr], align 8
  %.omp.reduction.element = alloca [2 x i32], align 4
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %7 = getelementptr [2 x i32], ptr %5, i64 1
  %8 = load i64, ptr %5, align 8
  %9 = call i32 @__kmpc_get_warp_size()
  %10 = trunc i32 %9 to i16
  %11 = call i64 @__kmpc_shuffle_int64(i64 %8, i16 %2, i16 %10)
  store i64 %11, ptr %.omp.reduction.element, align 8
  %12 = getelementptr i64, ptr %5, i64 1
  %13 = getelementptr i64, ptr %.omp.reduction.element, i64 1
  store ptr %.omp.reduction.element, ptr %6, align 8
  %14 = icmp eq i16 %3, 0
  %15 = icmp eq i16 %3, 1
  %16 = icmp ult i16 %1, %2
  %17 = and i1 %15, %16
  %18 = icmp eq i16 %3, 2
  %19 = and i16 %1, 1
  %20 = icmp eq i16 %19, 0
  %21 = and i1 %18, %20
  %22 = icmp sgt i16 %2, 0
  %23 = and i1 %21, %22
  %24 = or i1 %14, %17
  %25 = or i1 %24, %23
  br i1 %25, label %then, label %else

then:
  call void @"__omp_offloading_1_1_teams_without_regions_l157_omp_outlined_omp$reduction$reduction_func"(ptr %0, ptr %.omp.reduction.remote_reduce_list) #4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %26 = icmp eq i16 %3, 1
  %27 = icmp uge i16 %1, %2
  %28 = and i1 %26, %27
  br i1 %28, label %then4, label %else5

then4:
  %29 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %30 = load ptr, ptr %29, align 8
  %31 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %32 = load ptr, ptr %31, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %32, ptr align 4 %30, i64 8, i1 false)
  br label %ifcont6

else5:
  br label %ifcont6

ifcont6:
  ret void
}

declare i64 @__kmpc_shuffle_int64(i64, i16, i16)

declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #16

define internal void @_omp_reduction_inter_warp_copy_func8(ptr noundef %0, i32 noundef %1) #3 {
entry:
  %2 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %3 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_lane_id = and i32 %3, 31
  %4 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_warp_id = ashr i32 %4, 5
  br label %precond

precond:
  %.cnt.addr.0 = phi i32 [ 0, %entry ], [ %16, %ifcont5 ]
  %5 = icmp ult i32 %.cnt.addr.0, 2
  br i1 %5, label %body, label %exit

body:
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num)
  %warp_master = icmp eq i32 %nvptx_lane_id, 0
  br i1 %warp_master, label %then, label %else

then:
  %6 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %7 = load ptr, ptr %6, align 8
  %8 = getelementptr i32, ptr %7, i32 %.cnt.addr.0
  %9 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %nvptx_warp_id
  %10 = load i32, ptr %8, align 4
  store volatile i32 %10, ptr addrspace(3) %9, align 4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %omp_global_thread_num2 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num2)
  %is_active_thread = icmp ult i32 %2, %1
  br i1 %is_active_thread, label %then3, label %else4

then3:
  %11 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %2
  %12 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %13 = load ptr, ptr %12, align 8
  %14 = getelementptr i32, ptr %13, i32 %.cnt.addr.0
  %15 = load volatile i32, ptr addrspace(3) %11, align 4
  store i32 %15, ptr %14, align 4
  br label %ifcont5

else4:
  br label %ifcont5

ifcont5:
  %16 = add nsw i32 %.cnt.addr.0, 1
  br label %precond

exit:
  ret void
}

define internal void @_omp_reduction_list_to_global_copy_func9(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %3 = getelementptr inbounds [1 x ptr], ptr %2, i64 0, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds %struct._globalized_locals_ty.13, ptr %0, i32 %1
  %6 = getelementptr inbounds %struct._globalized_locals_ty.13, ptr %5, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %6, ptr align 4 %4, i64 8, i1 false)
  ret void
}

define internal void @_omp_reduction_list_to_global_reduce_func10(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %3 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  %4 = getelementptr inbounds %struct._globalized_locals_ty.13, ptr %0, i32 %1
  %5 = getelementptr inbounds %struct._globalized_locals_ty.13, ptr %4, i32 0, i32 0
  store ptr %5, ptr %3, align 8
  call void @"__omp_offloading_1_1_teams_without_regions_l157_omp_outlined_omp$reduction$reduction_func"(ptr %.omp.reduction.red_list, ptr %2) #4
  ret void
}

define internal void @_omp_reduction_global_to_list_copy_func11(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %3 = getelementptr inbounds [1 x ptr], ptr %2, i64 0, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds %struct._globalized_locals_ty.13, ptr %0, i32 %1
  %6 = getelementptr inbounds %struct._globalized_locals_ty.13, ptr %5, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %4, ptr align 4 %6, i64 8, i1 false)
  ret void
}

define internal void @_omp_reduction_global_to_list_reduce_func12(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %3 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  %4 = getelementptr inbounds %struct._globalized_locals_ty.13, ptr %0, i32 %1
  %5 = getelementptr inbounds %struct._globalized_locals_ty.13, ptr %4, i32 0, i32 0
  store ptr %5, ptr %3, align 8
  call void @"__omp_offloading_1_1_teams_without_regions_l157_omp_outlined_omp$reduction$reduction_func"(ptr %2, ptr %.omp.reduction.red_list) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_teams_around_regions_l162(ptr noalias noundef %dyn_ptr, ptr noundef %out) #17 {
entry:
  %.zero.addr = alloca i32, align 4
  %.threadid_temp. = alloca i32, align 4
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_teams_around_regions_l162_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %.zero.addr, align 4
  store i32 %1, ptr %.threadid_temp., align 4
  call void @__omp_offloading_1_1_teams_around_regions_l162_omp_outlined(ptr %.threadid_temp., ptr %.zero.addr, ptr %out) #4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_teams_around_regions_l162_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %captured_vars_addrs = alloca [4 x ptr], align 8
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %row = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %i = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %wide = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  %small = call align 16 ptr @__kmpc_alloc_shared(i64 1)
  %arrayidx = getelementptr inbounds nuw i32, ptr %out, i64 0
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %out, i64 0
  store i32 -2147483648, ptr %out1, align 4
  %0 = ptrtoint ptr %out to i64
  %1 = ptrtoint ptr %arrayidx to i64
  %2 = sub i64 %0, %1
  %3 = sdiv exact i64 %2, ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64)
  %4 = getelementptr i32, ptr %out1, i64 %3
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 9, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %5 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_init_4(ptr @7, i32 %5, i32 92, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  %6 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %6, 9
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %7 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 9, %cond.true ], [ %7, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %8 = load i32, ptr %.omp.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %8, %cond.end ], [ %add17, %omp.inner.for.inc ]
  %9 = load i32, ptr %.omp.ub, align 4
  %cmp4 = icmp sle i32 %.omp.iv.0, %9
  br i1 %cmp4, label %omp.inner.for.body, label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  store i32 %add, ptr %i, align 4
  store i32 0, ptr %row, align 4
  store i8 0, ptr %small, align 1
  store double 0.000000e+00, ptr %wide, align 8
  %10 = getelementptr inbounds [4 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %row, ptr %10, align 8
  %11 = getelementptr inbounds [4 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %i, ptr %11, align 8
  %12 = getelementptr inbounds [4 x ptr], ptr %captured_vars_addrs, i64 0, i64 2
  store ptr %wide, ptr %12, align 8
  %13 = getelementptr inbounds [4 x ptr], ptr %captured_vars_addrs, i64 0, i64 3
  store ptr %small, ptr %13, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %5, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp_outlined, ptr @__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 4, i32 0)
  %14 = load i32, ptr %row, align 4
  %15 = load i8, ptr %small, align 1
  %conv = sext i8 %15 to i32
  %add5 = add nsw i32 %14, %conv
  %16 = load double, ptr %wide, align 8
  %conv6 = fptosi double %16 to i32
  %add7 = add nsw i32 %add5, %conv6
  %arrayidx8 = getelementptr inbounds i32, ptr %4, i64 0
  %17 = load i32, ptr %arrayidx8, align 4
  %cmp9 = icmp sgt i32 %add7, %17
  br i1 %cmp9, label %cond.true11, label %cond.false12

cond.true11:
  br label %cond.end14

cond.false12:
  %arrayidx13 = getelementptr inbounds i32, ptr %4, i64 0
  %18 = load i32, ptr %arrayidx13, align 4
  br label %cond.end14

cond.end14:
  %cond15 = phi i32 [ %add7, %cond.true11 ], [ %18, %cond.false12 ]
  %arrayidx16 = getelementptr inbounds i32, ptr %4, i64 0
  store i32 %cond15, ptr %arrayidx16, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add17 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_distribute_static_fini(ptr @7, i32 %5)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  %19 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  store ptr %out1, ptr %19, align 8
  %"_openmp_teams_reductions_buffer_$_$ptr" = call ptr @__kmpc_reduction_get_fixed_buffer()
  %20 = call i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr @1, ptr %"_openmp_teams_reductions_buffer_$_$ptr", i32 1024, i64 4, ptr %.omp.reduction.red_list, ptr @_omp_reduction_shuffle_and_reduce_func15, ptr @_omp_reduction_inter_warp_copy_func16, ptr @_omp_reduction_list_to_global_copy_func17, ptr @_omp_reduction_list_to_global_reduce_func18, ptr @_omp_reduction_global_to_list_copy_func19, ptr @_omp_reduction_global_to_list_reduce_func20)
  %21 = icmp eq i32 %20, 1
  br i1 %21, label %.omp.reduction.then, label %.omp.reduction.done

.omp.reduction.then:
  %22 = load i32, ptr %arrayidx, align 4
  %23 = load i32, ptr %out1, align 4
  %cmp18 = icmp sgt i32 %22, %23
  br i1 %cmp18, label %cond.true20, label %cond.false21

cond.true20:
  %24 = load i32, ptr %arrayidx, align 4
  br label %cond.end22

cond.false21:
  %25 = load i32, ptr %out1, align 4
  br label %cond.end22

cond.end22:
  %cond23 = phi i32 [ %24, %cond.true20 ], [ %25, %cond.false21 ]
  store i32 %cond23, ptr %arrayidx, align 4
  br label %.omp.reduction.done

.omp.reduction.done:
  call void @__kmpc_free_shared(ptr %small, i64 1)
  call void @__kmpc_free_shared(ptr %wide, i64 8)
  call void @__kmpc_free_shared(ptr %i, i64 4)
  call void @__kmpc_free_shared(ptr %row, i64 4)
  call void @__kmpc_free_shared(ptr %out1, i64 4)
  ret void
}

define internal void @__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 4 dereferenceable(4) %row, ptr noundef nonnull align 4 dereferenceable(4) %i, ptr noundef nonnull align 8 dereferenceable(8) %wide, ptr noundef nonnull align 1 dereferenceable(1) %small) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %row1 = alloca i32, align 4
  %wide2 = alloca double, align 8
  %small3 = alloca i8, align 1
  %.omp.reduction.red_list = alloca [3 x ptr], align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 149, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  call void @llvm.lifetime.start.p0(ptr %row1) #4
  store i32 0, ptr %row1, align 4
  call void @llvm.lifetime.start.p0(ptr %wide2) #4
  store double 0.000000e+00, ptr %wide2, align 8
  call void @llvm.lifetime.start.p0(ptr %small3) #4
  store i8 0, ptr %small3, align 1
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 149
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 149, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp4 = icmp sle i32 %3, %4
  br i1 %cmp4, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add11, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp5 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp5, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load i32, ptr %i, align 4
  %mul6 = mul nsw i32 %6, %add
  %rem = srem i32 %mul6, 11
  %7 = load i32, ptr %row1, align 4
  %add7 = add nsw i32 %7, %rem
  store i32 %add7, ptr %row1, align 4
  %conv = sitofp i32 %add to double
  %8 = load double, ptr %wide2, align 8
  %add8 = fadd double %8, %conv
  store double %add8, ptr %wide2, align 8
  %9 = load i8, ptr %small3, align 1
  %conv9 = sext i8 %9 to i32
  %xor = xor i32 %conv9, %add
  %conv10 = trunc i32 %xor to i8
  store i8 %conv10, ptr %small3, align 1
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add11 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %10 = load i32, ptr %.omp.lb, align 4
  %11 = load i32, ptr %.omp.stride, align 4
  %add12 = add nsw i32 %10, %11
  store i32 %add12, ptr %.omp.lb, align 4
  %12 = load i32, ptr %.omp.ub, align 4
  %13 = load i32, ptr %.omp.stride, align 4
  %add13 = add nsw i32 %12, %13
  store i32 %add13, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  %14 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  store ptr %row1, ptr %14, align 8
  %15 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 1
  store ptr %wide2, ptr %15, align 8
  %16 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 2
  store ptr %small3, ptr %16, align 8
  %17 = call i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr @1, i64 24, ptr %.omp.reduction.red_list, ptr @_omp_reduction_shuffle_and_reduce_func13, ptr @_omp_reduction_inter_warp_copy_func14)
  %18 = icmp eq i32 %17, 1
  br i1 %18, label %.omp.reduction.then, label %.omp.reduction.done

.omp.reduction.then:
  %19 = load i32, ptr %row, align 4
  %20 = load i32, ptr %row1, align 4
  %add14 = add nsw i32 %19, %20
  store i32 %add14, ptr %row, align 4
  %21 = load double, ptr %wide, align 8
  %22 = load double, ptr %wide2, align 8
  %add15 = fadd double %21, %22
  store double %add15, ptr %wide, align 8
  %23 = load i8, ptr %small, align 1
  %conv16 = sext i8 %23 to i32
  %24 = load i8, ptr %small3, align 1
  %conv17 = sext i8 %24 to i32
  %xor18 = xor i32 %conv16, %conv17
  %conv19 = trunc i32 %xor18 to i8
  store i8 %conv19, ptr %small, align 1
  br label %.omp.reduction.done

.omp.reduction.done:
  call void @llvm.lifetime.end.p0(ptr %small3) #4
  call void @llvm.lifetime.end.p0(ptr %wide2) #4
  call void @llvm.lifetime.end.p0(ptr %row1) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @"__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp_outlined_omp$reduction$reduction_func"(ptr noundef %0, ptr noundef %1) #3 {
entry:
  %2 = getelementptr inbounds [3 x ptr], ptr %1, i64 0, i64 0
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds [3 x ptr], ptr %1, i64 0, i64 1
  %7 = load ptr, ptr %6, align 8
  %8 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 1
  %9 = load ptr, ptr %8, align 8
  %10 = getelementptr inbounds [3 x ptr], ptr %1, i64 0, i64 2
  %11 = load ptr, ptr %10, align 8
  %12 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 2
  %13 = load ptr, ptr %12, align 8
  %14 = load i32, ptr %5, align 4
  %15 = load i32, ptr %3, align 4
  %add = add nsw i32 %14, %15
  store i32 %add, ptr %5, align 4
  %16 = load double, ptr %9, align 8
  %17 = load double, ptr %7, align 8
  %add2 = fadd double %16, %17
  store double %add2, ptr %9, align 8
  %18 = load i8, ptr %13, align 1
  %conv = sext i8 %18 to i32
  %19 = load i8, ptr %11, align 1
  %conv3 = sext i8 %19 to i32
  %xor = xor i32 %conv, %conv3
  %conv4 = trunc i32 %xor to i8
  store i8 %conv4, ptr %13, align 1
  ret void
}

define internal void @_omp_reduction_shuffle_and_reduce_func13(ptr noundef %0, i16 noundef signext %1, i16 noundef signext %2, i16 noundef signext %3) #3 {
entry:
  %.omp.reduction.remote_reduce_list = alloca [3 x ptr], align 8
  %.omp.reduction.element = alloca i32, align 4
  %.omp.reduction.element4 = alloca double, align 8
  %.omp.reduction.element5 = alloca i8, align 1
  %4 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %7 = getelementptr i32, ptr %5, i64 1
  %8 = load i32, ptr %5, align 4
  %9 = call i32 @__kmpc_get_warp_size()
  %10 = trunc i32 %9 to i16
  %11 = call i32 @__kmpc_shuffle_int32(i32 %8, i16 %2, i16 %10)
  store i32 %11, ptr %.omp.reduction.element, align 4
  %12 = getelementptr i32, ptr %5, i64 1
  %13 = getelementptr i32, ptr %.omp.reduction.element, i64 1
  store ptr %.omp.reduction.element, ptr %6, align 8
  %14 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 1
  %15 = load ptr, ptr %14, align 8
  %16 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 1
  %17 = getelementptr double, ptr %15, i64 1
  %18 = load i64, ptr %15, align 8
  %19 = call i32 @__kmpc_get_warp_size()
  %20 = trunc i32 %19 to i16
  %21 = call i64 @__kmpc_shuffle_int64(i64 %18, i16 %2, i16 %20)
  store i64 %21, ptr %.omp.reduction.element4, align 8
  %22 = getelementptr i64, ptr %15, i64 1
  %23 = getelementptr i64, ptr %.omp.reduction.element4, i64 1
  store ptr %.omp.reduction.element4, ptr %16, align 8
  %24 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 2
  %25 = load ptr, ptr %24, align 8
  %26 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 2
  %27 = getelementptr i8, ptr %25, i64 1
  %28 = load i8, ptr %25, align 1
  %29 = sext i8 %28 to i32
  %30 = call i32 @__kmpc_get_warp_size()
  %31 = trunc i32 %30 to i16
  %32 = call i32 @__kmpc_shuffle_int32(i32 %29, i16 %2, i16 %31)
  %33 = trunc i32 %32 to i8
  store i8 %33, ptr %.omp.reduction.element5, align 1
  %34 = getelementptr i8, ptr %25, i64 1
  %35 = getelementptr i8, ptr %.omp.reduction.element5, i64 1
  store ptr %.omp.reduction.element5, ptr %26, align 8
  %36 = icmp eq i16 %3, 0
  %37 = icmp eq i16 %3, 1
  %38 = icmp ult i16 %1, %2
  %39 = and i1 %37, %38
  %40 = icmp eq i16 %3, 2
  %41 = and i16 %1, 1
  %42 = icmp eq i16 %41, 0
  %43 = and i1 %40, %42
  %44 = icmp sgt i16 %2, 0
  %45 = and i1 %43, %44
  %46 = or i1 %36, %39
  %47 = or i1 %46, %45
  br i1 %47, label %then, label %else

then:
  call void @"__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp_outlined_omp$reduction$reduction_func"(ptr %0, ptr %.omp.reduction.remote_reduce_list) #4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %48 = icmp eq i16 %3, 1
  %49 = icmp uge i16 %1, %2
  %50 = and i1 %48, %49
  br i1 %50, label %then6, label %else7

then6:
  %51 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %52 = load ptr, ptr %51, align 8
  %53 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 0
  %54 = load ptr, ptr %53, align 8
  %55 = load i32, ptr %52, align 4
  store i32 %55, ptr %54, align 4
  %56 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 1
  %57 = load ptr, ptr %56, align 8
  %58 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 1
  %59 = load ptr, ptr %58, align 8
  %60 = load double, ptr %57, align 8
  store double %60, ptr %59, align 8
  %61 = getelementptr inbounds [3 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 2
  %62 = load ptr, ptr %61, align 8
  %63 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 2
  %64 = load ptr, ptr %63, align 8
  %65 = load i8, ptr %62, align 1
  store i8 %65, ptr %64, align 1
  br label %ifcont8

else7:
  br label %ifcont8

ifcont8:
  ret void
}

define internal void @_omp_reduction_inter_warp_copy_func14(ptr noundef %0, i32 noundef %1) #3 {
entry:
  %2 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %3 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_lane_id = and i32 %3, 31
  %4 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_warp_id = ashr i32 %4, 5
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num)
  %warp_master = icmp eq i32 %nvptx_lane_id, 0
  br i1 %warp_master, label %then, label %else

then:
  %5 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 0
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %nvptx_warp_id
  %8 = load i32, ptr %6, align 4
  store volatile i32 %8, ptr addrspace(3) %7, align 4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %omp_global_thread_num2 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num2)
  %is_active_thread = icmp ult i32 %2, %1
  br i1 %is_active_thread, label %then3, label %else4

then3:
  %9 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %2
  %10 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 0
  %11 = load ptr, ptr %10, align 8
  %12 = load volatile i32, ptr addrspace(3) %9, align 4
  store i32 %12, ptr %11, align 4
  br label %ifcont5

else4:
  br label %ifcont5

ifcont5:
  br label %precond

precond:
  %.cnt.addr.0 = phi i32 [ 0, %ifcont5 ], [ %24, %ifcont15 ]
  %13 = icmp ult i32 %.cnt.addr.0, 2
  br i1 %13, label %body, label %exit

body:
  %omp_global_thread_num6 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num6)
  %warp_master7 = icmp eq i32 %nvptx_lane_id, 0
  br i1 %warp_master7, label %then8, label %else9

then8:
  %14 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 1
  %15 = load ptr, ptr %14, align 8
  %16 = getelementptr i32, ptr %15, i32 %.cnt.addr.0
  %17 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %nvptx_warp_id
  %18 = load i32, ptr %16, align 4
  store volatile i32 %18, ptr addrspace(3) %17, align 4
  br label %ifcont10

else9:
  br label %ifcont10

ifcont10:
  %omp_global_thread_num11 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num11)
  %is_active_thread12 = icmp ult i32 %2, %1
  br i1 %is_active_thread12, label %then13, label %else14

then13:
  %19 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %2
  %20 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 1
  %21 = load ptr, ptr %20, align 8
  %22 = getelementptr i32, ptr %21, i32 %.cnt.addr.0
  %23 = load volatile i32, ptr addrspace(3) %19, align 4
  store i32 %23, ptr %22, align 4
  br label %ifcont15

else14:
  br label %ifcont15

ifcont15:
  %24 = add nsw i32 %.cnt.addr.0, 1
  br label %precond

exit:
  %omp_global_thread_num16 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num16)
  %warp_master17 = icmp eq i32 %nvptx_lane_id, 0
  br i1 %warp_master17, label %then18, label %else19

then18:
  %25 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 2
  %26 = load ptr, ptr %25, align 8
  %27 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %nvptx_warp_id
  %28 = load i8, ptr %26, align 1
  store volatile i8 %28, ptr addrspace(3) %27, align 1
  br label %ifcont20

else19:
  br label %ifcont20

ifcont20:
  %omp_global_thread_num21 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num21)
  %is_active_thread22 = icmp ult i32 %2, %1
  br i1 %is_active_thread22, label %then23, label %else24

then23:
  %29 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %2
  %30 = getelementptr inbounds [3 x ptr], ptr %0, i64 0, i64 2
  %31 = load ptr, ptr %30, align 8
  %32 = load volatile i8, ptr addrspace(3) %29, align 1
  store i8 %32, ptr %31, align 1
  br label %ifcont25

else24:
  br label %ifcont25

ifcont25:
  ret void
}

define internal void @__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds ptr, ptr %2, i64 2
  %8 = load ptr, ptr %7, align 8
  %9 = getelementptr inbounds ptr, ptr %2, i64 3
  %10 = load ptr, ptr %9, align 8
  call void @__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6, ptr %8, ptr %10) #4
  ret void
}

define internal void @"__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp$reduction$reduction_func"(ptr noundef %0, ptr noundef %1) #3 {
entry:
  %2 = getelementptr inbounds [1 x ptr], ptr %1, i64 0, i64 0
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = load i32, ptr %5, align 4
  %7 = load i32, ptr %3, align 4
  %cmp = icmp sgt i32 %6, %7
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  %8 = load i32, ptr %5, align 4
  br label %cond.end

cond.false:
  %9 = load i32, ptr %3, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ %8, %cond.true ], [ %9, %cond.false ]
  store i32 %cond, ptr %5, align 4
  ret void
}

define internal void @_omp_reduction_shuffle_and_reduce_func15(ptr noundef %0, i16 noundef signext %1, i16 noundef signext %2, i16 noundef signext %3) #3 {
entry:
  %.omp.reduction.remote_reduce_list = alloca [1 x ptr], align 8
  %.omp.reduction.element = alloca i32, align 4
  %4 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %7 = getelementptr i32, ptr %5, i64 1
  %8 = load i32, ptr %5, align 4
  %9 = call i32 @__kmpc_get_warp_size()
  %10 = trunc i32 %9 to i16
  %11 = call i32 @__kmpc_shuffle_int32(i32 %8, i16 %2, i16 %10)
  store i32 %11, ptr %.omp.reduction.element, align 4
  %12 = getelementptr i32, ptr %5, i64 1
  %13 = getelementptr i32, ptr %.omp.reduction.element, i64 1
  store ptr %.omp.reduction.element, ptr %6, align 8
  %14 = icmp eq i16 %3, 0
  %15 = icmp eq i16 %3, 1
  %16 = icmp ult i16 %1, %2
  %17 = and i1 %15, %16
  %18 = icmp eq i16 %3, 2
  %19 = and i16 %1, 1
  %20 = icmp eq i16 %19, 0
  %21 = and i1 %18, %20
  %22 = icmp sgt i16 %2, 0
  %23 = and i1 %21, %22
  %24 = or i1 %14, %17
  %25 = or i1 %24, %23
  br i1 %25, label %then, label %else

then:
  call void @"__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp$reduction$reduction_func"(ptr %0, ptr %.omp.reduction.remote_reduce_list) #4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %26 = icmp eq i16 %3, 1
  %27 = icmp uge i16 %1, %2
  %28 = and i1 %26, %27
  br i1 %28, label %then4, label %else5

then4:
  %29 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.remote_reduce_list, i64 0, i64 0
  %30 = load ptr, ptr %29, align 8
  %31 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %32 = load ptr, ptr %31, align 8
  %33 = load i32, ptr %30, align 4
  store i32 %33, ptr %32, align 4
  br label %ifcont6

else5:
  br label %ifcont6

ifcont6:
  ret void
}

define internal void @_omp_reduction_inter_warp_copy_func16(ptr noundef %0, i32 noundef %1) #3 {
entry:
  %2 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %3 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_lane_id = and i32 %3, 31
  %4 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %nvptx_warp_id = ashr i32 %4, 5
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num)
  %warp_master = icmp eq i32 %nvptx_lane_id, 0
  br i1 %warp_master, label %then, label %else

then:
  %5 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %nvptx_warp_id
  %8 = load i32, ptr %6, align 4
  store volatile i32 %8, ptr addrspace(3) %7, align 4
  br label %ifcont

else:
  br label %ifcont

ifcont:
  %omp_global_thread_num2 = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_barrier(ptr @3, i32 %omp_global_thread_num2)
  %is_active_thread = icmp ult i32 %2, %1
  br i1 %is_active_thread, label %then3, label %else4

then3:
  %9 = getelementptr inbounds [32 x i32], ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 0, i32 %2
  %10 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %11 = load ptr, ptr %10, align 8
  %12 = load volatile i32, ptr addrspace(3) %9, align 4
  store i32 %12, ptr %11, align 4
  br label %ifcont5

else4:
  br label %ifcont5

ifcont5:
  ret void
}

define internal void @_omp_reduction_list_to_global_copy_func17(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %3 = getelementptr inbounds [1 x ptr], ptr %2, i64 0, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds %struct._globalized_locals_ty.16, ptr %0, i32 %1
  %6 = getelementptr inbounds %struct._globalized_locals_ty.16, ptr %5, i32 0, i32 0
  %7 = load i32, ptr %4, align 4
  store i32 %7, ptr %6, align 4
  ret void
}

define internal void @_omp_reduction_list_to_global_reduce_func18(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %3 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  %4 = getelementptr inbounds %struct._globalized_locals_ty.16, ptr %0, i32 %1
  %5 = getelementptr inbounds %struct._globalized_locals_ty.16, ptr %4, i32 0, i32 0
  store ptr %5, ptr %3, align 8
  call void @"__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp$reduction$reduction_func"(ptr %.omp.reduction.red_list, ptr %2) #4
  ret void
}

define internal void @_omp_reduction_global_to_list_copy_func19(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %3 = getelementptr inbounds [1 x ptr], ptr %2, i64 0, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds %struct._globalized_locals_ty.16, ptr %0, i32 %1
  %6 = getelementptr inbounds %struct._globalized_locals_ty.16, ptr %5, i32 0, i32 0
  %7 = load i32, ptr %6, align 4
  store i32 %7, ptr %4, align 4
  ret void
}

define internal void @_omp_reduction_global_to_list_reduce_func20(ptr noundef %0, i32 noundef %1, ptr noundef %2) #3 {
entry:
  %.omp.reduction.red_list = alloca [1 x ptr], align 8
  %3 = getelementptr inbounds [1 x ptr], ptr %.omp.reduction.red_list, i64 0, i64 0
  %4 = getelementptr inbounds %struct._globalized_locals_ty.16, ptr %0, i32 %1
  %5 = getelementptr inbounds %struct._globalized_locals_ty.16, ptr %4, i32 0, i32 0
  store ptr %5, ptr %3, align 8
  call void @"__omp_offloading_1_1_teams_around_regions_l162_omp_outlined_omp$reduction$reduction_func"(ptr %2, ptr %.omp.reduction.red_list) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_one_helper_for_all_l177(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_one_helper_for_all_l177_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %local = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 3, ptr %local, align 4
  %2 = load ptr, ptr %out1, align 8
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 5
  %3 = load i32, ptr %arrayidx, align 4
  call void @bump(ptr noundef %local, i32 noundef %3) #20
  %4 = load ptr, ptr %out1, align 8
  %add.ptr = getelementptr inbounds i32, ptr %4, i64 1
  %5 = load i32, ptr %local, align 4
  call void @bump(ptr noundef %add.ptr, i32 noundef %5) #20
  %6 = load i32, ptr %local, align 4
  %amount.casted.sroa.2.0.insert.ext = zext i32 undef to i64
  %amount.casted.sroa.2.0.insert.shift = shl i64 %amount.casted.sroa.2.0.insert.ext, 32
  %amount.casted.sroa.2.0.insert.mask = and i64 undef, 4294967295
  %amount.casted.sroa.2.0.insert.insert = or i64 %amount.casted.sroa.2.0.insert.mask, %amount.casted.sroa.2.0.insert.shift
  %amount.casted.sroa.0.0.insert.ext = zext i32 %6 to i64
  %amount.casted.sroa.0.0.insert.mask = and i64 %amount.casted.sroa.2.0.insert.insert, -4294967296
  %amount.casted.sroa.0.0.insert.insert = or i64 %amount.casted.sroa.0.0.insert.mask, %amount.casted.sroa.0.0.insert.ext
  %7 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out1, ptr %7, align 8
  %8 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  %9 = inttoptr i64 %amount.casted.sroa.0.0.insert.insert to ptr
  store ptr %9, ptr %8, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_one_helper_for_all_l177_omp_outlined, ptr @__omp_offloading_1_1_one_helper_for_all_l177_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_free_shared(ptr %local, i64 4)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @bump(ptr noundef %cell, i32 noundef %amount) #11 {
entry:
  %0 = load i32, ptr %cell, align 4
  %add = add nsw i32 %0, %amount
  store i32 %add, ptr %cell, align 4
  ret void
}

define internal void @__omp_offloading_1_1_one_helper_for_all_l177_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 8 dereferenceable(8) %out, i64 noundef %amount) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %amount.addr.sroa.0.0.extract.trunc = trunc i64 %amount to i32
  %amount.addr.sroa.2.0.extract.shift = lshr i64 %amount, 32
  %amount.addr.sroa.2.0.extract.trunc = trunc i64 %amount.addr.sroa.2.0.extract.shift to i32
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 255, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 255
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 255, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add3, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load ptr, ptr %out, align 8
  %idx.ext = sext i32 %add to i64
  %add.ptr = getelementptr inbounds i32, ptr %6, i64 %idx.ext
  call void @bump(ptr noundef %add.ptr, i32 noundef %amount.addr.sroa.0.0.extract.trunc) #20
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add3 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %7 = load i32, ptr %.omp.lb, align 4
  %8 = load i32, ptr %.omp.stride, align 4
  %add4 = add nsw i32 %7, %8
  store i32 %add4, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.ub, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add5 = add nsw i32 %9, %10
  store i32 %add5, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_one_helper_for_all_l177_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load i32, ptr %5, align 8
  %7 = zext i32 %6 to i64
  call void @__omp_offloading_1_1_one_helper_for_all_l177_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, i64 %7) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_recursion_l196(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_recursion_l196_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %call = call i32 @sum_down(ptr noundef %out, i32 noundef 4) #20
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 3
  store i32 %call, ptr %arrayidx, align 4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal i32 @sum_down(ptr noundef %out1, i32 noundef %depth) #11 {
entry:
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %0 = call i32 @__kmpc_global_thread_num(ptr @1)
  %out = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  %here = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  store ptr %out1, ptr %out, align 8
  store i32 %depth, ptr %here, align 4
  %1 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out, ptr %1, align 8
  %2 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %here, ptr %2, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %0, i32 1, i32 -1, i32 -1, ptr @sum_down_omp_outlined, ptr @sum_down_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  %tobool = icmp ne i32 %depth, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:
  %3 = load ptr, ptr %out, align 8
  %sub = sub nsw i32 %depth, 1
  %call = call i32 @sum_down(ptr noundef %3, i32 noundef %sub) #20
  %4 = load i32, ptr %here, align 4
  %add = add nsw i32 %call, %4
  br label %cond.end

cond.false:
  br label %cond.end

cond.end:
  %cond = phi i32 [ %add, %cond.true ], [ 0, %cond.false ]
  call void @__kmpc_free_shared(ptr %here, i64 4)
  call void @__kmpc_free_shared(ptr %out, i64 8)
  ret i32 %cond
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_large_variable_l204(ptr noalias noundef %dyn_ptr, ptr noundef %out) #13 {
entry:
  %.zero.addr = alloca i32, align 4
  %.threadid_temp. = alloca i32, align 4
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_large_variable_l204_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %.zero.addr, align 4
  store i32 %1, ptr %.threadid_temp., align 4
  call void @__omp_offloading_1_1_large_variable_l204_omp_outlined(ptr %.threadid_temp., ptr %.zero.addr, ptr %out) #4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_large_variable_l204_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %captured_vars_addrs3 = alloca [3 x ptr], align 8
  %table = call align 16 ptr @__kmpc_alloc_shared(i64 40000)
  %b = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 3, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_init_4(ptr @7, i32 %0, i32 92, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 3
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 3, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %cond.end ], [ %add4, %omp.inner.for.inc ]
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %4
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  store i32 %add, ptr %b, align 4
  %5 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %table, ptr %5, align 8
  %6 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %b, ptr %6, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %0, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined, ptr @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  %7 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs3, i64 0, i64 0
  store ptr %out1, ptr %7, align 8
  %8 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs3, i64 0, i64 1
  store ptr %b, ptr %8, align 8
  %9 = getelementptr inbounds [3 x ptr], ptr %captured_vars_addrs3, i64 0, i64 2
  store ptr %table, ptr %9, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %0, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined21, ptr @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined21_wrapper, ptr %captured_vars_addrs3, i64 3, i32 0)
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add4 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_distribute_static_fini(ptr @7, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_free_shared(ptr %b, i64 4)
  call void @__kmpc_free_shared(ptr %table, i64 40000)
  ret void
}

define internal void @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 4 dereferenceable(40000) %table, ptr noundef nonnull align 4 dereferenceable(4) %b) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 99, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 99
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 99, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add4, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 100
  %add = add nsw i32 0, %mul
  %6 = load i32, ptr %b, align 4
  %add3 = add nsw i32 %add, %6
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds [10000 x i32], ptr %table, i64 0, i64 %idxprom
  store i32 %add3, ptr %arrayidx, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add4 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %7 = load i32, ptr %.omp.lb, align 4
  %8 = load i32, ptr %.omp.stride, align 4
  %add5 = add nsw i32 %7, %8
  store i32 %add5, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.ub, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %9, %10
  store i32 %add6, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define internal void @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined21(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 8 dereferenceable(8) %out, ptr noundef nonnull align 4 dereferenceable(4) %b, ptr noundef nonnull align 4 dereferenceable(40000) %table) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 63, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 63
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 63, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add9, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %sub = sub nsw i32 99, %add
  %mul3 = mul nsw i32 %sub, 100
  %idxprom = sext i32 %mul3 to i64
  %arrayidx = getelementptr inbounds [10000 x i32], ptr %table, i64 0, i64 %idxprom
  %6 = load i32, ptr %arrayidx, align 4
  %7 = load ptr, ptr %out, align 8
  %8 = load i32, ptr %b, align 4
  %mul4 = mul nsw i32 %8, 64
  %add5 = add nsw i32 %mul4, %add
  %idxprom6 = sext i32 %add5 to i64
  %arrayidx7 = getelementptr inbounds i32, ptr %7, i64 %idxprom6
  %9 = load i32, ptr %arrayidx7, align 4
  %add8 = add nsw i32 %9, %6
  store i32 %add8, ptr %arrayidx7, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add9 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %10 = load i32, ptr %.omp.lb, align 4
  %11 = load i32, ptr %.omp.stride, align 4
  %add10 = add nsw i32 %10, %11
  store i32 %add10, ptr %.omp.lb, align 4
  %12 = load i32, ptr %.omp.ub, align 4
  %13 = load i32, ptr %.omp.stride, align 4
  %add11 = add nsw i32 %12, %13
  store i32 %add11, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined21_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds ptr, ptr %2, i64 2
  %8 = load ptr, ptr %7, align 8
  call void @__omp_offloading_1_1_large_variable_l204_omp_outlined_omp_outlined21(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6, ptr %8) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_function_pointers_l218(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_function_pointers_l218_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %out1 = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  store ptr %out, ptr %out1, align 8
  %choice = call align 16 ptr @__kmpc_alloc_shared(i64 8)
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  %2 = load ptr, ptr %out1, align 8
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 1
  %3 = load i32, ptr %arrayidx, align 4
  %tobool = icmp ne i32 %3, 0
  %4 = zext i1 %tobool to i64
  %cond = select i1 %tobool, ptr @by_level, ptr @thread_free
  store ptr %cond, ptr %choice, align 8
  %5 = load ptr, ptr %choice, align 8
  %call = call i32 %5(i32 noundef 4) #20
  %6 = load ptr, ptr %out1, align 8
  %arrayidx2 = getelementptr inbounds i32, ptr %6, i64 0
  store i32 %call, ptr %arrayidx2, align 4
  %7 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out1, ptr %7, align 8
  %8 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  store ptr %choice, ptr %8, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_function_pointers_l218_omp_outlined, ptr @__omp_offloading_1_1_function_pointers_l218_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  call void @__kmpc_free_shared(ptr %choice, i64 8)
  call void @__kmpc_free_shared(ptr %out1, i64 8)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal i32 @by_level(i32 noundef %x) #11 {
entry:
  %call = call i32 @omp_get_level() #20
  %mul = mul nsw i32 1000, %call
  %add = add nsw i32 %x, %mul
  ret i32 %add
}

define internal i32 @thread_free(i32 noundef %x) #11 {
entry:
  %mul = mul nsw i32 %x, 2
  ret i32 %mul
}

define internal void @__omp_offloading_1_1_function_pointers_l218_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 8 dereferenceable(8) %out, ptr noundef nonnull align 8 dereferenceable(8) %choice) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 254, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 254
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 254, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add7, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 1, %mul
  %rem = srem i32 %add, 2
  %tobool = icmp ne i32 %rem, 0
  br i1 %tobool, label %cond.true3, label %cond.false4

cond.true3:
  %6 = load ptr, ptr %choice, align 8
  br label %cond.end5

cond.false4:
  br label %cond.end5

cond.end5:
  %cond6 = phi ptr [ %6, %cond.true3 ], [ @thread_free, %cond.false4 ]
  %call = call i32 %cond6(i32 noundef %add) #20
  %7 = load ptr, ptr %out, align 8
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %7, i64 %idxprom
  store i32 %call, ptr %arrayidx, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add7 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %8 = load i32, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.stride, align 4
  %add8 = add nsw i32 %8, %9
  store i32 %add8, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.ub, align 4
  %11 = load i32, ptr %.omp.stride, align 4
  %add9 = add nsw i32 %10, %11
  store i32 %add9, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_function_pointers_l218_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @__omp_offloading_1_1_function_pointers_l218_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_tasks_l228(ptr noalias noundef %dyn_ptr, ptr noundef %out) #12 {
entry:
  %captured_vars_addrs = alloca [1 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_tasks_l228_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  %2 = getelementptr inbounds [1 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %out, ptr %2, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %1, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_tasks_l228_omp_outlined, ptr null, ptr %captured_vars_addrs, i64 1, i32 0)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_tasks_l228_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %square = alloca i32, align 4
  %0 = load i32, ptr %.global_tid., align 4
  %1 = call i32 @__kmpc_single(ptr @1, i32 %0)
  %2 = icmp ne i32 %1, 0
  br i1 %2, label %omp_if.then, label %omp_if.end2

omp_if.then:
  br label %for.cond

for.cond:
  %i.0 = phi i32 [ 0, %omp_if.then ], [ %inc, %for.inc ]
  %cmp = icmp slt i32 %i.0, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:
  br label %for.end

for.body:
  call void @llvm.lifetime.start.p0(ptr %square) #4
  store i32 0, ptr %square, align 4
  %3 = call ptr @__kmpc_omp_task_alloc(ptr @1, i32 %0, i32 1, i64 48, i64 8, ptr @"_omp_task_entry$")
  %4 = getelementptr inbounds nuw %struct.kmp_task_t_with_privates, ptr %3, i32 0, i32 0
  %5 = getelementptr inbounds nuw %struct.kmp_task_t, ptr %4, i32 0, i32 0
  %6 = load ptr, ptr %5, align 8
  store ptr %square, ptr %6, align 8
  %7 = getelementptr inbounds nuw %struct.kmp_task_t_with_privates, ptr %3, i32 0, i32 1
  %8 = getelementptr inbounds nuw %struct..kmp_privates.t, ptr %7, i32 0, i32 0
  store i32 %i.0, ptr %8, align 8
  %rem = srem i32 %i.0, 2
  %tobool = icmp ne i32 %rem, 0
  br i1 %tobool, label %omp_if.then1, label %omp_if.else

omp_if.then1:
  %9 = call i32 @__kmpc_omp_task(ptr @1, i32 %0, ptr %3)
  br label %omp_if.end

omp_if.else:
  call void @__kmpc_omp_task_begin_if0(ptr @1, i32 %0, ptr %3)
  %10 = call i32 @"_omp_task_entry$"(i32 %0, ptr %3) #4
  call void @__kmpc_omp_task_complete_if0(ptr @1, i32 %0, ptr %3)
  br label %omp_if.end

omp_if.end:
  %11 = call i32 @__kmpc_omp_taskwait(ptr @1, i32 %0)
  %12 = load i32, ptr %square, align 4
  %idxprom = sext i32 %i.0 to i64
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 %idxprom
  %13 = load i32, ptr %arrayidx, align 4
  %add = add nsw i32 %13, %12
  store i32 %add, ptr %arrayidx, align 4
  call void @llvm.lifetime.end.p0(ptr %square) #4
  br label %for.inc

for.inc:
  %inc = add nsw i32 %i.0, 1
  br label %for.cond, !llvm.loop !28

for.end:
  call void @__kmpc_end_single(ptr @1, i32 %0)
  br label %omp_if.end2

omp_if.end2:
  call void @__kmpc_barrier(ptr @4, i32 %0)
  ret void
}

define internal void @.omp_outlined.(i32 noundef %.global_tid., ptr noalias noundef %.part_id., ptr noalias noundef %.privates., ptr noalias noundef %.copy_fn., ptr noundef %.task_t., ptr noalias noundef %__context) #18 {
entry:
  %.firstpriv.ptr.addr = alloca ptr, align 8
  call void %.copy_fn.(ptr %.privates., ptr %.firstpriv.ptr.addr)
  %0 = load ptr, ptr %.firstpriv.ptr.addr, align 8
  %1 = load i32, ptr %0, align 4
  %2 = load i32, ptr %0, align 4
  %mul = mul nsw i32 %1, %2
  %3 = getelementptr inbounds nuw %struct.anon, ptr %__context, i32 0, i32 0
  %4 = load ptr, ptr %3, align 8, !nonnull !29, !align !30
  store i32 %mul, ptr %4, align 4
  ret void
}

define internal void @"_omp_task_privates_map$"(ptr noalias noundef %0, ptr noalias noundef %1) #18 {
entry:
  %2 = getelementptr inbounds nuw %struct..kmp_privates.t, ptr %0, i32 0, i32 0
  store ptr %2, ptr %1, align 8
  ret void
}

define internal i32 @"_omp_task_entry$"(i32 noundef %0, ptr noalias noundef %1) #5 {
entry:
  %2 = getelementptr inbounds nuw %struct.kmp_task_t_with_privates, ptr %1, i32 0, i32 0
  %3 = getelementptr inbounds nuw %struct.kmp_task_t, ptr %2, i32 0, i32 2
  %4 = getelementptr inbounds nuw %struct.kmp_task_t, ptr %2, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds nuw %struct.kmp_task_t_with_privates, ptr %1, i32 0, i32 1
  call void @.omp_outlined.(i32 %0, ptr %3, ptr %6, ptr @"_omp_task_privates_map$", ptr %1, ptr %5) #4
  ret i32 0
}

declare noalias ptr @__kmpc_omp_task_alloc(ptr, i32, i32, i64, i64, ptr) #4

declare i32 @__kmpc_omp_task(ptr, i32, ptr) #4

declare void @__kmpc_omp_task_begin_if0(ptr, i32, ptr) #4

declare void @__kmpc_omp_task_complete_if0(ptr, i32, ptr) #4

declare i32 @__kmpc_omp_taskwait(ptr, i32) #8

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_no_region_l240(ptr noalias noundef %dyn_ptr, ptr noundef %out) #0 {
entry:
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_no_region_l240_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  br label %for.cond

for.cond:
  %i.0 = phi i32 [ 1, %user_code.entry ], [ %inc, %for.inc ]
  %cmp = icmp slt i32 %i.0, 256
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:
  br label %for.end

worker.exit:
  ret void

for.body:
  %sub = sub nsw i32 %i.0, 1
  %idxprom = sext i32 %sub to i64
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 %idxprom
  %1 = load i32, ptr %arrayidx, align 4
  %idxprom1 = sext i32 %i.0 to i64
  %arrayidx2 = getelementptr inbounds i32, ptr %out, i64 %idxprom1
  %2 = load i32, ptr %arrayidx2, align 4
  %add = add nsw i32 %2, %1
  store i32 %add, ptr %arrayidx2, align 4
  br label %for.inc

for.inc:
  %inc = add nsw i32 %i.0, 1
  br label %for.cond, !llvm.loop !31

for.end:
  call void @__kmpc_target_deinit()
  ret void
}

define weak_odr protected ptx_kernel void @__omp_offloading_1_1_sequential_writes_l245(ptr noalias noundef %dyn_ptr, ptr noundef %out) #19 {
entry:
  %.zero.addr = alloca i32, align 4
  %.threadid_temp. = alloca i32, align 4
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_1_1_sequential_writes_l245_kernel_environment, ptr %dyn_ptr)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %1 = call i32 @__kmpc_global_thread_num(ptr @1)
  store i32 0, ptr %.zero.addr, align 4
  store i32 %1, ptr %.threadid_temp., align 4
  call void @__omp_offloading_1_1_sequential_writes_l245_omp_outlined(ptr %.threadid_temp., ptr %.zero.addr, ptr %out) #4
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @__omp_offloading_1_1_sequential_writes_l245_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %out) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %captured_vars_addrs = alloca [2 x ptr], align 8
  %pair = call align 16 ptr @__kmpc_alloc_shared(i64 16)
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 1, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_distribute_static_init_4(ptr @7, i32 %0, i32 92, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 1
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 1, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %cond.end ], [ %add21, %omp.inner.for.inc ]
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %.omp.iv.0, %4
  br i1 %cmp1, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %a = getelementptr inbounds nuw %struct.Pair, ptr %pair, i32 0, i32 0
  store i32 1, ptr %a, align 4
  %arrayinit.element = getelementptr inbounds i32, ptr %a, i64 1
  store i32 2, ptr %arrayinit.element, align 4
  %arrayinit.element2 = getelementptr inbounds i32, ptr %a, i64 2
  store i32 3, ptr %arrayinit.element2, align 4
  %arrayinit.element3 = getelementptr inbounds i32, ptr %a, i64 3
  store i32 4, ptr %arrayinit.element3, align 4
  %mul4 = mul nsw i32 32, %add
  %idx.ext = sext i32 %mul4 to i64
  %add.ptr = getelementptr inbounds %struct.Pair, ptr %out, i64 %idx.ext
  %a5 = getelementptr inbounds nuw %struct.Pair, ptr %pair, i32 0, i32 0
  %arrayidx = getelementptr inbounds i32, ptr %add.ptr, i64 1
  %5 = load i32, ptr %arrayidx, align 4
  %rem = srem i32 %5, 4
  %idxprom = sext i32 %rem to i64
  %arrayidx6 = getelementptr inbounds [4 x i32], ptr %a5, i64 0, i64 %idxprom
  store i32 50, ptr %arrayidx6, align 4
  %arrayidx7 = getelementptr inbounds %struct.Pair, ptr %add.ptr, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %arrayidx7, ptr align 4 %pair, i64 16, i1 false)
  %arrayidx8 = getelementptr inbounds i32, ptr %add.ptr, i64 5
  %6 = load i32, ptr %arrayidx8, align 4
  %arrayidx9 = getelementptr inbounds i32, ptr %add.ptr, i64 0
  %7 = load i32, ptr %arrayidx9, align 4
  %add10 = add nsw i32 %7, %6
  store i32 %add10, ptr %arrayidx9, align 4
  %arrayidx11 = getelementptr inbounds i32, ptr %add.ptr, i64 0
  %8 = load i32, ptr %arrayidx11, align 4
  %arrayidx12 = getelementptr inbounds i32, ptr %add.ptr, i64 2
  %9 = load i32, ptr %arrayidx12, align 4
  %add13 = add nsw i32 %9, %8
  store i32 %add13, ptr %arrayidx12, align 4
  %arrayidx14 = getelementptr inbounds i32, ptr %add.ptr, i64 3
  %10 = atomicrmw add ptr %arrayidx14, i32 1 monotonic, align 4
  %ticket.casted.sroa.2.0.insert.ext = zext i32 undef to i64
  %ticket.casted.sroa.2.0.insert.shift = shl i64 %ticket.casted.sroa.2.0.insert.ext, 32
  %ticket.casted.sroa.2.0.insert.mask = and i64 undef, 4294967295
  %ticket.casted.sroa.2.0.insert.insert = or i64 %ticket.casted.sroa.2.0.insert.mask, %ticket.casted.sroa.2.0.insert.shift
  %ticket.casted.sroa.0.0.insert.ext = zext i32 %10 to i64
  %ticket.casted.sroa.0.0.insert.mask = and i64 %ticket.casted.sroa.2.0.insert.insert, -4294967296
  %ticket.casted.sroa.0.0.insert.insert = or i64 %ticket.casted.sroa.0.0.insert.mask, %ticket.casted.sroa.0.0.insert.ext
  %11 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 0
  store ptr %add.ptr, ptr %11, align 8
  %12 = getelementptr inbounds [2 x ptr], ptr %captured_vars_addrs, i64 0, i64 1
  %13 = inttoptr i64 %ticket.casted.sroa.0.0.insert.insert to ptr
  store ptr %13, ptr %12, align 8
  call void @__kmpc_parallel_60(ptr @1, i32 %0, i32 1, i32 -1, i32 -1, ptr @__omp_offloading_1_1_sequential_writes_l245_omp_outlined_omp_outlined, ptr @__omp_offloading_1_1_sequential_writes_l245_omp_outlined_omp_outlined_wrapper, ptr %captured_vars_addrs, i64 2, i32 0)
  %arrayidx15 = getelementptr inbounds %struct.Pair, ptr %add.ptr, i64 9
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair, ptr align 4 %arrayidx15, i64 16, i1 false)
  %a16 = getelementptr inbounds nuw %struct.Pair, ptr %pair, i32 0, i32 0
  %rem17 = srem i32 %10, 4
  %idxprom18 = sext i32 %rem17 to i64
  %arrayidx19 = getelementptr inbounds [4 x i32], ptr %a16, i64 0, i64 %idxprom18
  %14 = load i32, ptr %arrayidx19, align 4
  %arrayidx20 = getelementptr inbounds i32, ptr %add.ptr, i64 1
  store i32 %14, ptr %arrayidx20, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add21 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.loop.exit

omp.loop.exit:
  call void @__kmpc_distribute_static_fini(ptr @7, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  call void @__kmpc_free_shared(ptr %pair, i64 16)
  ret void
}

define internal void @__omp_offloading_1_1_sequential_writes_l245_omp_outlined_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef %own, i64 noundef %ticket) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  %ticket.addr.sroa.0.0.extract.trunc = trunc i64 %ticket to i32
  %ticket.addr.sroa.2.0.extract.shift = lshr i64 %ticket, 32
  %ticket.addr.sroa.2.0.extract.trunc = trunc i64 %ticket.addr.sroa.2.0.extract.shift to i32
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 119, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 119
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 119, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add7, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 8, %mul
  %rem = srem i32 %add, 8
  %idxprom = sext i32 %rem to i64
  %arrayidx = getelementptr inbounds i32, ptr %own, i64 %idxprom
  %6 = load i32, ptr %arrayidx, align 4
  %add3 = add nsw i32 %ticket.addr.sroa.0.0.extract.trunc, %6
  %idxprom4 = sext i32 %add to i64
  %arrayidx5 = getelementptr inbounds i32, ptr %own, i64 %idxprom4
  %7 = load i32, ptr %arrayidx5, align 4
  %add6 = add nsw i32 %7, %add3
  store i32 %add6, ptr %arrayidx5, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add7 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %8 = load i32, ptr %.omp.lb, align 4
  %9 = load i32, ptr %.omp.stride, align 4
  %add8 = add nsw i32 %8, %9
  store i32 %add8, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.ub, align 4
  %11 = load i32, ptr %.omp.stride, align 4
  %add9 = add nsw i32 %10, %11
  store i32 %add9, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @__omp_offloading_1_1_sequential_writes_l245_omp_outlined_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load i32, ptr %5, align 8
  %7 = zext i32 %6 to i64
  call void @__omp_offloading_1_1_sequential_writes_l245_omp_outlined_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, i64 %7) #4
  ret void
}

define internal void @add_row_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 8 dereferenceable(8) %row, ptr noundef nonnull align 4 dereferenceable(4) %amount) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 15, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 15
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 15, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add6, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load i32, ptr %amount, align 4
  %call = call i32 @omp_get_level() #20
  %mul3 = mul nsw i32 100, %call
  %add4 = add nsw i32 %6, %mul3
  %7 = load ptr, ptr %row, align 8
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %7, i64 %idxprom
  %8 = load i32, ptr %arrayidx, align 4
  %add5 = add nsw i32 %8, %add4
  store i32 %add5, ptr %arrayidx, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add6 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %9 = load i32, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add7 = add nsw i32 %9, %10
  store i32 %add7, ptr %.omp.lb, align 4
  %11 = load i32, ptr %.omp.ub, align 4
  %12 = load i32, ptr %.omp.stride, align 4
  %add8 = add nsw i32 %11, %12
  store i32 %add8, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @add_row_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @add_row_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

define internal void @sum_down_omp_outlined(ptr noalias noundef %.global_tid., ptr noalias noundef %.bound_tid., ptr noundef nonnull align 8 dereferenceable(8) %out, ptr noundef nonnull align 4 dereferenceable(4) %here) #3 {
entry:
  %.omp.lb = alloca i32, align 4
  %.omp.ub = alloca i32, align 4
  %.omp.stride = alloca i32, align 4
  %.omp.is_last = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.lb) #4
  store i32 0, ptr %.omp.lb, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.ub) #4
  store i32 255, ptr %.omp.ub, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.stride) #4
  store i32 1, ptr %.omp.stride, align 4
  call void @llvm.lifetime.start.p0(ptr %.omp.is_last) #4
  store i32 0, ptr %.omp.is_last, align 4
  %0 = load i32, ptr %.global_tid., align 4
  call void @__kmpc_for_static_init_4(ptr @2, i32 %0, i32 33, ptr %.omp.is_last, ptr %.omp.lb, ptr %.omp.ub, ptr %.omp.stride, i32 1, i32 1)
  br label %omp.dispatch.cond

omp.dispatch.cond:
  %1 = load i32, ptr %.omp.ub, align 4
  %cmp = icmp sgt i32 %1, 255
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:
  br label %cond.end

cond.false:
  %2 = load i32, ptr %.omp.ub, align 4
  br label %cond.end

cond.end:
  %cond = phi i32 [ 255, %cond.true ], [ %2, %cond.false ]
  store i32 %cond, ptr %.omp.ub, align 4
  %3 = load i32, ptr %.omp.lb, align 4
  %4 = load i32, ptr %.omp.ub, align 4
  %cmp1 = icmp sle i32 %3, %4
  br i1 %cmp1, label %omp.dispatch.body, label %omp.dispatch.cleanup

omp.dispatch.cleanup:
  br label %omp.dispatch.end

omp.dispatch.body:
  br label %omp.inner.for.cond

omp.inner.for.cond:
  %.omp.iv.0 = phi i32 [ %3, %omp.dispatch.body ], [ %add4, %omp.inner.for.inc ]
  %5 = load i32, ptr %.omp.ub, align 4
  %cmp2 = icmp sle i32 %.omp.iv.0, %5
  br i1 %cmp2, label %omp.inner.for.body, label %omp.inner.for.cond.cleanup

omp.inner.for.cond.cleanup:
  br label %omp.inner.for.end

omp.inner.for.body:
  %mul = mul nsw i32 %.omp.iv.0, 1
  %add = add nsw i32 0, %mul
  %6 = load i32, ptr %here, align 4
  %7 = load ptr, ptr %out, align 8
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %7, i64 %idxprom
  %8 = load i32, ptr %arrayidx, align 4
  %add3 = add nsw i32 %8, %6
  store i32 %add3, ptr %arrayidx, align 4
  br label %omp.body.continue

omp.body.continue:
  br label %omp.inner.for.inc

omp.inner.for.inc:
  %add4 = add nsw i32 %.omp.iv.0, 1
  br label %omp.inner.for.cond

omp.inner.for.end:
  br label %omp.dispatch.inc

omp.dispatch.inc:
  %9 = load i32, ptr %.omp.lb, align 4
  %10 = load i32, ptr %.omp.stride, align 4
  %add5 = add nsw i32 %9, %10
  store i32 %add5, ptr %.omp.lb, align 4
  %11 = load i32, ptr %.omp.ub, align 4
  %12 = load i32, ptr %.omp.stride, align 4
  %add6 = add nsw i32 %11, %12
  store i32 %add6, ptr %.omp.ub, align 4
  br label %omp.dispatch.cond

omp.dispatch.end:
  call void @__kmpc_for_static_fini(ptr @2, i32 %0)
  call void @llvm.lifetime.end.p0(ptr %.omp.is_last) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.stride) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.ub) #4
  call void @llvm.lifetime.end.p0(ptr %.omp.lb) #4
  ret void
}

define internal void @sum_down_omp_outlined_wrapper(i16 noundef zeroext %0, i32 noundef %1) #5 {
entry:
  %.addr1 = alloca i32, align 4
  %.zero.addr = alloca i32, align 4
  %global_args = alloca ptr, align 8
  store i32 %1, ptr %.addr1, align 4
  store i32 0, ptr %.zero.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %global_args)
  %2 = load ptr, ptr %global_args, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 0
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %2, i64 1
  %6 = load ptr, ptr %5, align 8
  call void @sum_down_omp_outlined(ptr %.addr1, ptr %.zero.addr, ptr %4, ptr %6) #4
  ret void
}

attributes #0 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxntid"="128" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #1 = { nosync nounwind allocsize(0) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #4 = { nounwind }
attributes #5 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #6 = { alwaysinline }
attributes #7 = { nosync nounwind }
attributes #8 = { convergent nounwind }
attributes #9 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxclusterrank"="1" "nvvm.maxntid"="5" "omp_target_num_teams"="1" "omp_target_thread_limit"="5" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #10 = { convergent "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #11 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #12 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxclusterrank"="1" "nvvm.maxntid"="128" "omp_target_num_teams"="1" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #13 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxclusterrank"="3" "nvvm.maxntid"="128" "omp_target_num_teams"="3" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #14 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxclusterrank"="70" "nvvm.maxntid"="128" "omp_target_num_teams"="70" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #15 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxclusterrank"="5" "nvvm.maxntid"="128" "omp_target_num_teams"="5" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #16 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #17 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxclusterrank"="4" "nvvm.maxntid"="128" "omp_target_num_teams"="4" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #18 = { alwaysinline convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #19 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxclusterrank"="2" "nvvm.maxntid"="128" "omp_target_num_teams"="2" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx70,+sm_80" }
attributes #20 = { convergent }

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5}
!llvm.ident = !{!6}
!llvm.errno.tbaa = !{!7}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!2 = !{i32 7, !"openmp", i32 51}
!3 = !{i32 7, !"openmp-device", i32 51}
!4 = !{i32 8, !"PIC Level", i32 2}
!5 = !{i32 7, !"frame-pointer", i32 2}
!6 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!7 = !{!8, !8, i64 0}
!8 = !{!"int", !9, i64 0}
!9 = !{!"omnipotent char", !10, i64 0}
!10 = !{!"Simple C/C++ TBAA"}
!11 = distinct !{!11, !12, !13}
!12 = !{!"llvm.loop.mustprogress"}
!13 = !{!"llvm.loop.unroll.disable"}
!14 = distinct !{!14, !12, !13}
!15 = distinct !{!15, !12, !13}
!16 = distinct !{}
!17 = distinct !{!17, !18}
!18 = !{!"llvm.loop.parallel_accesses", !16}
!19 = distinct !{}
!20 = distinct !{!20, !21}
!21 = !{!"llvm.loop.parallel_accesses", !19}
!22 = distinct !{}
!23 = distinct !{!23, !24}
!24 = !{!"llvm.loop.parallel_accesses", !22}
!25 = distinct !{}
!26 = distinct !{!26, !27}
!27 = !{!"llvm.loop.parallel_accesses", !25}
!28 = distinct !{!28, !12, !13}
!29 = !{}
!30 = !{i64 4}
!31 = distinct !{!31, !12, !13}
