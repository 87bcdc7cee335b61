; The same shuffle in both arms of a branch that splits no warp.
; launch: {"block": [64], "args": [{"type": "i32", "len": 64}]}
define ptx_kernel void @k(ptr %out) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is_first = icmp ult i32 %id, 32
  br i1 %is_first, label %first, label %second
first:
  %down = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %id, i32 1, i32 31)
  br label %done
second:
  %up = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %id, i32 2, i32 0)
  br label %done
done:
  %value = phi i32 [ %down, %first ], [ %up, %second ]
  %place = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %place
  ret void
}
