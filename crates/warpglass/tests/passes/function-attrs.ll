declare void @unknown(ptr)
define i32 @fires_on_a_reader(ptr %p) convergent {
  %value = load i32, ptr %p
  ret i32 %value
}
define void @fires_through_a_call(ptr %to, ptr %from) convergent {
  %value = call i32 @fires_on_a_reader(ptr %from) convergent
  store i32 %value, ptr %to
  ret void
}
define void @keeps_a_barrier_convergent() convergent {
  call void @llvm.nvvm.barrier0()
  ret void
}
define void @keeps_what_calls_the_unknown(ptr %p) {
  call void @unknown(ptr %p)
  ret void
}
define weak i32 @keeps_what_may_be_replaced() {
  ret i32 1
}
