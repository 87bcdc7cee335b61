; Addresses are aligned, tagged, subtracted and compared as integers, and one goes before its array.
; launch: {"block": 64, "args": [{"name": "a", "type": "i32", "len": 80, "fill": "iota"}, {"name": "b", "type": "i32", "len": 80, "fill": "random"}, {"name": "out", "type": "i32", "len": 64}]}
; remarks: chosen-array made-up-address
define ptx_kernel void @integer_addresses(ptr %a, ptr %b, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %wide = zext i32 %id to i64
  %a.bits = ptrtoint ptr %a to i64
  %b.bits = ptrtoint ptr %b to i64
  %both = xor i64 %a.bits, %b.bits
  %is.odd = trunc i32 %id to i1
  %mask = sext i1 %is.odd to i64
  %change = and i64 %both, %mask
  %base = xor i64 %a.bits, %change
  %tagged = or i64 %base, 1
  %bytes = mul i64 %wide, 3
  %inside = add i64 %tagged, %bytes
  %up = add i64 %inside, 15
  %aligned = and i64 %up, -16
  %far = sub i64 %aligned, 3000000
  %before = inttoptr i64 %far to ptr
  %at = getelementptr i8, ptr %before, i64 3000000
  %value = load i32, ptr %at
  %at.bits = ptrtoint ptr %at to i64
  %distance = sub i64 %at.bits, %base
  %short = trunc i64 %distance to i32
  %is.before = icmp ult ptr %before, %at
  %flag = select i1 %is.before, i32 100000, i32 0
  %scaled = mul i32 %short, 100
  %sum = add i32 %value, %scaled
  %all = add i32 %sum, %flag
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %all, ptr %slot
  ret void
}
