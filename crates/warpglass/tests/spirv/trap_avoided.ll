; No thread reaches a trap.
; launch: {"block": 64, "args": [{"name": "limit", "type": "i32", "value": 63}, {"name": "out", "type": "i32", "len": 64}]}
; remarks: reported-trap
define ptx_kernel void @trap_avoided(i32 %limit, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.absurd = icmp ugt i32 %id, 1000
  br i1 %is.absurd, label %absurd, label %check
absurd:
  call void @llvm.trap()
  unreachable
check:
  %is.over = icmp ugt i32 %id, %limit
  br i1 %is.over, label %over, label %fine
over:
  store i32 -1, ptr %out
  call void @llvm.trap()
  br label %fine
fine:
  call void @llvm.nvvm.barrier0()
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %limit, ptr %slot
  ret void
}
