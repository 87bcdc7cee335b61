; AMDGPU keeps pointers to shared and private memory in 32 bits.
; launch: {"block": 64, "args": [{"name": "out", "type": "i32", "len": 64}]}
; remarks: chosen-array made-up-address
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p3:32:32-p5:32:32-i64:64-A5-G1"

@left = addrspace(3) global [64 x i32] undef
@right = addrspace(3) global [64 x i32] undef

define amdgpu_kernel void @short_addresses(ptr addrspace(1) %out) {
  %ends = alloca [2 x ptr addrspace(3)], addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %left.at = getelementptr i32, ptr addrspace(3) @left, i32 %id
  %right.at = getelementptr i32, ptr addrspace(3) @right, i32 %id
  %negated = sub i32 0, %id
  store i32 %id, ptr addrspace(3) %left.at
  store i32 %negated, ptr addrspace(3) %right.at
  %ends.1 = getelementptr ptr addrspace(3), ptr addrspace(5) %ends, i32 1
  store ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @left, i32 -8), ptr addrspace(5) %ends
  store ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @right, i32 -8), ptr addrspace(5) %ends.1
  %side = and i32 %id, 1
  %chosen = getelementptr ptr addrspace(3), ptr addrspace(5) %ends, i32 %side
  %end = load ptr addrspace(3), ptr addrspace(5) %chosen
  %index = add i32 %id, 8
  %at = getelementptr i32, ptr addrspace(3) %end, i32 %index
  %value = load i32, ptr addrspace(3) %at
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %slot
  ret void
}
