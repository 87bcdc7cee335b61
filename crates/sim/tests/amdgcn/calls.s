	.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"
	.amdhsa_code_object_version 6
	.text
	.p2align	2
	.type	triangle,@function
triangle:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_mov_b32 s16, s33
	s_mov_b32 s33, s32
	s_or_saveexec_b64 s[18:19], -1
	buffer_store_dword v41, off, s[0:3], s33 offset:8
	s_mov_b64 exec, s[18:19]
	buffer_store_dword v40, off, s[0:3], s33
	flat_load_dword v40, v[0:1]
	v_writelane_b32 v41, s16, 4
	v_writelane_b32 v41, s30, 0
	v_writelane_b32 v41, s31, 1
	v_writelane_b32 v41, s34, 2
	v_mov_b32_e32 v0, 0
	s_addk_i32 s32, 0x400
	v_writelane_b32 v41, s35, 3
	s_waitcnt vmcnt(0) lgkmcnt(0)
	v_cmp_ne_u32_e32 vcc, 0, v40
	s_and_saveexec_b64 s[34:35], vcc
	s_cbranch_execz .LBB0_2
	v_add_u32_e32 v0, -1, v40
	s_mov_b64 s[16:17], src_private_base
	buffer_store_dword v0, off, s[0:3], s33 offset:4
	v_lshrrev_b32_e64 v0, 6, s33
	s_getpc_b64 s[18:19]
	s_add_u32 s18, s18, triangle@rel32@lo+4
	s_addc_u32 s19, s19, triangle@rel32@hi+12
	v_add_u32_e32 v0, 4, v0
	v_mov_b32_e32 v1, s17
	s_swappc_b64 s[30:31], s[18:19]
	v_add_u32_e32 v0, v0, v40
.LBB0_2:
	s_or_b64 exec, exec, s[34:35]
	buffer_load_dword v40, off, s[0:3], s33
	v_readlane_b32 s35, v41, 3
	v_readlane_b32 s34, v41, 2
	v_readlane_b32 s31, v41, 1
	v_readlane_b32 s30, v41, 0
	s_mov_b32 s32, s33
	v_readlane_b32 s4, v41, 4
	s_or_saveexec_b64 s[6:7], -1
	buffer_load_dword v41, off, s[0:3], s33 offset:8
	s_mov_b64 exec, s[6:7]
	s_mov_b32 s33, s4
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	triangle, .Lfunc_end0-triangle
	.set .Ltriangle.num_vgpr, 42
	.set .Ltriangle.num_agpr, 0
	.set .Ltriangle.numbered_sgpr, 36
	.set .Ltriangle.num_named_barrier, 0
	.set .Ltriangle.private_seg_size, 16
	.set .Ltriangle.uses_vcc, 1
	.set .Ltriangle.uses_flat_scratch, 0
	.set .Ltriangle.has_dyn_sized_stack, 0
	.set .Ltriangle.has_recursion, 1
	.set .Ltriangle.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
	.text
	.p2align	2
	.type	triple,@function
triple:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	flat_load_dword v0, v[0:1]
	s_waitcnt vmcnt(0) lgkmcnt(0)
	v_lshl_add_u32 v0, v0, 1, v0
	s_setpc_b64 s[30:31]
.Lfunc_end1:
	.size	triple, .Lfunc_end1-triple
	.set .Ltriple.num_vgpr, 2
	.set .Ltriple.num_agpr, 0
	.set .Ltriple.numbered_sgpr, 32
	.set .Ltriple.num_named_barrier, 0
	.set .Ltriple.private_seg_size, 0
	.set .Ltriple.uses_vcc, 0
	.set .Ltriple.uses_flat_scratch, 0
	.set .Ltriple.has_dyn_sized_stack, 0
	.set .Ltriple.has_recursion, 0
	.set .Ltriple.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
	.text
	.globl	calls
	.p2align	8
	.type	calls,@function
calls:
	s_add_u32 flat_scratch_lo, s12, s17
	s_addc_u32 flat_scratch_hi, s13, 0
	s_add_u32 s0, s0, s17
	s_addc_u32 s1, s1, 0
	s_mov_b64 s[38:39], s[4:5]
	s_getpc_b64 s[4:5]
	s_add_u32 s4, s4, functions@gotpcrel32@lo+4
	s_addc_u32 s5, s5, functions@gotpcrel32@hi+12
	s_load_dwordx2 s[4:5], s[4:5], 0x0
	v_mov_b32_e32 v40, v0
	v_and_b32_e32 v0, 1, v40
	v_lshlrev_b32_e32 v0, 3, v0
	s_load_dwordx2 s[54:55], s[8:9], 0x0
	s_waitcnt lgkmcnt(0)
	global_load_dwordx2 v[2:3], v0, s[4:5]
	s_add_u32 s48, s8, 8
	s_mov_b32 s33, s16
	s_mov_b32 s50, s15
	s_mov_b32 s51, s14
	s_mov_b64 s[34:35], s[10:11]
	s_mov_b64 s[36:37], s[6:7]
	s_mov_b64 s[52:53], src_private_base
	v_and_b32_e32 v0, 7, v40
	s_addc_u32 s49, s9, 0
	s_mov_b64 s[64:65], exec
	s_movk_i32 s32, 0x400
	buffer_store_dword v0, off, s[0:3], 0
.LBB2_1:
	s_waitcnt vmcnt(1)
	v_readfirstlane_b32 s16, v2
	v_readfirstlane_b32 s17, v3
	v_cmp_eq_u64_e32 vcc, s[16:17], v[2:3]
	s_and_saveexec_b64 s[66:67], vcc
	s_mov_b64 s[4:5], s[38:39]
	s_mov_b64 s[6:7], s[36:37]
	s_mov_b64 s[8:9], s[48:49]
	s_mov_b64 s[10:11], s[34:35]
	s_mov_b32 s12, s51
	s_mov_b32 s13, s50
	s_mov_b32 s14, s33
	v_mov_b32_e32 v31, v40
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v1, s53
	s_swappc_b64 s[30:31], s[16:17]
	s_xor_b64 exec, exec, s[66:67]
	s_cbranch_execnz .LBB2_1
	s_mov_b64 exec, s[64:65]
	v_and_b32_e32 v1, 0x3ff, v40
	v_lshlrev_b32_e32 v1, 2, v1
	ds_write_b32 v1, v0
	v_sub_u32_e32 v0, 0, v1
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v0, v0 offset:508
	s_waitcnt lgkmcnt(0)
	global_store_dword v1, v0, s[54:55]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel calls
		.amdhsa_group_segment_fixed_size 512
		.amdhsa_private_segment_fixed_size 16
		.amdhsa_kernarg_size 8
		.amdhsa_user_sgpr_count 14
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 1
		.amdhsa_user_sgpr_queue_ptr 1
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 1
		.amdhsa_user_sgpr_flat_scratch_init 1
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 1
		.amdhsa_system_sgpr_private_segment_wavefront_offset 1
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 1
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 2
		.amdhsa_next_free_vgpr max(totalnumvgprs(calls.num_agpr, calls.num_vgpr), 1, 0)
		.amdhsa_next_free_sgpr max(calls.numbered_sgpr+6, 1, 0)-6
		.amdhsa_accum_offset (((((alignto(max(1, calls.num_vgpr), 4)/4)-1)&~65536)&63)+1)*4
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end2:
	.size	calls, .Lfunc_end2-calls
	.set calls.num_vgpr, max(41, amdgpu.max_num_vgpr)
	.set calls.num_agpr, max(0, amdgpu.max_num_agpr)
	.set calls.numbered_sgpr, max(68, amdgpu.max_num_sgpr)
	.set calls.num_named_barrier, max(0, amdgpu.max_num_named_barrier)
	.set calls.private_seg_size, 16
	.set calls.uses_vcc, 1
	.set calls.uses_flat_scratch, 1
	.set calls.has_dyn_sized_stack, 1
	.set calls.has_recursion, 1
	.set calls.has_indirect_call, 1
	.section	.AMDGPU.csdata,"",@progbits
	.text
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 42
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 36
	.set amdgpu.max_num_named_barrier, 0
	.text
	.type	functions,@object
	.data
	.globl	functions
	.p2align	3, 0x0
functions:
	.quad	triangle
	.quad	triple
	.size	functions, 16
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .name:           out
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 512
    .kernarg_segment_align: 8
    .kernarg_segment_size: 8
    .max_flat_workgroup_size: 1024
    .name:           calls
    .private_segment_fixed_size: 16
    .sgpr_count:     74
    .sgpr_spill_count: 0
    .symbol:         calls.kd
    .uses_dynamic_stack: true
    .vgpr_count:     42
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx90a
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
