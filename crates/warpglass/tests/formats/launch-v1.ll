@bias = addrspace(1) global i32 0

define ptx_kernel void @_Z4keepv(i64 %wide, ptr byval([2 x i8]) %pair, ptr %copies, ptr %written, ptr %iota, ptr %random, ptr %noise, ptr %ones, ptr %halves) {
  store i64 %wide, ptr %copies
  %both = load i16, ptr %pair, align 1
  %second = getelementptr i64, ptr %copies, i32 1
  store i16 %both, ptr %second
  %bias = load i32, ptr addrspace(1) @bias
  %third = getelementptr i64, ptr %copies, i32 2
  store i32 %bias, ptr %third
  ret void
}
