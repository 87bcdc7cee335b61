; Pointers go through a private array, a copy of it, and shared memory.
; launch: {"block": 64, "args": [{"name": "a", "type": "i32", "len": 64, "fill": "iota"}, {"name": "b", "type": "i32", "len": 64, "fill": "random"}, {"name": "out", "type": "i32", "len": 64}]}
; remarks: chosen-array made-up-address
@mailbox = addrspace(3) global [64 x ptr] undef
@tile = addrspace(3) global [64 x i32] undef

define ptx_kernel void @pointers_in_memory(ptr %a, ptr %b, ptr %out) {
  %rows = alloca [4 x ptr], align 8
  %copy = alloca [4 x ptr], align 8
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %square = mul i32 %id, %id
  %tile.at = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 %square, ptr addrspace(3) %tile.at
  %rows.1 = getelementptr ptr, ptr %rows, i32 1
  %rows.2 = getelementptr ptr, ptr %rows, i32 2
  %rows.3 = getelementptr ptr, ptr %rows, i32 3
  store ptr %a, ptr %rows
  store ptr %b, ptr %rows.1
  store ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %rows.2
  store ptr null, ptr %rows.3
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %rows, i64 32, i1 false)
  %low = and i32 %id, 3
  %chosen = getelementptr ptr, ptr %copy, i32 %low
  %row = load ptr, ptr %chosen
  %mine = getelementptr ptr, ptr addrspace(3) @mailbox, i32 %id
  store ptr %row, ptr addrspace(3) %mine
  call void @llvm.nvvm.barrier0()
  %other = xor i32 %id, 33
  %theirs = getelementptr ptr, ptr addrspace(3) @mailbox, i32 %other
  %sent = load ptr, ptr addrspace(3) %theirs
  %is.null = icmp eq ptr %sent, null
  br i1 %is.null, label %done, label %read
read:
  %at = getelementptr inbounds i32, ptr %sent, i32 %id
  %value = load i32, ptr %at
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %slot
  br label %done
done:
  ret void
}
