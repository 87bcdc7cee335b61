.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"
.text
frame:
; Here s[0:3] describe scratch, s[4:5] point to the dispatch packet and s[6:7] to the arguments, s8 is the block's id,
; s9 is the wave's scratch offset, and v0 is the lane.
s_load_dwordx2 s[30:31], s[6:7], 0x0
v_lshlrev_b32_e32 v15, 2, v0
v_mov_b32_e32 v1, 0x7badbeef
s_waitcnt lgkmcnt(0)
; body
s_mov_b64 exec, -1
s_waitcnt vmcnt(0) lgkmcnt(0)
global_store_dword v15, v1, s[30:31]
s_endpgm

.rodata
.amdhsa_kernel frame
  .amdhsa_group_segment_fixed_size 1024
  .amdhsa_private_segment_fixed_size 16
  .amdhsa_kernarg_size 16
  .amdhsa_user_sgpr_private_segment_buffer 1
  .amdhsa_user_sgpr_dispatch_ptr 1
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_system_sgpr_private_segment_wavefront_offset 1
  .amdhsa_next_free_vgpr 18
  .amdhsa_next_free_sgpr 32
  .amdhsa_accum_offset 16
  .amdhsa_float_denorm_mode_32 3
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .offset: 0
        .size: 8
        .value_kind: global_buffer
      - .offset: 8
        .size: 4
        .value_kind: hidden_block_count_x
      - .offset: 12
        .size: 2
        .value_kind: hidden_group_size_x
    .kernarg_segment_size: 16
    .symbol: frame.kd
...
.end_amdgpu_metadata
