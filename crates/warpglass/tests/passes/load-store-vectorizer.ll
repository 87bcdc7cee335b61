define float @fires_on_loads(ptr %p, ptr %q) {
  %x = load float, ptr %p, align 8
  %second = getelementptr float, ptr %p, i32 1
  %y = load float, ptr %second, align 4
  %sum = fadd float %x, %y
  ret float %sum
}
define void @fires_on_stores(ptr align 16 %p, i32 %x) {
  %p2 = getelementptr i32, ptr %p, i32 2
  store i32 2, ptr %p2
  %p0 = getelementptr i32, ptr %p, i32 0
  store i32 %x, ptr %p0
  %p1 = getelementptr i32, ptr %p, i32 1
  store i32 1, ptr %p1
  %p3 = getelementptr i32, ptr %p, i32 3
  store i32 3, ptr %p3
  ret void
}
define float @keeps_what_is_not_aligned(ptr %p, ptr %q) {
  %x = load float, ptr %p, align 4
  %second = getelementptr float, ptr %p, i32 1
  %y = load float, ptr %second, align 4
  %sum = fadd float %x, %y
  ret float %sum
}
define float @keeps_loads_around_a_store(ptr %p, ptr %q) {
  %x = load float, ptr %p, align 8
  store float 0.0, ptr %q
  %second = getelementptr float, ptr %p, i32 1
  %y = load float, ptr %second, align 4
  %sum = fadd float %x, %y
  ret float %sum
}
define float @keeps_loads_around_a_barrier(ptr %p, ptr %q) {
  %x = load float, ptr %p, align 8
  call void @llvm.nvvm.barrier0()
  %second = getelementptr float, ptr %p, i32 1
  %y = load float, ptr %second, align 4
  %sum = fadd float %x, %y
  ret float %sum
}
