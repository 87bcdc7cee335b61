; Integers of 96 and 128 bits, in a loop and in memory.
; launch: {"block": [64], "args": [{"type": "u64", "len": 256, "fill": "iota"}]}
define ptx_kernel void @k(ptr %data) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr [4 x i64], ptr %data, i32 %id
  %start = load i128, ptr %place, align 8
  br label %again
again:
  %state = phi i128 [ %start, %entry ], [ %next, %again ]
  %count = phi i32 [ 0, %entry ], [ %more, %again ]
  %product = mul i128 %state, -47026247687942121848144207491837523525
  %sum = add i128 %product, 117397592171526113268558934119004209487
  %amount = lshr i128 %sum, 121
  %down = ashr i128 %sum, %amount
  %up = shl i128 %state, %amount
  %mixed = xor i128 %down, %up
  %is_less = icmp slt i128 %mixed, %state
  %difference = sub i128 %sum, %mixed
  %next = select i1 %is_less, i128 %difference, i128 %mixed
  %more = add i32 %count, 1
  %go = icmp ult i32 %more, 3
  br i1 %go, label %again, label %done
done:
  %short = trunc i128 %next to i96
  %shrunk = ashr i96 %short, 40
  %odd = or i96 %shrunk, 1
  %divisor = sext i96 %odd to i128
  %quotient = sdiv i128 %sum, %divisor
  %remainder = urem i96 %short, %odd
  %most = call i128 @llvm.umax.i128(i128 %quotient, i128 %amount)
  store i128 %most, ptr %place, align 8
  %rest = getelementptr i64, ptr %place, i32 2
  store i96 %remainder, ptr %rest, align 4
  ret void
}
