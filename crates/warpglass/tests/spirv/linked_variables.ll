; A list whose links are in the variables from the start.
; launch: {"block": 64, "args": [{"name": "out", "type": "i32", "len": 64}]}
; remarks: chosen-array made-up-address
%node = type { i32, ptr }
@last = addrspace(4) constant %node { i32 300, ptr null }
@pair = addrspace(4) constant [2 x %node] [
  %node { i32 20, ptr addrspacecast (ptr addrspace(4) @last to ptr) },
  %node { i32 1, ptr addrspacecast (ptr addrspace(4) @pair to ptr) }]
@heads = addrspace(4) constant [2 x ptr] [
  ptr addrspacecast (ptr addrspace(4) @last to ptr),
  ptr getelementptr (%node, ptr addrspacecast (ptr addrspace(4) @pair to ptr), i64 1)]

define ptx_kernel void @linked_variables(ptr %out) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %which = and i32 %id, 1
  %head.at = getelementptr ptr, ptr addrspace(4) @heads, i32 %which
  %head = load ptr, ptr addrspace(4) %head.at
  br label %walk
walk:
  %at = phi ptr [%head, %entry], [%next, %walk]
  %sum = phi i32 [0, %entry], [%more, %walk]
  %value = load i32, ptr %at
  %more = add i32 %sum, %value
  %link = getelementptr inbounds %node, ptr %at, i32 0, i32 1
  %next = load ptr, ptr %link
  %ends = icmp eq ptr %next, null
  br i1 %ends, label %done, label %walk
done:
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %more, ptr %slot
  ret void
}
