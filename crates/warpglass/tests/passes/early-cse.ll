define i32 @fires_and_drops_a_flag(i32 %x, i32 %y, ptr %p) {
  %a = add nsw i32 %x, %y
  %b = add i32 %y, %x
  store i32 %b, ptr %p
  %forwarded = load i32, ptr %p
  ret i32 %forwarded
}
define i32 @keeps_a_reload_after_a_barrier(ptr addrspace(3) %p) {
  store i32 1, ptr addrspace(3) %p
  call void @llvm.nvvm.barrier0()
  %reloaded = load i32, ptr addrspace(3) %p
  ret i32 %reloaded
}
