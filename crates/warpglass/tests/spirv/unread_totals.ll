; The updates ask for an order, which no thread could notice.
; launch: {"grid": 4, "block": 64, "args": [{"name": "total", "type": "f32", "len": 1}, {"name": "bins", "type": "i32", "len": 4}]}
; remarks: relaxed-atomic
define ptx_kernel void @unread_totals(ptr %total, ptr %bins) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %float = uitofp i32 %id to float
  atomicrmw fadd ptr %total, float %float acq_rel
  %bin = urem i32 %id, 3
  %at = getelementptr i32, ptr %bins, i32 %bin
  atomicrmw add ptr %at, i32 %id seq_cst
  ret void
}
