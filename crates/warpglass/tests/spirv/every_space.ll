; One generic pointer is into a buffer, a variable, shared, private or constant memory.
; launch: {"block": 64, "args": [{"name": "in", "type": "i32", "len": 64, "fill": "iota"}, {"name": "out", "type": "i32", "len": 64}]}
; remarks: bound-variable chosen-array narrow-store
@tile = addrspace(3) global [64 x i32] undef
@table = addrspace(4) constant [4 x i32] [i32 11, i32 22, i32 33, i32 44]
@device = addrspace(1) global [64 x i32] zeroinitializer

define ptx_kernel void @every_space(ptr %in, ptr %out) {
entry:
  %own = alloca [4 x i32]
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %low = and i32 %id, 3
  %in.at = getelementptr i32, ptr %in, i32 %id
  %tile.at = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %id
  %table.at = getelementptr i32, ptr addrspacecast (ptr addrspace(4) @table to ptr), i32 %low
  %device.at = getelementptr i32, ptr addrspacecast (ptr addrspace(1) @device to ptr), i32 %id
  %own.at = getelementptr i32, ptr %own, i32 %low
  store i32 1000, ptr %tile.at
  store i32 2000, ptr %own.at
  %kind = urem i32 %id, 5
  switch i32 %kind, label %read [i32 0, label %write  i32 1, label %shared  i32 2, label %private  i32 3, label %variable]
shared:
  br label %write
private:
  br label %write
variable:
  br label %write
write:
  %target = phi ptr [%in.at, %entry], [%tile.at, %shared], [%own.at, %private], [%device.at, %variable]
  %old = atomicrmw add ptr %target, i32 %id monotonic
  %swap = cmpxchg ptr %target, i32 1002, i32 5 monotonic monotonic
  %second = getelementptr i8, ptr %target, i32 2
  store i8 7, ptr %second
  br label %read
read:
  %source = phi ptr [%table.at, %entry], [%target, %write]
  %value = load i32, ptr %source
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %slot
  ret void
}
