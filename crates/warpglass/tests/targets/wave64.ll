; 64-lane operations in a block whose last wave is short, after an early return, in a loop that only some waves repeat.
; launch: {"block": [10, 15], "args": [{"type": "u64", "len": 150}]}
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %row = mul i32 %y, 10
  %id = add i32 %row, %x
  %leaves = icmp eq i32 %x, 0
  br i1 %leaves, label %done, label %again
again:
  %turn = phi i32 [ 0, %entry ], [ %next, %again ]
  %sum = phi i64 [ 0, %entry ], [ %total, %again ]
  %mixed = add i32 %id, %turn
  %vote = trunc i32 %mixed to i1
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %mixed)
  %wide = zext i32 %first to i64
  %both = add i64 %lanes, %wide
  %tripled = mul i64 %sum, 3
  %total = add i64 %tripled, %both
  %next = add i32 %turn, 1
  %wave = lshr i32 %id, 6
  %go = icmp ule i32 %next, %wave
  br i1 %go, label %again, label %finish
finish:
  %place = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %total, ptr addrspace(1) %place
  br label %done
done:
  ret void
}
