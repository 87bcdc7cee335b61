.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
.text
frame:
; Here s[0:1] point to the argument, and v0 is the thread.
s_load_b64 s[30:31], s[0:1], null
v_dual_mov_b32 v1, 0 :: v_dual_lshlrev_b32 v14, 2, v0
s_waitcnt lgkmcnt(0)
; body
s_mov_b32 exec_lo, -1
s_waitcnt vmcnt(0) lgkmcnt(0)
global_store_b32 v14, v1, s[30:31]
s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
s_endpgm

.rodata
.amdhsa_kernel frame
  .amdhsa_group_segment_fixed_size 1024
  .amdhsa_private_segment_fixed_size 16
  .amdhsa_enable_private_segment 1
  .amdhsa_kernarg_size 8
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_wavefront_size32 1
  .amdhsa_next_free_vgpr 16
  .amdhsa_next_free_sgpr 32
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .offset: 0
        .size: 8
        .value_kind: global_buffer
    .kernarg_segment_size: 8
    .symbol: frame.kd
...
.end_amdgpu_metadata
