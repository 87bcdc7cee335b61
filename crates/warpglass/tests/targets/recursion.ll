; Mutual recursion, and functions that take and give structs, bytes and halves.
; launch: {"block": [12], "args": [{"type": "i32", "len": 12}]}
; refused on SPIR-V: this call to
define internal i32 @even(i32 %n, ptr %steps) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %on
on:
  %old = load i32, ptr %steps
  %new = add i32 %old, %n
  store i32 %new, ptr %steps
  %less = sub i32 %n, 1
  %inner = call i32 @odd(i32 %less, ptr %steps)
  %result = mul i32 %inner, 3
  ret i32 %result
stop:
  ret i32 1
}
define internal i32 @odd(i32 %n, ptr %steps) {
  %own = alloca i32
  store i32 %n, ptr %own
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %on
on:
  %less = sub i32 %n, 1
  %first = call i32 @even(i32 %less, ptr %own)
  %second = call i32 @even(i32 %less, ptr %steps)
  %seen = load i32, ptr %own
  %both = add i32 %first, %second
  %result = add i32 %both, %seen
  ret i32 %result
stop:
  ret i32 2
}
define internal { i8, <2 x half>, i128 } @turn({ i8, <2 x half>, i128 } %all, i1 %flag, half %by) noinline {
  %pair = extractvalue { i8, <2 x half>, i128 } %all, 1
  %first = extractelement <2 x half> %pair, i32 0
  %scaled = fmul half %first, %by
  %chosen = select i1 %flag, half %scaled, half %by
  %changed = insertelement <2 x half> %pair, half %chosen, i32 1
  %result = insertvalue { i8, <2 x half>, i128 } %all, <2 x half> %changed, 1
  ret { i8, <2 x half>, i128 } %result
}
define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %out, i32 %id
  %value = call i32 @even(i32 %id, ptr %place)
  %flag = trunc i32 %id to i1
  %by = sitofp i32 %id to half
  %all = call { i8, <2 x half>, i128 } @turn({ i8, <2 x half>, i128 } { i8 1, <2 x half> <half 1.5, half 2.0>, i128 -1 }, i1 %flag, half %by)
  %pair = extractvalue { i8, <2 x half>, i128 } %all, 1
  %bits = bitcast <2 x half> %pair to i32
  %steps = load i32, ptr %place
  %some = add i32 %value, %steps
  %sum = xor i32 %some, %bits
  store i32 %sum, ptr %place
  ret void
}
