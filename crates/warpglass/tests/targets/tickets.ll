; 64-bit atomics whose results are used, in global and shared memory, and atomics on halves.
; launch: {"grid": [2], "block": [40], "args": [{"type": "u64", "data": [4294967270, 0, 0]}, {"type": "u32", "len": 80}, {"type": "f16", "len": 2}]}
@most = internal addrspace(3) global i64 undef
define ptx_kernel void @k(ptr %counters, ptr %seen, ptr %halves) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store atomic i64 0, ptr addrspace(3) @most monotonic, align 8
  call void @llvm.nvvm.barrier0()
  %ticket = atomicrmw add ptr %counters, i64 1 monotonic
  %index = sub i64 %ticket, 4294967270
  %mark = getelementptr i32, ptr %seen, i64 %index
  store i32 1, ptr %mark
  %wide = zext i32 %id to i64
  %big = mul i64 %wide, 1000000000000
  atomicrmw umax ptr addrspace(3) @most, i64 %big monotonic
  call void @llvm.nvvm.barrier0()
  %found = load i64, ptr addrspace(3) @most
  %second = getelementptr i64, ptr %counters, i32 1
  cmpxchg ptr %second, i64 0, i64 %found monotonic monotonic
  %third = getelementptr double, ptr %counters, i32 2
  %real = uitofp i64 %big to double
  atomicrmw fmax ptr %third, double %real monotonic
  %side = and i32 %id, 1
  %half = getelementptr half, ptr %halves, i32 %side
  atomicrmw fadd ptr %half, half 0.5 monotonic
  ret void
}
