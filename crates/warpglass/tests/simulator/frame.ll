; The kernel that each case of `findings.cases` goes into. It runs as two blocks of 128 threads.
target triple = "nvptx64-nvidia-cuda"
@tile = internal addrspace(3) global [128 x i32] undef, align 16
@signal = internal addrspace(3) global i32 undef, align 4

define ptx_kernel void @case(ptr addrspace(1) %out, ptr addrspace(1) %flags) {
entry:
  %array = alloca [8 x i32], align 16
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %b = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %base = mul i32 %b, 128
  %id = add i32 %base, %t
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %t
  %next = xor i32 %t, 1
  %neighbour = getelementptr i32, ptr addrspace(3) @tile, i32 %next
  %far = xor i32 %t, 64
  %distant = getelementptr i32, ptr addrspace(3) @tile, i32 %far
  %is_first = icmp eq i32 %t, 0
  %is_low = icmp ult i32 %t, 64
  %is_block_0 = icmp eq i32 %b, 0
; body
  br label %done
done:
  ret void
}
; functions
