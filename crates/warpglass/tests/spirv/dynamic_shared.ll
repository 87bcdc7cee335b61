; Two names stand for the dynamic shared memory, which is written in bytes and read in words.
; launch: {"block": 64, "shared_bytes": 64, "args": [{"name": "out", "type": "i32", "len": 64}]}
; remarks: narrow-store
@bytes = external addrspace(3) global [0 x i8], align 4
@words = external addrspace(3) global [0 x i32]

define ptx_kernel void @dynamic_shared(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %scaled = mul i32 %id, 37
  %byte = trunc i32 %scaled to i8
  %mine = getelementptr i8, ptr addrspace(3) @bytes, i32 %id
  store i8 %byte, ptr addrspace(3) %mine
  call void @llvm.nvvm.barrier0()
  %low = and i32 %id, 15
  %at = getelementptr i32, ptr addrspace(3) @words, i32 %low
  %word = load i32, ptr addrspace(3) %at
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %word, ptr %slot
  ret void
}
