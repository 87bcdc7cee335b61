; The block that finishes last adds up what the others wrote.
; launch: {"grid": 16, "args": [{"name": "parts", "type": "i32", "len": 16}, {"name": "done", "type": "i32", "len": 1}, {"name": "total", "type": "i32", "len": 1}]}
; remarks: none
; not on WebGPU: line 10
define ptx_kernel void @fences(ptr %parts, ptr %done, ptr %total) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %mine = getelementptr i32, ptr %parts, i32 %id
  store i32 %id, ptr %mine
  fence syncscope("device") release
  %ticket = atomicrmw add ptr %done, i32 1 syncscope("device") acquire
  %is.last = icmp eq i32 %ticket, 15
  br i1 %is.last, label %add, label %end
add:
  %index = phi i32 [0, %entry], [%next, %add]
  %sum = phi i32 [0, %entry], [%more, %add]
  %at = getelementptr i32, ptr %parts, i32 %index
  %part = load i32, ptr %at
  %more = add i32 %sum, %part
  store i32 %more, ptr %total
  %next = add i32 %index, 1
  %ends = icmp eq i32 %next, 16
  br i1 %ends, label %end, label %add
end:
  ret void
}
